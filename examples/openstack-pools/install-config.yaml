# The cluster as the installer makes it. capigen.yaml adds its pools.
apiVersion: v1
metadata:
  name: edge
baseDomain: example.com
platform:
  openstack:
    cloud: production
    externalNetwork: public
    defaultMachinePlatform:
      type: m1.xlarge
      zones: [nova-a, nova-b, nova-c]
compute:
- name: worker
  replicas: 3
