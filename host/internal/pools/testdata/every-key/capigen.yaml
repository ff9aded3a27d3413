extends: [defaults.yaml]
clusterAutoscaler:
  scaleDown: {unneededTime: null}
pools:
- name: dropped
  enabled: false
- name: gpu
  role: worker
  zones: [b]
  autoscaling:
    minReplicas: 0
    maxReplicas: 4
    name: gpu
    patch: {metadata: {labels: {team: ml}}}
  healthCheck: {unhealthyAfter: 8m, nodeStartupTimeout: 20m}
  labels:
    team: ml
    node-role.kubernetes.io/gpu:
  taints: [{key: example.com/gpu, value: true, effect: NoSchedule}]
  machineLabels: {billing: research}
  deletePolicy: Oldest
  platform:
    cirrus: {size: gpu, spot: {}}
  patch: {metadata: {annotations: {example.com/owner: ml}}}
