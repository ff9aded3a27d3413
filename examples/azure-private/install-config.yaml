# A private cluster in an existing virtual network, whose own routes lead to a
# firewall. Nothing gets a public address. The workers boot a marketplace image.
apiVersion: v1
metadata:
  name: ledger
baseDomain: corp.example.com
publish: Internal
networking:
  machineNetwork:
  - cidr: 10.40.0.0/22 # holds both subnets
platform:
  azure:
    region: eastus2
    resourceGroupName: ledger-rg # exists, and is empty
    networkResourceGroupName: network-rg
    virtualNetwork: spoke-vnet
    subnets:
    - {name: ledger-control-plane, role: control-plane}
    - {name: ledger-compute, role: node}
    outboundType: UserDefinedRouting
    defaultMachinePlatform:
      encryptionAtHost: true
      osDisk:
        diskEncryptionSet: # in the cluster's subscription
          resourceGroup: keys-rg
          name: ledger-disks
compute:
- name: worker
  replicas: 4
  platform:
    azure:
      type: Standard_E8s_v5
      zones: ["1", "2"]
      osImage:
        publisher: redhat
        offer: rh-ocp-worker
        sku: rh-ocp-worker
        version: latest
