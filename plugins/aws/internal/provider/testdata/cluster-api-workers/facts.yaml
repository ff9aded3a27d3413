aws:
  amis:
    amd64: ami-0a1b2c3d4e5f60718
  zones:
  - name: us-west-2b
  - {name: us-west-2-lax-1a, type: local-zone, group: us-west-2-lax-1, parent: us-west-2b}
