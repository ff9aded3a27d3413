apiVersion: v1
metadata: {name: lab}
baseDomain: example.com
compute:
- name: worker
  platform:
    vsphere:
      cpus: 2
      zones: [east-1, mian]
platform:
  vsphere:
    cluster: left-over
    vcenters:
    - server: vc.example.com
      password: made-up-password
      datacenters: [dc1]
    failureDomains:
    - name: main
      region: east
      zone: east-1
      server: vc.exampel.com
      topology:
        datacenter: dc1
        computeCluster: main
        datastore: /dc2/datastore/ssd
        resourcePool: lab
        networks: [a, b]
        tagIDs: [production]
    hosts:
    - role: bootstrap
      networkDevice:
        ipAddrs: [10.0.0.9]
