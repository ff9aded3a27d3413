# One vSphere cluster whose racks are the zones. Every machine is on two networks, and
# each worker has a second disk. The names and addresses are made up.
apiVersion: v1
metadata:
  name: archive
baseDomain: example.com
networking:
  machineNetwork:
  - cidr: 192.0.2.0/24
compute:
- name: worker
  replicas: 3
  platform:
    vsphere:
      dataDisks:
      - name: storage
        sizeGiB: 500
        provisioningMode: Thin
platform:
  vsphere:
    apiVIPs: [192.0.2.5]
    ingressVIPs: [192.0.2.6]
    vcenters:
    - server: vcenter.example.com
      datacenters: [campus]
    failureDomains:
    - name: rack-a
      region: campus
      regionType: ComputeCluster
      zone: rack-a
      zoneType: HostGroup
      server: vcenter.example.com
      topology:
        datacenter: campus
        computeCluster: /campus/host/general
        hostGroup: rack-a-hosts
        datastore: /campus/datastore/vsan
        networks: [nodes, storage] # one network interface for each
    - name: rack-b
      region: campus
      regionType: ComputeCluster
      zone: rack-b
      zoneType: HostGroup
      server: vcenter.example.com
      topology:
        datacenter: campus
        computeCluster: /campus/host/general
        hostGroup: rack-b-hosts
        datastore: /campus/datastore/vsan
        networks: [nodes, storage]
    - name: rack-c
      region: campus
      regionType: ComputeCluster
      zone: rack-c
      zoneType: HostGroup
      server: vcenter.example.com
      topology:
        datacenter: campus
        computeCluster: /campus/host/general
        hostGroup: rack-c-hosts
        datastore: /campus/datastore/vsan
        networks: [nodes, storage]
