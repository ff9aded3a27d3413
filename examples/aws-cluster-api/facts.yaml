# `capigen discover` writes this file. The image's ID here is made up.
aws:
  amis:
    amd64: ami-00000000000000001
  zones:
  - name: us-east-2a
  - name: us-east-2b
  - name: us-east-2c
