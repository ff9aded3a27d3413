azure:
  vmSizes:
    Standard_D4s_v3: {hyperVGenerations: [V1]}
