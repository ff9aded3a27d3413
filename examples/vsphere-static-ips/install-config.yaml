# A cluster on a network with no DHCP. Every machine has an entry in hosts, so the
# workers are single Machines, and their MachineSet starts with no replicas.
# The names and addresses are made up.
apiVersion: v1
metadata:
  name: plant
baseDomain: example.com
networking:
  machineNetwork:
  - cidr: 203.0.113.0/24
controlPlane:
  name: master
  replicas: 3
compute:
- name: worker
  replicas: 2
platform:
  vsphere:
    apiVIPs: [203.0.113.5]
    ingressVIPs: [203.0.113.6]
    vcenters:
    - server: vcenter.example.com
      datacenters: [plant]
    failureDomains:
    - name: plant
      region: plant
      zone: hall-1
      server: vcenter.example.com
      topology:
        datacenter: plant
        computeCluster: /plant/host/hall-1
        datastore: /plant/datastore/local-1
        networks: [vlan-113]
    hosts: # one for bootstrap, and one for each replica
    - role: bootstrap
      networkDevice:
        ipAddrs: [203.0.113.9/24]
        gateway: 203.0.113.1
        nameservers: [203.0.113.2, 203.0.113.3]
    - role: control-plane
      networkDevice:
        ipAddrs: [203.0.113.10/24]
        gateway: 203.0.113.1
        nameservers: [203.0.113.2, 203.0.113.3]
    - role: control-plane
      networkDevice:
        ipAddrs: [203.0.113.11/24]
        gateway: 203.0.113.1
        nameservers: [203.0.113.2, 203.0.113.3]
    - role: control-plane
      networkDevice:
        ipAddrs: [203.0.113.12/24]
        gateway: 203.0.113.1
        nameservers: [203.0.113.2, 203.0.113.3]
    - role: compute
      networkDevice:
        ipAddrs: [203.0.113.20/24]
        gateway: 203.0.113.1
        nameservers: [203.0.113.2, 203.0.113.3]
    - role: compute
      networkDevice:
        ipAddrs: [203.0.113.21/24]
        gateway: 203.0.113.1
        nameservers: [203.0.113.2, 203.0.113.3]
