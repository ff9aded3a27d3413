apiVersion: v1
baseDomain: example.com
metadata:
  name: wrong
controlPlane:
  platform:
    openstack:
      zones: [a, b, c]
      additionalNetworkIDs: [storage]
platform:
  openstack:
    cloud: prod
    lbFloatingIP: 203.0.113.10
    ingressVIPs: [10.0.0.5]
    clusterOSImage: /images/rhcos.qcow2
    controlPlanePort:
      fixedIPs:
      - subnet: {name: four}
      - subnet: {name: six}
    defaultMachinePlatform:
      rootVolume: {size: 50, types: [ssd, hdd]}
