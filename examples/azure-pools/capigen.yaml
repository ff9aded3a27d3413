# Storage nodes with a data disk each, and spot workers in two of the three zones.
release: "5.0"
clusterAutoscaler:
  scaleDown: {enabled: true}
pools:
- name: storage
  replicas: 3
  labels: {cluster.ocs.openshift.io/openshift-storage: ""}
  taints: [{key: node.ocs.openshift.io/storage, value: "true", effect: NoSchedule}]
  platform:
    azure:
      type: Standard_E16s_v5
      dataDisks:
      - nameSuffix: data
        diskSizeGB: 1024
        deletionPolicy: Detach
        managedDisk: {storageAccountType: Premium_LRS}
- name: spot
  zones: ["1", "2"]
  autoscaling: {minReplicas: 2, maxReplicas: 20}
  healthCheck: {maxUnhealthy: 50%}
  platform:
    azure:
      spot: {}
