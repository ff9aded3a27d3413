apiVersion: v1
metadata: {name: demo}
baseDomain: example.com
networking:
  machineNetwork: [{cidr: 192.168.0.0/24}]
platform:
  azure:
    region: East US
    outboundType: NatGateway
    userTags:
      owner: platform team
      azure-unit: a
compute:
- name: worker
  platform:
    azure:
      zones: ["1", "1"]
      osImage: {publisher: acme, offer: os, sku: gen2}
      settings: {securityType: ConfidentialVM}
