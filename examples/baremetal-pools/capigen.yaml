# Each pool claims the BareMetalHosts that have its label, and the workers leave those alone.
release: "5.0"
pools:
- name: worker # the install-config's: its set keeps its name and replicas
  platform:
    baremetal:
      hostSelector:
        matchExpressions: [{key: example.com/pool, operator: "!"}]
- name: infra
  replicas: 2
  labels: {node-role.kubernetes.io/infra: ""}
  taints: [{key: node-role.kubernetes.io/infra, effect: NoSchedule}]
  platform:
    baremetal:
      hostSelector:
        matchLabels: {example.com/pool: infra}
- name: storage
  replicas: 3
  deletePolicy: Newest
  platform:
    baremetal:
      hostSelector:
        matchLabels: {example.com/pool: storage}
        matchExpressions: [{key: example.com/disks, operator: gt, values: ["11"]}]
