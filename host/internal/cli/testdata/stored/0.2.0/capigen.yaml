version: 1
release: "4.21"
infraID: demo-abcde
options: {only: workers, kustomization: true}
acceptWarnings: {assumed: ["*"]}
clusterAutoscaler: {}
pools:
- name: gpu
  autoscaling: {minReplicas: 1, maxReplicas: 4}
  labels: {example.com/gpu: "true"}
  taints: [{key: gpu, effect: NoSchedule}]
  healthCheck: {}
  platform: {acme: {size: huge}}
