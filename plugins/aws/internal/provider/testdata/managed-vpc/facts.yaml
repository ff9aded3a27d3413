aws:
  amis: {amd64: ami-1}
  zones:
  - {name: us-east-1e, instanceTypes: []}
  - {name: us-east-1a}
  - {name: us-east-1-nyc-1a, type: local-zone, group: us-east-1-nyc-1, parent: us-east-1a, instanceTypes: [c5d.2xlarge]}
