azure:
  vmSizes:
    Standard_D4s_v3: {hyperVGenerations: [V1]}
    Standard_D8s_v3: {hyperVGenerations: [V1, V2], acceleratedNetworking: true}
