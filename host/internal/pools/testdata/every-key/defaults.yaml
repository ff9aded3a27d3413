clusterAutoscaler:
  scaleDown: {enabled: true, unneededTime: 5m}
pools:
- name: gpu
  labels: {team: shared, tier: 1.10}
  taints: [{key: replaced, effect: NoExecute}]
  platform:
    aws: {type: g6.xlarge}
    cirrus:
      size: l
      disk: {gib: 300}
      providerSpec: {future: null}
- name: dropped
  replicas: 1
