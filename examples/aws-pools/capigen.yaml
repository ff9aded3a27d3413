# Infra nodes, GPUs that scale from zero, spot workers, and arm64 beside amd64.
release: "5.0"
clusterAutoscaler:
  scaleDown: {enabled: true}
pools:
- name: infra
  replicas: 3 # one in each zone
  labels: {node-role.kubernetes.io/infra: ""}
  taints: [{key: node-role.kubernetes.io/infra, effect: NoSchedule}]
  healthCheck: {}
- name: gpu
  zones: [eu-west-1a]
  autoscaling: {minReplicas: 0, maxReplicas: 4}
  labels: {cluster-api/accelerator: nvidia-a10g}
  taints: [{key: nvidia.com/gpu, effect: NoSchedule}]
  platform:
    aws:
      type: g5.2xlarge
      rootVolume: {size: 300} # still gp3, and encrypted
- name: spot
  autoscaling: {minReplicas: 3, maxReplicas: 30}
  platform:
    aws:
      spot: {}
- name: arm
  replicas: 3
  architecture: arm64 # the image comes from facts.yaml
  platform:
    aws:
      type: m7g.xlarge
