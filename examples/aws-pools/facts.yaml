# `capigen discover` writes this file. The images' IDs here are made up.
aws:
  amis:
    amd64: ami-0a1b2c3d4e5f60001
    arm64: ami-0a1b2c3d4e5f60002
  zones:
  - name: eu-west-1a
  - name: eu-west-1b
  - name: eu-west-1c
