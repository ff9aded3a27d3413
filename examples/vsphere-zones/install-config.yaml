# A cluster over three vSphere clusters in two datacenters. Each gets one
# control-plane machine, and the two large ones share the workers.
# The names and addresses are made up.
apiVersion: v1
metadata:
  name: depot
baseDomain: example.com
networking:
  machineNetwork:
  - cidr: 198.51.100.0/24
controlPlane:
  name: master
  replicas: 3
compute:
- name: worker
  replicas: 5 # three in north-a, two in north-b
  platform:
    vsphere:
      zones: [north-a, north-b] # the names of failure domains, not their zone tags
      cpus: 16
      coresPerSocket: 8
      memoryMB: 65536
platform:
  vsphere:
    apiVIPs: [198.51.100.5]
    ingressVIPs: [198.51.100.6]
    defaultMachinePlatform: # for both pools
      osDisk:
        diskSizeGB: 200
    vcenters:
    - server: vcenter.example.com
      datacenters: [north, south]
    failureDomains:
    - name: north-a
      region: north
      zone: room-a
      server: vcenter.example.com
      topology:
        datacenter: north
        computeCluster: /north/host/room-a
        resourcePool: /north/host/room-a/Resources/shop
        datastore: /north/datastore/vsan-a
        networks: [shop-nodes]
    - name: north-b
      region: north
      zone: room-b
      server: vcenter.example.com
      topology:
        datacenter: north
        computeCluster: /north/host/room-b
        resourcePool: /north/host/room-b/Resources/shop
        datastore: /north/datastore/vsan-b
        networks: [shop-nodes]
    - name: south
      region: south
      zone: annex
      server: vcenter.example.com
      topology:
        datacenter: south
        computeCluster: /south/host/annex
        datastore: /south/datastore/nfs-1
        folder: /south/vm/shop
        template: /south/vm/templates/rhcos # cloned in place of an imported OVA
        networks: [shop-nodes]
