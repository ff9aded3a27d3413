# What the pools of capigen.yaml start from: this cluster's own MachineSets, written by `capigen import`.
# A change here reaches every pool. `capigen import --refresh` takes new boot images.
version: 1
platform: elsewhere
infraID: shop-bcdfg
architecture: amd64
sets:
- pool: worker
  suffix: a
  zone: us-central1-a
  machineSet:
    apiVersion: machine.openshift.io/v1beta1
    kind: MachineSet
    metadata:
      labels:
        machine.openshift.io/cluster-api-cluster: shop-bcdfg
      name: shop-bcdfg-worker-a
      namespace: openshift-machine-api
    spec:
      template:
        metadata:
          labels:
            machine.openshift.io/cluster-api-cluster: shop-bcdfg
            machine.openshift.io/cluster-api-machine-role: worker
            machine.openshift.io/cluster-api-machine-type: worker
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
