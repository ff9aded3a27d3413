apiVersion: machine.openshift.io/v1beta1
kind: MachineSet
metadata:
  labels:
    machine.openshift.io/cluster-api-cluster: demo-abcde
  name: demo-abcde-gpu-a
  namespace: openshift-machine-api
spec:
  selector:
    matchLabels:
      machine.openshift.io/cluster-api-cluster: demo-abcde
      machine.openshift.io/cluster-api-machineset: demo-abcde-gpu-a
  template:
    metadata:
      labels:
        machine.openshift.io/cluster-api-cluster: demo-abcde
        machine.openshift.io/cluster-api-machine-role: gpu
        machine.openshift.io/cluster-api-machine-type: gpu
        machine.openshift.io/cluster-api-machineset: demo-abcde-gpu-a
    spec:
      metadata:
        labels:
          example.com/gpu: "true"
      providerSpec:
        value:
          apiVersion: acme.example.com/v1
          kind: AcmeSpec
          size: huge
          zone: a
      taints:
      - effect: NoSchedule
        key: gpu
