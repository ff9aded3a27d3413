# Infra nodes, GPUs that scale from zero, Spot VMs, and arm64 beside amd64.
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
  zones: [europe-west4-a]
  autoscaling: {minReplicas: 0, maxReplicas: 4}
  labels: {cluster-api/accelerator: nvidia-tesla-t4}
  taints: [{key: nvidia.com/gpu, effect: NoSchedule}]
  platform:
    gcp:
      type: n1-standard-8
      gpus: {type: nvidia-tesla-t4}
      onHostMaintenance: Terminate # a machine with GPUs cannot migrate
      osDisk: {diskSizeGB: 300} # still pd-ssd, with the same image
- name: spot
  autoscaling: {minReplicas: 3, maxReplicas: 30}
  platform:
    gcp:
      spot: {}
- name: arm
  replicas: 3
  architecture: arm64 # the image comes from facts.yaml
  platform:
    gcp:
      type: c4a-standard-4
      osDisk: {diskType: hyperdisk-balanced} # the only one that this family boots from
