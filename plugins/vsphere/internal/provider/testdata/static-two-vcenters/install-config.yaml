apiVersion: v1
metadata: {name: lab}
baseDomain: example.com
featureSet: TechPreviewNoUpgrade
controlPlane: {replicas: 2}
compute:
- name: worker
  replicas: 1
  platform:
    vsphere: {cpus: 6, coresPerSocket: 2, zones: [b]}
platform:
  vsphere:
    defaultMachinePlatform: {memoryMB: 32768, osDisk: {diskSizeGB: 200}}
    vcenters:
    - {server: vc1.example.com, datacenters: [dc1]}
    - {server: vc2.example.com, datacenters: [emea/dc2], user: second, password: made-up-password}
    failureDomains:
    - name: a
      region: east
      zone: east-1
      server: vc1.example.com
      topology: {datacenter: dc1, computeCluster: /dc1/host/a, datastore: /dc1/datastore/a, networks: [net-a]}
    - name: b
      region: west
      zone: west-1
      server: vc2.example.com
      topology:
        datacenter: emea/dc2
        computeCluster: /emea/dc2/host/b
        datastore: /emea/dc2/datastore/b
        networks: [net-b]
        resourcePool: /emea/dc2/host/b/Resources/lab
        folder: /emea/dc2/vm/lab
        template: rhcos
        tagIDs: ["urn:vmomi:InventoryServiceTag:0a1b2c3d-0000-4000-8000-00000000000f:GLOBAL"]
    hosts:
    - role: compute
      networkDevice: {ipAddrs: [10.0.0.20/24], nameservers: [10.0.0.2]}
    - role: control-plane
      networkDevice: {ipAddrs: [10.0.0.10/24], gateway: 10.0.0.1}
    - role: bootstrap
      networkDevice: {ipAddrs: [10.0.0.9/24], gateway: 10.0.0.1}
    - role: control-plane
      networkDevice: {ipAddrs: [10.0.0.11/26, "2001:DB8:0::11/64"], gateway: "2001:DB8::1", nameservers: ["2001:DB8::2"]}
