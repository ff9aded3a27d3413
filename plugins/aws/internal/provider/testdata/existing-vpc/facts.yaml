aws:
  amis: {amd64: ami-1, arm64: ami-2}
  zones: [{name: us-east-1a}, {name: us-east-1b}]
  subnets:
  - {id: subnet-a, vpc: vpc-1, zone: us-east-1a, cidr: 10.0.0.0/20}
  - {id: subnet-b, vpc: vpc-1, zone: us-east-1b, cidr: 10.0.16.0/20}
