# A cluster over three availability zones that boots from Cinder volumes.
# Every name and ID is made up.
apiVersion: v1
baseDomain: example.com
metadata:
  name: research
controlPlane:
  replicas: 3
  platform:
    openstack:
      rootVolume: # size and types are never inherited; the volume zones are
        size: 120
        types: [nvme]
compute:
- name: worker
  replicas: 7 # three MachineSets, of 3, 2 and 2
  platform:
    openstack:
      type: m1.2xlarge
      additionalNetworkIDs: # a second port, on the storage network
      - 7f3c1a52-9d0e-4b6a-8c41-2e5f6a7b8c9d
      additionalSecurityGroupIDs:
      - 1b9e4d70-3c2a-4f18-a6d5-0c7e8f9a1b2c
platform:
  openstack:
    cloud: production
    externalNetwork: public
    clusterOSImage: rhcos-golden # already in Glance
    defaultMachinePlatform:
      type: m1.xlarge
      zones: [nova-a, nova-b, nova-c]
      rootVolume:
        size: 100
        types: [ssd]
        zones: [cinder-a, cinder-b, cinder-c] # paired with the compute zones, in order
