# A public cluster over three availability zones, in a new virtual network.
apiVersion: v1
metadata:
  name: shop
baseDomain: example.com
platform:
  azure:
    region: westeurope
    baseDomainResourceGroupName: dns-rg # holds the public zone example.com
    userTags:
      team: storefront
      cost-center: "4711"
controlPlane:
  replicas: 3
  platform:
    azure:
      type: Standard_D8s_v5
      osDisk:
        diskSizeGB: 512
compute:
- name: worker
  replicas: 6 # two in each zone that facts.yaml lists for the size
  platform:
    azure:
      type: Standard_D4s_v5
