apiVersion: v1
baseDomain: example.com
metadata:
  name: six
featureSet: TechPreviewNoUpgrade
osImageStream: rhel-10
credentialsMode: Passthrough
networking:
  machineNetwork: [{cidr: "2001:db8::/64"}]
  clusterNetwork: [{cidr: "fd01::/48", hostPrefix: 64}]
  serviceNetwork: ["fd02::/112"]
platform:
  openstack:
    controlPlanePort:
      fixedIPs:
      - subnet: {name: six}
    loadBalancer: {type: UserManaged}
    dnsRecordsType: External
    apiVIPs: ["2001:db8:1::10"]
    ingressVIPs: ["2001:db8:1::11"]
    defaultMachinePlatform:
      type: m1.xlarge
