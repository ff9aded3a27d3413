aws:
  zones:
  - {name: us-east-1a, instanceTypes: [m5.xlarge]}
