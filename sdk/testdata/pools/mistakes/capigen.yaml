extends: [defaults.yaml]
pools:
- name: gpu
  autoscaling: null
  zones: [c]
- name: infra
  replicas: 2
  labels: {other: fine}
  platform:
    cirrus: {spot: {}}
  patch: {metadata: {name: mine}}
- name: gpu
