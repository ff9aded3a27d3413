# A health check for the installer's workers, infra nodes, and GPU machines in one failure domain.
release: "5.0"
pools:
- name: worker # the install-config's: its sets keep their names and replicas
  healthCheck: {}
- name: infra
  replicas: 3
  labels: {node-role.kubernetes.io/infra: ""}
  taints: [{key: node-role.kubernetes.io/infra, effect: NoSchedule}]
  platform:
    nutanix:
      categories: [{key: AppType, value: Infra}]
- name: gpu
  replicas: 2
  zones: [hall-b]
  platform:
    nutanix:
      cpus: 2
      coresPerSocket: 8
      memoryMiB: 131072
      gpus: [{type: Name, name: Tesla T4}]
      dataDisks: [{diskSize: 1Ti}]
