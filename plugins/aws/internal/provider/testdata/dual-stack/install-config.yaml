apiVersion: v1
metadata: {name: test}
baseDomain: example.com
featureSet: TechPreviewNoUpgrade
networking:
  clusterNetwork: [{cidr: "fd01::/48", hostPrefix: 64}, {cidr: 10.128.0.0/14, hostPrefix: 23}]
  serviceNetwork: ["fd02::/112", 172.30.0.0/16]
platform:
  aws:
    region: us-east-1
    ipFamily: DualStackIPv6Primary
    defaultMachinePlatform:
      type: m6a.xlarge
      zones: [us-east-1a]
      amiID: ami-1
      rootVolume: {throughput: 500}
      cpuOptions: {confidentialCompute: AMDEncryptedVirtualizationNestedPaging}
controlPlane: {replicas: 1}
compute:
- name: worker
  platform:
    aws:
      cpuOptions: {confidentialCompute: Disabled}
