---
# Source: cluster-api/02_infra-cluster.yaml
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: NimbusCluster
metadata:
  name: test-abcde
  namespace: openshift-cluster-api-guests
spec:
  region: north
---
# Source: cluster-api/machines/10_pool_test-abcde-master.yaml
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: NimbusMachinePool
metadata:
  name: test-abcde-master
  namespace: openshift-cluster-api-guests
spec:
  image: rhcos-10-2
  replicas: 3
  size: medium
---
# Source: cluster-api/machines/10_pool_test-abcde-worker.yaml
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: NimbusMachinePool
metadata:
  name: test-abcde-worker
  namespace: openshift-cluster-api-guests
spec:
  image: rhcos-10-2
  replicas: 2
  size: small
---
# Source: openshift/99_openshift-cluster-api_worker-machineset-0.yaml
apiVersion: machine.openshift.io/v1beta1
kind: MachineSet
metadata:
  labels:
    machine.openshift.io/cluster-api-cluster: test-abcde
    machineconfiguration.openshift.io/osstream: rhel-10
  name: test-abcde-worker
  namespace: openshift-machine-api
spec:
  replicas: 2
  selector:
    matchLabels:
      machine.openshift.io/cluster-api-cluster: test-abcde
      machine.openshift.io/cluster-api-machineset: test-abcde-worker
  template:
    metadata:
      labels:
        machine.openshift.io/cluster-api-cluster: test-abcde
        machine.openshift.io/cluster-api-machine-role: worker
        machine.openshift.io/cluster-api-machine-type: worker
        machine.openshift.io/cluster-api-machineset: test-abcde-worker
        machineconfiguration.openshift.io/osstream: rhel-10
    spec:
      providerSpec:
        value:
          apiVersion: machine.nimbus.example.com/v1
          image: rhcos-10-2
          kind: NimbusMachineProviderSpec
          size: small
          userDataSecret:
            name: worker-user-data
---
# Source: openshift/machineset_test-abcde-infra.yaml
apiVersion: machine.openshift.io/v1beta1
kind: MachineSet
metadata:
  labels:
    machine.openshift.io/cluster-api-cluster: test-abcde
    machineconfiguration.openshift.io/osstream: rhel-10
  name: test-abcde-infra
  namespace: openshift-machine-api
spec:
  replicas: 2
  selector:
    matchLabels:
      machine.openshift.io/cluster-api-cluster: test-abcde
      machine.openshift.io/cluster-api-machineset: test-abcde-infra
  template:
    metadata:
      labels:
        machine.openshift.io/cluster-api-cluster: test-abcde
        machine.openshift.io/cluster-api-machine-role: infra
        machine.openshift.io/cluster-api-machine-type: infra
        machine.openshift.io/cluster-api-machineset: test-abcde-infra
        machineconfiguration.openshift.io/osstream: rhel-10
    spec:
      metadata:
        labels:
          node-role.kubernetes.io/infra: ""
      providerSpec:
        value:
          apiVersion: machine.nimbus.example.com/v1
          image: rhcos-10-2
          kind: NimbusMachineProviderSpec
          size: large
          userDataSecret:
            name: worker-user-data
