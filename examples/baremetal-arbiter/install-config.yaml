# Two masters and a small arbiter, with virtual media and static addresses: no DHCP at all.
apiVersion: v1
metadata:
  name: branch
baseDomain: example.com
networking:
  machineNetwork:
  - cidr: 192.0.2.0/24
controlPlane:
  name: master
  replicas: 2
arbiter:
  replicas: 1
compute:
- name: worker
  replicas: 0
platform:
  baremetal:
    apiVIPs: [192.0.2.5]
    ingressVIPs: [192.0.2.6]
    provisioningNetwork: Disabled
    bootstrapExternalStaticIP: 192.0.2.9
    bootstrapExternalStaticGateway: 192.0.2.1
    bootstrapExternalStaticDNS: 192.0.2.53
    hosts:
    - name: master-0
      role: master
      bootMACAddress: 00:00:5e:00:53:10
      bmc:
        address: redfish-virtualmedia://198.51.100.10/redfish/v1/Systems/1
      networkConfig:
        interfaces:
        - name: eno1
          type: ethernet
          state: up
          ipv4: {enabled: true, address: [{ip: 192.0.2.10, prefix-length: 24}]}
        routes:
          config: [{destination: 0.0.0.0/0, next-hop-address: 192.0.2.1, next-hop-interface: eno1}]
        dns-resolver:
          config: {server: [192.0.2.53]}
    - name: master-1
      role: master
      bootMACAddress: 00:00:5e:00:53:11
      bmc:
        address: redfish-virtualmedia://198.51.100.11/redfish/v1/Systems/1
      networkConfig:
        interfaces:
        - name: eno1
          type: ethernet
          state: up
          ipv4: {enabled: true, address: [{ip: 192.0.2.11, prefix-length: 24}]}
        routes:
          config: [{destination: 0.0.0.0/0, next-hop-address: 192.0.2.1, next-hop-interface: eno1}]
        dns-resolver:
          config: {server: [192.0.2.53]}
    - name: arbiter-0
      role: arbiter
      bootMACAddress: 00:00:5e:00:53:12
      bmc:
        address: redfish-virtualmedia://198.51.100.12/redfish/v1/Systems/1
      networkConfig:
        interfaces:
        - name: eno1
          type: ethernet
          state: up
          ipv4: {enabled: true, address: [{ip: 192.0.2.12, prefix-length: 24}]}
        routes:
          config: [{destination: 0.0.0.0/0, next-hop-address: 192.0.2.1, next-hop-interface: eno1}]
        dns-resolver:
          config: {server: [192.0.2.53]}
