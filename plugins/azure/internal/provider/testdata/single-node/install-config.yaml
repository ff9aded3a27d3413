apiVersion: v1
metadata: {name: demo}
baseDomain: example.com
platform:
  azure: {region: westus, baseDomainResourceGroupName: dns}
controlPlane: {replicas: 1}
compute: [{name: worker, replicas: 0}]
