# `capigen discover` writes this file. The IDs here are made up.
aws:
  amis:
    amd64: ami-00000000000000002
  zones:
  - name: eu-west-1a
  - name: eu-west-1b
  - name: eu-west-1c
  subnets:
  - {id: subnet-0000000000000000a, vpc: vpc-00000000000000001, zone: eu-west-1a, cidr: 10.42.0.0/20, public: false}
  - {id: subnet-0000000000000000b, vpc: vpc-00000000000000001, zone: eu-west-1b, cidr: 10.42.16.0/20, public: false}
  - {id: subnet-0000000000000000c, vpc: vpc-00000000000000001, zone: eu-west-1c, cidr: 10.42.32.0/20, public: false}
