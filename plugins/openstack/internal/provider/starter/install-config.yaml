# An OpenShift cluster on OpenStack. `capigen explain platform.openstack` lists the fields.
apiVersion: v1
baseDomain: example.com # made up: use your own domain
metadata:
  name: demo
controlPlane:
  replicas: 3
compute:
- name: worker
  replicas: 3
networking:
  machineNetwork:
  - cidr: 10.0.0.0/16 # created for the cluster; the API gets 10.0.0.5, the router 10.0.0.7
platform:
  openstack:
    # The entry of your clouds.yaml. It is read only when the Secret is written.
    cloud: openstack
    externalNetwork: public # made up: see `openstack network list --external`
    defaultMachinePlatform:
      type: m1.xlarge # made up: a flavor with 4 vCPUs, 16 GiB of memory and 100 GiB of disk
