# Three control-plane machines and three workers, on a network made for the cluster.
# Every name and address is made up. No facts are needed.
apiVersion: v1
baseDomain: example.com
metadata:
  name: store
controlPlane:
  replicas: 3
  platform:
    openstack:
      type: m1.xlarge
compute:
- name: worker
  replicas: 3
  platform:
    openstack:
      type: m1.large
networking:
  machineNetwork:
  - cidr: 10.20.0.0/20 # the API gets 10.20.0.5, the router 10.20.0.7
platform:
  openstack:
    cloud: production # the entry of clouds.yaml; read only when the Secret is written
    externalNetwork: public
    externalDNS: [192.0.2.53]
    apiFloatingIP: 203.0.113.10
    ingressFloatingIP: 203.0.113.11
