# An OpenShift cluster on Azure, in a new virtual network.
# `capigen explain platform.azure` describes every field.
apiVersion: v1
metadata:
  name: demo
baseDomain: example.com # made up: use a domain with a public zone in Azure DNS
platform:
  azure:
    region: eastus
    baseDomainResourceGroupName: dns-rg # made up: the group that holds that zone
controlPlane:
  replicas: 3
  platform:
    azure:
      type: Standard_D8as_v5 # each size needs an entry in facts.yaml
compute:
- name: worker
  replicas: 3
  platform:
    azure:
      type: Standard_D4as_v5
