azure:
  vmSizes:
    Standard_DS3_v2: {hyperVGenerations: [V1]}
    Standard_DS4_v2: {hyperVGenerations: [V1, V2]}
