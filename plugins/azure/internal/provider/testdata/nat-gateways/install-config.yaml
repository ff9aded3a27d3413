apiVersion: v1
metadata: {name: zonal}
baseDomain: example.com
featureSet: TechPreviewNoUpgrade
networking:
  machineNetwork: [{cidr: 10.8.0.0/24}, {cidr: 10.9.0.0/22}]
platform:
  azure:
    region: swedencentral
    baseDomainResourceGroupName: zones
    outboundType: NATGatewayMultiZone
controlPlane:
  replicas: 1
  diskSetup: [{type: etcd, etcd: {platformDiskID: state}}]
  platform:
    azure:
      dataDisks: [{nameSuffix: state, diskSizeGB: 48, lun: 2, cachingType: ReadOnly}]
compute:
- name: worker
  replicas: 3
  platform:
    azure:
      zones: ["3", "1"]
      identity: {type: None}
      bootDiagnostics: {type: UserManaged, resourceGroup: support, storageAccountName: consoles}
