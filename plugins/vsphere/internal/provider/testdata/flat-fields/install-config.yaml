apiVersion: v1
metadata: {name: lab}
baseDomain: example.com.
controlPlane: {replicas: 1}
compute: [{name: worker, replicas: 2}]
platform:
  vsphere:
    vCenter: vc.example.com
    username: someone@vsphere.local
    password: made-up-password
    datacenter: dc1
    cluster: main
    defaultDatastore: ssd
    network: VM Network
