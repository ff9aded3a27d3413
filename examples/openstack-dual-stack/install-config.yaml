# A dual-stack cluster on two existing subnets. facts.yaml says which network they
# are on. Every name and address is made up.
apiVersion: v1
baseDomain: example.com
metadata:
  name: campus
compute:
- name: worker
  replicas: 2
networking:
  machineNetwork: # the two subnets
  - cidr: 192.0.2.0/24
  - cidr: 2001:db8:10::/64
  clusterNetwork:
  - cidr: 10.128.0.0/14
    hostPrefix: 23
  - cidr: fd01::/48
    hostPrefix: 64
  serviceNetwork:
  - 172.30.0.0/16
  - fd02::/112
platform:
  openstack:
    cloud: campus
    controlPlanePort: # despite its name, workers use it too
      fixedIPs:
      - subnet:
          name: nodes-ipv4
      - subnet:
          name: nodes-ipv6
    apiVIPs: [192.0.2.5, "2001:db8:10::5"]
    ingressVIPs: [192.0.2.7, "2001:db8:10::7"]
    defaultMachinePlatform:
      type: m1.xlarge
