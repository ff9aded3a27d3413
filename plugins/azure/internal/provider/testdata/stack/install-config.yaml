apiVersion: v1
metadata: {name: demo}
baseDomain: example.com
platform:
  azure:
    region: local
    baseDomainResourceGroupName: dns
    cloudName: AzureStackCloud
    armEndpoint: https://management.local.example.com
controlPlane: {replicas: 2}
