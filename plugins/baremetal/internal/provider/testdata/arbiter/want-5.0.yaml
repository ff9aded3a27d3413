---
# Source: openshift/99_openshift-cluster-api_arbiter-machines-0.yaml
apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata:
  labels:
    machine.openshift.io/cluster-api-cluster: test-abcde
    machine.openshift.io/cluster-api-machine-role: arbiter
    machine.openshift.io/cluster-api-machine-type: arbiter
    machineconfiguration.openshift.io/osstream: rhel-10
  name: test-abcde-arbiter-0
  namespace: openshift-machine-api
spec:
  lifecycleHooks: {}
  metadata: {}
  providerSpec:
    value:
      apiVersion: baremetal.cluster.k8s.io/v1alpha1
      customDeploy:
        method: install_coreos
      hostSelector:
        matchExpressions:
        - key: coreos.openshift.io/stream
          operator: notin
          values:
          - rhel-9
      image:
        checksum: ""
        url: ""
      kind: BareMetalMachineProviderSpec
      metadata: {}
      userData:
        name: arbiter-user-data-managed
---
# Source: openshift/99_openshift-cluster-api_arbiter_host-bmc-secrets-0.yaml
apiVersion: v1
data:
  password: bWFkZS11cA==
  username: YWRtaW4=
kind: Secret
metadata:
  name: c-bmc-secret
  namespace: openshift-machine-api
---
# Source: openshift/99_openshift-cluster-api_arbiter_host-network-config-secrets-0.yaml
apiVersion: v1
data:
  nmstate: e30K
kind: Secret
metadata:
  name: c-network-config-secret
  namespace: openshift-machine-api
---
# Source: openshift/99_openshift-cluster-api_arbiter_hosts-0.yaml
apiVersion: metal3.io/v1alpha1
kind: BareMetalHost
metadata:
  labels:
    coreos.openshift.io/stream: rhel-10
    installer.openshift.io/role: control-plane
  name: c
  namespace: openshift-machine-api
spec:
  architecture: x86_64
  bmc:
    address: 192.0.2.12
    credentialsName: c-bmc-secret
  bootMACAddress: "02:00:00:00:00:0c"
  bootMode: UEFI
  consumerRef:
    apiVersion: machine.openshift.io/v1beta1
    kind: Machine
    name: test-abcde-arbiter-0
    namespace: openshift-machine-api
  customDeploy:
    method: install_coreos
  hardwareProfile: unknown
  online: true
  preprovisioningNetworkDataName: c-network-config-secret
  userData:
    name: arbiter-user-data-managed
---
# Source: openshift/99_openshift-cluster-api_host-bmc-secrets-0.yaml
apiVersion: v1
data:
  password: bWFkZS11cA==
  username: YWRtaW4=
kind: Secret
metadata:
  name: a-bmc-secret
  namespace: openshift-machine-api
---
# Source: openshift/99_openshift-cluster-api_host-bmc-secrets-1.yaml
apiVersion: v1
data:
  password: bWFkZS11cA==
  username: YWRtaW4=
kind: Secret
metadata:
  name: b-bmc-secret
  namespace: openshift-machine-api
---
# Source: openshift/99_openshift-cluster-api_host-bmc-secrets-2.yaml
apiVersion: v1
data:
  password: bWFkZS11cA==
  username: YWRtaW4=
kind: Secret
metadata:
  name: d-bmc-secret
  namespace: openshift-machine-api
---
# Source: openshift/99_openshift-cluster-api_hosts-0.yaml
apiVersion: metal3.io/v1alpha1
kind: BareMetalHost
metadata:
  labels:
    coreos.openshift.io/stream: rhel-10
    installer.openshift.io/role: control-plane
  name: a
  namespace: openshift-machine-api
spec:
  architecture: x86_64
  bmc:
    address: 192.0.2.10
    credentialsName: a-bmc-secret
  bootMACAddress: "02:00:00:00:00:0a"
  bootMode: UEFI
  consumerRef:
    apiVersion: machine.openshift.io/v1beta1
    kind: Machine
    name: test-abcde-master-0
    namespace: openshift-machine-api
  customDeploy:
    method: install_coreos
  hardwareProfile: unknown
  online: true
  userData:
    name: master-user-data-managed
