# `capigen discover` writes this file. The image, parents and offerings here are made up.
aws:
  amis:
    amd64: ami-00000000000000003
  zones:
  - name: us-east-1a
  - name: us-east-1b
  - name: us-east-1c
  - name: us-east-1-bos-1a
    type: local-zone
    group: us-east-1-bos-1
    parent: us-east-1b
    instanceTypes: [c5d.2xlarge]
  - name: us-east-1-nyc-1a
    type: local-zone
    group: us-east-1-nyc-1
    parent: us-east-1a
    instanceTypes: [c5d.2xlarge, m5.xlarge]
