# The IDs are made up. `capigen discover` writes this file, with the sizes that pools name.
azure:
  account:
    subscriptionID: 11111111-1111-1111-1111-111111111111
    tenantID: 22222222-2222-2222-2222-222222222222
    clientID: 33333333-3333-3333-3333-333333333333
    identity: ServicePrincipal
  rhcosImages:
    amd64:
      V1: azureopenshift:aro4:aro_420:9.6.20251015
      V2: azureopenshift:aro4:420-v2:9.6.20251015
  vmSizes:
    Standard_D4s_v3: {zones: ["1", "2", "3"], hyperVGenerations: [V1, V2], acceleratedNetworking: true}
    Standard_D8s_v3: {zones: ["1", "2", "3"], hyperVGenerations: [V1, V2], acceleratedNetworking: true}
    Standard_E16s_v5: {zones: ["1", "2", "3"], hyperVGenerations: [V1, V2], acceleratedNetworking: true}