---
# Source: openshift/99_openshift-cluster-api_hosts-1.yaml
apiVersion: metal3.io/v1alpha1
kind: BareMetalHost
metadata:
  labels:
    coreos.openshift.io/stream: rhel-10
    installer.openshift.io/role: control-plane
  name: b
  namespace: openshift-machine-api
spec:
  architecture: x86_64
  bmc:
    address: 192.0.2.11
    credentialsName: b-bmc-secret
  bootMACAddress: "02:00:00:00:00:0b"
  bootMode: UEFI
  consumerRef:
    apiVersion: machine.openshift.io/v1beta1
    kind: Machine
    name: test-abcde-master-1
    namespace: openshift-machine-api
  customDeploy:
    method: install_coreos
  hardwareProfile: unknown
  online: true
  userData:
    name: master-user-data-managed
---
# Source: openshift/99_openshift-cluster-api_hosts-2.yaml
apiVersion: metal3.io/v1alpha1
kind: BareMetalHost
metadata:
  annotations:
    baremetalhost.metal3.io/paused: ""
  labels:
    coreos.openshift.io/stream: rhel-10
  name: d
  namespace: openshift-machine-api
spec:
  architecture: aarch64
  bmc:
    address: 192.0.2.13
    credentialsName: d-bmc-secret
  bootMACAddress: "02:00:00:00:00:0d"
  bootMode: UEFI
  hardwareProfile: unknown
  online: true
---
# Source: openshift/99_openshift-cluster-api_master-machines-0.yaml
apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata:
  labels:
    machine.openshift.io/cluster-api-cluster: test-abcde
    machine.openshift.io/cluster-api-machine-role: master
    machine.openshift.io/cluster-api-machine-type: master
    machineconfiguration.openshift.io/osstream: rhel-10
  name: test-abcde-master-0
  namespace: openshift-machine-api
spec:
  lifecycleHooks: {}
  metadata: {}
  providerSpec:
    value:
      apiVersion: baremetal.cluster.k8s.io/v1alpha1
      customDeploy:
        method: install_coreos
      hostSelector:
        matchExpressions:
        - key: coreos.openshift.io/stream
          operator: notin
          values:
          - rhel-9
      image:
        checksum: ""
        url: ""
      kind: BareMetalMachineProviderSpec
      metadata: {}
      userData:
        name: master-user-data-managed
---
# Source: openshift/99_openshift-cluster-api_master-machines-1.yaml
apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata:
  labels:
    machine.openshift.io/cluster-api-cluster: test-abcde
    machine.openshift.io/cluster-api-machine-role: master
    machine.openshift.io/cluster-api-machine-type: master
    machineconfiguration.openshift.io/osstream: rhel-10
  name: test-abcde-master-1
  namespace: openshift-machine-api
spec:
  lifecycleHooks: {}
  metadata: {}
  providerSpec:
    value:
      apiVersion: baremetal.cluster.k8s.io/v1alpha1
      customDeploy:
        method: install_coreos
      hostSelector:
        matchExpressions:
        - key: coreos.openshift.io/stream
          operator: notin
          values:
          - rhel-9
      image:
        checksum: ""
        url: ""
      kind: BareMetalMachineProviderSpec
      metadata: {}
      userData:
        name: master-user-data-managed
---
# Source: openshift/99_openshift-cluster-api_worker-machineset-0.yaml
apiVersion: machine.openshift.io/v1beta1
kind: MachineSet
metadata:
  labels:
    machine.openshift.io/cluster-api-cluster: test-abcde
    machine.openshift.io/cluster-api-machine-role: worker
    machine.openshift.io/cluster-api-machine-type: worker
    machineconfiguration.openshift.io/osstream: rhel-10
  name: test-abcde-worker-0
  namespace: openshift-machine-api
spec:
  replicas: 1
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
        machineconfiguration.openshift.io/osstream: rhel-10
    spec:
      lifecycleHooks: {}
      metadata: {}
      providerSpec:
        value:
          apiVersion: baremetal.cluster.k8s.io/v1alpha1
          customDeploy:
            method: install_coreos
          hostSelector:
            matchExpressions:
            - key: coreos.openshift.io/stream
              operator: notin
              values:
              - rhel-9
          image:
            checksum: ""
            url: ""
          kind: BareMetalMachineProviderSpec
          metadata: {}
          userData:
            name: worker-user-data-managed
