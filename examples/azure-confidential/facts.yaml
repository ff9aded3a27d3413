# The IDs are made up. `capigen discover` writes this file for your own subscription.
azure:
  account:
    subscriptionID: 11111111-1111-1111-1111-111111111111
    tenantID: 22222222-2222-2222-2222-222222222222
    clientID: 33333333-3333-3333-3333-333333333333
    identity: ServicePrincipal
  vmSizes:
    Standard_D8as_v5:
      zones: ["1", "2", "3"]
      hyperVGenerations: [V1, V2]
      acceleratedNetworking: true
    Standard_DC4as_v5:
      zones: ["1", "3"]
      hyperVGenerations: [V2]
      acceleratedNetworking: false
