azure:
  natGatewayZones: ["1", "3"]
  rhcosImages:
    amd64: {V1: "acme:coreos:first:9.8.1", V2: "acme:coreos:second:9.8.1"}
  vmSizes:
    Standard_D8s_v3: {zones: ["2"], hyperVGenerations: [V2], acceleratedNetworking: true}
    Standard_D4s_v3: {zones: ["1", "2", "3"], hyperVGenerations: [V1]}
