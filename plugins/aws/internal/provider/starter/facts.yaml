# Made up, so that the config generates without an AWS account. Before you build a
# cluster, run `capigen discover` to replace these values.
aws:
  amis:
    amd64: ami-00000000000000000
  zones:
  - name: us-east-1a
  - name: us-east-1b
  - name: us-east-1c
