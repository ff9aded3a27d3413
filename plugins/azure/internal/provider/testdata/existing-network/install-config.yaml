apiVersion: v1
metadata: {name: demo}
baseDomain: example.com
publish: Internal
networking:
  machineNetwork: [{cidr: 10.40.0.0/22}]
platform:
  azure:
    region: eastus
    resourceGroupName: own-rg
    virtualNetwork: shared
    networkResourceGroupName: net-rg
    controlPlaneSubnet: masters
    computeSubnet: workers
    outboundType: UserDefinedRouting
    userTags: {Team: payments}
    defaultMachinePlatform:
      type: Standard_DC8as_v5
      zones: ["2"]
      osImage: {publisher: acme, offer: os, sku: gen2, version: latest}
      settings:
        securityType: ConfidentialVM
        confidentialVM:
          uefiSettings: {secureBoot: Enabled, virtualizedTrustedPlatformModule: Enabled}
      osDisk:
        securityProfile:
          securityEncryptionType: DiskWithVMGuestState
          diskEncryptionSet: {subscriptionId: 11111111-1111-1111-1111-111111111111, resourceGroup: keys, name: disks}
controlPlane: {replicas: 1}
