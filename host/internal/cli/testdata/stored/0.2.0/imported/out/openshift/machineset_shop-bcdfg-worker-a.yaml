apiVersion: machine.openshift.io/v1beta1
kind: MachineSet
metadata:
  labels:
    machine.openshift.io/cluster-api-cluster: shop-bcdfg
  name: shop-bcdfg-worker-a
  namespace: openshift-machine-api
spec:
  replicas: 4
  selector:
    matchLabels:
      machine.openshift.io/cluster-api-cluster: shop-bcdfg
      machine.openshift.io/cluster-api-machineset: shop-bcdfg-worker-a
  template:
    metadata:
      labels:
        machine.openshift.io/cluster-api-cluster: shop-bcdfg
        machine.openshift.io/cluster-api-machine-role: worker
        machine.openshift.io/cluster-api-machine-type: worker
        machine.openshift.io/cluster-api-machineset: shop-bcdfg-worker-a
    spec:
      providerSpec:
        value:
          apiVersion: machine.openshift.io/v1beta1
          disks:
          - boot: true
            image: rhcos-9
          kind: ElsewhereSpec
          machineType: n2-standard-4
          zone: us-central1-a
