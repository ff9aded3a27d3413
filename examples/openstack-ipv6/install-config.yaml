# A cluster with IPv6 alone, on an existing subnet. Its machines get a config drive, since
# they cannot reach the metadata service. Every name and address is made up.
apiVersion: v1
baseDomain: example.com
metadata:
  name: telco
networking:
  machineNetwork:
  - cidr: 2001:db8:20::/64
  clusterNetwork:
  - cidr: fd01::/48
    hostPrefix: 64
  serviceNetwork:
  - fd02::/112
platform:
  openstack:
    cloud: production
    controlPlanePort:
      network:
        name: nodes
      fixedIPs:
      - subnet:
          name: nodes-ipv6
    apiVIPs: ["2001:db8:20::5"]
    ingressVIPs: ["2001:db8:20::7"]
    defaultMachinePlatform:
      type: m1.xlarge
