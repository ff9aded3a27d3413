# Made-up values, so that the config generates with no login.
# Run `capigen discover` to replace them before you build a cluster.
azure:
  account:
    subscriptionID: 00000000-0000-0000-0000-000000000000
    tenantID: 00000000-0000-0000-0000-000000000000
    clientID: 00000000-0000-0000-0000-000000000000
    identity: ServicePrincipal
  rhcosImages: # needed from 4.21; `capigen discover --stream` takes it from your installer
    amd64: {V1: "made-up:rhcos:gen1:9.8.0", V2: "made-up:rhcos:gen2:9.8.0"}
  vmSizes:
    Standard_D4as_v5: {zones: ["1", "2", "3"], hyperVGenerations: [V1, V2], acceleratedNetworking: true}
    Standard_D8as_v5: {zones: ["1", "2", "3"], hyperVGenerations: [V1, V2], acceleratedNetworking: true}
