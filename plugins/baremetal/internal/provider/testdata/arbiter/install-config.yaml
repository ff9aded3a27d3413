apiVersion: v1
metadata: {name: lab}
baseDomain: example.com
controlPlane: {replicas: 2}
arbiter: {replicas: 1}
compute: [{name: worker, replicas: 1, architecture: arm64}]
platform:
  baremetal:
    apiVIPs: [10.0.0.5]
    ingressVIPs: [10.0.0.6]
    hosts:
    - {name: a, bootMACAddress: "02:00:00:00:00:0a", bmc: {address: 192.0.2.10}}
    - {name: b, bootMACAddress: "02:00:00:00:00:0b", bmc: {address: 192.0.2.11}}
    - {name: c, bootMACAddress: "02:00:00:00:00:0c", bmc: {address: 192.0.2.12}, networkConfig: {}}
    - {name: d, bootMACAddress: "02:00:00:00:00:0d", bmc: {address: 192.0.2.13}}
