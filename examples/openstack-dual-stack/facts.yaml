# In the form that `capigen discover` writes. The IDs are made up.
openstack:
  subnets:
  - id: 3d6f0b1e-52a7-4c89-9e10-7a2b4c6d8e01
    name: nodes-ipv4
    networkID: c41a7e90-6b3d-4f25-b8c7-5d9e0f1a2b34
  - id: 8a2c5e47-1f90-4d36-a7b8-3c4d5e6f7a02
    name: nodes-ipv6
    networkID: c41a7e90-6b3d-4f25-b8c7-5d9e0f1a2b34
