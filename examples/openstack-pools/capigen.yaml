# Infra nodes that boot from volumes, and nodes with an SR-IOV port. Every name and ID is made up.
release: "5.0"
pools:
- name: infra
  replicas: 3
  labels: {node-role.kubernetes.io/infra: ""}
  healthCheck: {unhealthyAfter: 8m}
  platform:
    openstack:
      rootVolume:
        size: 200
        types: [ssd]
        zones: [cinder-a, cinder-b, cinder-c] # paired with the pool's zones, in order
- name: sriov
  replicas: 2
  zones: [nova-c]
  labels: {feature.node.kubernetes.io/network-sriov.capable: "true"}
  platform:
    openstack:
      type: m1.xlarge.pinned
      providerSpec: # a merge patch, for what has no setting
        configDrive: true
        ports:
        - networkID: 5d2e8c41-6b7a-4c39-9f10-3a4b5c6d7e8f
          nameSuffix: sriov
          vnicType: direct
          portSecurity: false
