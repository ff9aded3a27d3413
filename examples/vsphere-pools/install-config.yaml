# The cluster as the installer makes it. capigen.yaml adds its pools.
# The names and addresses are made up.
apiVersion: v1
metadata:
  name: plant
baseDomain: example.com
networking:
  machineNetwork:
  - cidr: 203.0.113.0/24
compute:
- name: worker
  replicas: 4
platform:
  vsphere:
    apiVIPs: [203.0.113.5]
    ingressVIPs: [203.0.113.6]
    vcenters:
    - server: vcenter.example.com
      datacenters: [plant]
    failureDomains:
    - name: east
      region: plant
      zone: hall-east
      server: vcenter.example.com
      topology:
        datacenter: plant
        computeCluster: /plant/host/east
        datastore: /plant/datastore/vsan-east
        networks: [nodes]
    - name: west
      region: plant
      zone: hall-west
      server: vcenter.example.com
      topology:
        datacenter: plant
        computeCluster: /plant/host/west
        datastore: /plant/datastore/vsan-west
        networks: [nodes]
