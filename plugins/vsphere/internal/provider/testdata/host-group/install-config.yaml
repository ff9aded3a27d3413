apiVersion: v1
metadata:
  name: lab
baseDomain: example.com
controlPlane:
  replicas: 3
  platform:
    vsphere:
      dataDisks:
      - {name: etcd, sizeGiB: 20, provisioningMode: EagerlyZeroed}
compute:
- name: worker
  replicas: 1
platform:
  vsphere:
    defaultMachinePlatform:
      dataDisks:
      - {name: images, sizeGiB: 100}
    vcenters:
    - {server: vc.example.com, user: admin, password: made-up, datacenters: [dc1]}
    failureDomains:
    - name: rack
      region: campus
      regionType: ComputeCluster
      zone: rack-1
      zoneType: HostGroup
      server: vc.example.com
      topology:
        datacenter: dc1
        computeCluster: /dc1/host/main
        hostGroup: rack-1-hosts
        datastore: /dc1/datastore/ssd
        networks: [nodes, /dc1/network/storage]
