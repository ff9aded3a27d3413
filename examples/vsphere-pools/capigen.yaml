# A health check for the installer's workers, infra nodes, and large machines for databases.
release: "5.0"
pools:
- name: worker # the install-config's: its sets keep their names and replicas
  healthCheck: {}
- name: infra
  replicas: 2
  labels: {node-role.kubernetes.io/infra: ""}
  taints: [{key: node-role.kubernetes.io/infra, effect: NoSchedule}]
- name: database
  replicas: 3
  deletePolicy: Newest
  platform:
    vsphere:
      cpus: 16
      coresPerSocket: 8
      memoryMB: 131072
  sets:
    west: # a failure domain, whose set is outside the pool's 3
      replicas: 1
      platform:
        vsphere: {memoryMB: 65536}
