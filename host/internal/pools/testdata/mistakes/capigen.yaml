extends: [defaults.yaml]
pools:
- name: gpu
  autoscaling: {minReplicas: 9}
  zones: [c]
- name: infra
  replicas: 2
  labels: {other: fine}
  platform:
    cirrus: {spot: {}}
  patch: {metadata: {name: mine}}
- name: gpu
