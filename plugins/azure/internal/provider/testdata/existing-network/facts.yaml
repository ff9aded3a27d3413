azure:
  account: {subscriptionID: the-subscription, tenantID: the-tenant, clientID: the-client, identity: ServicePrincipal}
  marketplaceImages: [{publisher: acme, offer: os, sku: gen2, planPublisher: Acme}]
  virtualNetwork: {id: /subscriptions/the-subscription/resourceGroups/net-rg/providers/Microsoft.Network/virtualNetworks/shared, internalLoadBalancerIP: 10.40.0.4}
  vmSizes:
    Standard_DC8as_v5: {zones: ["1", "2"], hyperVGenerations: [V2]}
