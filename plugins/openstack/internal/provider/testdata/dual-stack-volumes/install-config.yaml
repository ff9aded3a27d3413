apiVersion: v1
baseDomain: example.com
metadata:
  name: both
controlPlane:
  replicas: 2
compute:
- name: worker
  platform:
    openstack:
      additionalNetworkIDs: []
networking:
  machineNetwork: [{cidr: 192.0.2.0/24}, {cidr: "2001:db8::/64"}]
  clusterNetwork: [{cidr: 10.128.0.0/14, hostPrefix: 23}, {cidr: "fd01::/48", hostPrefix: 64}]
  serviceNetwork: [172.30.0.0/16, "fd02::/112"]
platform:
  openstack:
    clusterOSImage: gold
    apiVIPs: [192.0.2.10, "2001:db8::10"]
    controlPlanePort:
      fixedIPs:
      - subnet: {name: four}
      - subnet: {id: 66666666-6666-4666-8666-666666666666, name: six}
    defaultMachinePlatform:
      type: m1.xlarge
      zones: [A, B]
      rootVolume: {size: 100, types: [ssd], zones: [disk-a, disk-b]}
      additionalNetworkIDs: [aaaaaaaa-aaaa-4aaa-8aaa-aaaaaaaaaaaa]
      additionalSecurityGroupIDs: [bbbbbbbb-bbbb-4bbb-8bbb-bbbbbbbbbbbb]
