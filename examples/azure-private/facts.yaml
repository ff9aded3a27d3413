# The IDs and images are made up. `capigen discover` writes this file for your own subscription.
azure:
  account:
    subscriptionID: 11111111-1111-1111-1111-111111111111
    tenantID: 22222222-2222-2222-2222-222222222222
    clientID: 33333333-3333-3333-3333-333333333333
    identity: ManagedIdentity
  rhcosImages: # from `capigen discover --stream`
    amd64:
      V1: example:rhcos:gen1:10.2.20260701
      V2: example:rhcos:gen2:10.2.20260701
  vmSizes:
    Standard_D8as_v5:
      zones: ["1", "2", "3"]
      hyperVGenerations: [V1, V2]
      acceleratedNetworking: true
    Standard_E8s_v5:
      zones: ["1", "2", "3"]
      hyperVGenerations: [V1, V2]
      acceleratedNetworking: true
  marketplaceImages:
  - {publisher: redhat, offer: rh-ocp-worker, sku: rh-ocp-worker, planPublisher: redhat}
  virtualNetwork:
    id: /subscriptions/11111111-1111-1111-1111-111111111111/resourceGroups/network-rg/providers/Microsoft.Network/virtualNetworks/spoke-vnet
    internalLoadBalancerIP: 10.40.0.4
    addressPrefixes: [10.40.0.0/22]
    subnets:
      ledger-compute: [10.40.2.0/23]
      ledger-control-plane: [10.40.0.0/26]
