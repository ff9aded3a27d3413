pools:
- name: infra
  replica: 3
  labels: {team: a b}
  platform:
    cirrus: {size: tiny}
- name: gpu
  autoscaling: {minReplicas: 0, maxReplicas: 4}
