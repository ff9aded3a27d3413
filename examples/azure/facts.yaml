# The IDs and images are made up. `capigen discover` writes this file for your own subscription.
azure:
  account:
    subscriptionID: 11111111-1111-1111-1111-111111111111
    tenantID: 22222222-2222-2222-2222-222222222222
    clientID: 33333333-3333-3333-3333-333333333333
    identity: ServicePrincipal
  rhcosImages: # from `capigen discover --stream`
    amd64:
      V1: example:rhcos:gen1:10.2.20260701
      V2: example:rhcos:gen2:10.2.20260701
  vmSizes:
    Standard_D4s_v5:
      zones: ["1", "2", "3"]
      hyperVGenerations: [V1, V2]
      acceleratedNetworking: true
    Standard_D8s_v5:
      zones: ["1", "2", "3"]
      hyperVGenerations: [V1, V2]
      acceleratedNetworking: true
