# The cluster as the installer makes it. capigen.yaml adds its pools.
apiVersion: v1
metadata:
  name: ledger
baseDomain: example.com
platform:
  azure:
    region: northeurope
    baseDomainResourceGroupName: dns-rg
compute:
- name: worker
  replicas: 3
