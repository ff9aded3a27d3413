gcp:
  subnets: {masters: 10.20.0.0/24, nodes: 10.20.16.0/20}
  firewallPermissions: false
