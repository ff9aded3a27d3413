apiVersion: machine.openshift.io/v1beta1
kind: MachineSet
metadata:
  name: demo-abcde-worker-a
spec:
  selector:
    matchLabels:
      machine.openshift.io/cluster-api-cluster: demo-abcde
      machine.openshift.io/cluster-api-machineset: demo-abcde-worker-a
  template:
    metadata:
      labels:
        machine.openshift.io/cluster-api-cluster: demo-abcde
        machine.openshift.io/cluster-api-machineset: demo-abcde-worker-a
    spec:
      providerSpec:
        value:
          apiVersion: acme.example.com/v1
          kind: AcmeSpec
          size: medium
          zone: a
