apiVersion: v1
metadata: {name: test}
baseDomain: example.com
platform:
  aws:
    region: us-east-1
    userTags: {team: a, Owner: b}
    publicIpv4Pool: ipv4pool-ec2-1
controlPlane: {replicas: 1}
compute:
- name: edge
  platform:
    aws:
      zones: [us-east-1-nyc-1a]
