---
# Source: openshift/clusterautoscaler_default.yaml
apiVersion: autoscaling.openshift.io/v1
kind: ClusterAutoscaler
metadata:
  name: default
spec:
  scaleDown:
    enabled: true
---
# Source: openshift/machineautoscaler_gpu.yaml
apiVersion: autoscaling.openshift.io/v1beta1
kind: MachineAutoscaler
metadata:
  labels:
    team: ml
  name: gpu
  namespace: openshift-machine-api
spec:
  maxReplicas: 4
  minReplicas: 0
  scaleTargetRef:
    apiVersion: machine.openshift.io/v1beta1
    kind: MachineSet
    name: test-abcde-gpu-1
---
# Source: openshift/machinehealthcheck_test-abcde-gpu.yaml
apiVersion: machine.openshift.io/v1beta1
kind: MachineHealthCheck
metadata:
  name: test-abcde-gpu
  namespace: openshift-machine-api
spec:
  maxUnhealthy: 1
  nodeStartupTimeout: "20m"
  selector:
    matchExpressions:
    - key: machine.openshift.io/cluster-api-machineset
      operator: In
      values:
      - test-abcde-gpu-1
    matchLabels:
      machine.openshift.io/cluster-api-cluster: test-abcde
  unhealthyConditions:
  - status: "False"
    timeout: "8m"
    type: Ready
  - status: Unknown
    timeout: "8m"
    type: Ready
---
# Source: openshift/machineset_test-abcde-gpu-1.yaml
apiVersion: machine.openshift.io/v1beta1
kind: MachineSet
metadata:
  annotations:
    example.com/owner: ml
  labels:
    machine.openshift.io/cluster-api-cluster: test-abcde
    machine.openshift.io/cluster-api-machine-role: worker
    os: "9"
  name: test-abcde-gpu-1
  namespace: openshift-machine-api
spec:
  deletePolicy: Oldest
  selector:
    matchLabels:
      machine.openshift.io/cluster-api-cluster: test-abcde
      machine.openshift.io/cluster-api-machineset: test-abcde-gpu-1
  template:
    metadata:
      labels:
        billing: research
        machine.openshift.io/cluster-api-cluster: test-abcde
        machine.openshift.io/cluster-api-machine-role: worker
        machine.openshift.io/cluster-api-machine-type: worker
        machine.openshift.io/cluster-api-machineset: test-abcde-gpu-1
        os: "9"
    spec:
      metadata:
        labels:
          node-role.kubernetes.io/gpu: ""
          team: ml
          tier: "1.10"
      providerSpec:
        value:
          disks:
          - encrypted: true
            gib: 300
            tier: gold
          image: x86
          kind: cirrusSpec
          size: gpu
          spot: {}
          zone: b
      taints:
      - effect: NoSchedule
        key: example.com/gpu
        value: "true"
---
# Source: openshift/master.yaml
apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata:
  name: master-0
---
# Source: openshift/worker-000.yaml
apiVersion: machine.openshift.io/v1beta1
kind: MachineSet
metadata:
  labels:
    machine.openshift.io/cluster-api-cluster: test-abcde
    machine.openshift.io/cluster-api-machine-role: worker
    os: "9"
  name: test-abcde-worker-0
  namespace: openshift-machine-api
spec:
  replicas: 2
  selector:
    matchLabels:
      machine.openshift.io/cluster-api-cluster: test-abcde
      machine.openshift.io/cluster-api-machineset: test-abcde-worker-0
  template:
    metadata:
      labels:
        machine.openshift.io/cluster-api-cluster: test-abcde
        machine.openshift.io/cluster-api-machine-role: worker
        machine.openshift.io/cluster-api-machine-type: worker
        machine.openshift.io/cluster-api-machineset: test-abcde-worker-0
        os: "9"
    spec:
      providerSpec:
        value:
          disks:
          - encrypted: true
            gib: 120
            tier: gold
          future:
            id: 9007199254740993
          image: x86
          kind: cirrusSpec
          size: m
          zone: a
---
# Source: openshift/worker-001.yaml
apiVersion: machine.openshift.io/v1beta1
kind: MachineSet
metadata:
  labels:
    machine.openshift.io/cluster-api-cluster: test-abcde
    machine.openshift.io/cluster-api-machine-role: worker
    os: "9"
  name: test-abcde-worker-1
  namespace: openshift-machine-api
spec:
  replicas: 1
  selector:
    matchLabels:
      machine.openshift.io/cluster-api-cluster: test-abcde
      machine.openshift.io/cluster-api-machineset: test-abcde-worker-1
  template:
    metadata:
      labels:
        machine.openshift.io/cluster-api-cluster: test-abcde
        machine.openshift.io/cluster-api-machine-role: worker
        machine.openshift.io/cluster-api-machine-type: worker
        machine.openshift.io/cluster-api-machineset: test-abcde-worker-1
        os: "9"
    spec:
      providerSpec:
        value:
          disks:
          - encrypted: true
            gib: 120
            tier: gold
          future:
            id: 9007199254740993
          image: x86
          kind: cirrusSpec
          size: m
          zone: b
