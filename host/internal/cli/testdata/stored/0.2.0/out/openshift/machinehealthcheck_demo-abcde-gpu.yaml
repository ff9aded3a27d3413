apiVersion: machine.openshift.io/v1beta1
kind: MachineHealthCheck
metadata:
  name: demo-abcde-gpu
  namespace: openshift-machine-api
spec:
  maxUnhealthy: 1
  selector:
    matchExpressions:
    - key: machine.openshift.io/cluster-api-machineset
      operator: In
      values:
      - demo-abcde-gpu-a
    matchLabels:
      machine.openshift.io/cluster-api-cluster: demo-abcde
  unhealthyConditions:
  - status: "False"
    timeout: "5m"
    type: Ready
  - status: Unknown
    timeout: "5m"
    type: Ready
