# Three control-plane machines and three workers in one vSphere cluster, with DHCP.
# The names and addresses are made up.
apiVersion: v1
metadata:
  name: office
baseDomain: example.com
networking:
  machineNetwork:
  - cidr: 192.0.2.0/24
controlPlane:
  name: master
  replicas: 3
compute:
- name: worker
  replicas: 3
  platform:
    vsphere:
      cpus: 8
      coresPerSocket: 4
      memoryMB: 32768
platform:
  vsphere:
    apiVIPs: [192.0.2.5]
    ingressVIPs: [192.0.2.6]
    # No login here. Writing Secrets and `capigen discover` take it from
    # VSPHERE_USERNAME and VSPHERE_PASSWORD.
    vcenters:
    - server: vcenter.example.com
      datacenters: [lab]
    failureDomains:
    - name: lab
      region: lab
      zone: lab-1
      server: vcenter.example.com
      topology:
        datacenter: lab
        computeCluster: /lab/host/general
        datastore: /lab/datastore/ssd-1
        networks: [VM Network]
