release: "5.0"
# This provider has no pool settings, so a pool changes its machines with a patch.
pools:
- name: infra
  replicas: 2
  labels: {node-role.kubernetes.io/infra: ""}
  platform:
    nimbus:
      providerSpec: {size: large}
