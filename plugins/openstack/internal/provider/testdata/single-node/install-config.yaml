apiVersion: v1
baseDomain: example.com
metadata:
  name: solo
controlPlane:
  replicas: 1
compute:
- name: worker
  replicas: 0
platform:
  openstack:
    externalNetwork: public
    externalDNS: [192.0.2.53]
    defaultMachinePlatform:
      type: m1.xlarge
