openstack:
  subnets:
  - {name: four, networkID: cccccccc-cccc-4ccc-8ccc-cccccccccccc}
