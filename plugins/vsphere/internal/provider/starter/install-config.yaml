# A cluster on vSphere. Every value marked "made up" must be replaced with yours.
# `capigen explain platform.vsphere` describes the fields.
apiVersion: v1
metadata:
  name: demo # made up
baseDomain: example.com # made up
controlPlane:
  name: master
  replicas: 3
compute:
- name: worker
  replicas: 3
platform:
  vsphere:
    # The login is needed only to write Secrets and for `capigen discover`.
    # Set VSPHERE_USERNAME and VSPHERE_PASSWORD, and this file can go into Git.
    vcenters:
    - server: vcenter.example.com # made up
      datacenters: [dc1] # made up
    failureDomains:
    - name: main
      region: region-1 # made up
      zone: zone-1 # made up
      server: vcenter.example.com # made up: the same as above
      topology: # all made up; `capigen discover` checks them against vCenter
        datacenter: dc1
        computeCluster: /dc1/host/cluster1
        datastore: /dc1/datastore/datastore1
        networks: [VM Network]
