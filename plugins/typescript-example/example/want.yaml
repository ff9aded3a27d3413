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
  image: rhcos-417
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
  image: rhcos-417
  replicas: 2
  size: small
