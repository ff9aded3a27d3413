---
# Source: openshift/99_openshift-cluster-api_host-bmc-secrets-0.yaml
apiVersion: v1
data:
  password: bWFkZS11cA==
  username: YWRtaW4=
kind: Secret
metadata:
  name: first-bmc-secret
  namespace: openshift-machine-api
---
# Source: openshift/99_openshift-cluster-api_host-bmc-secrets-1.yaml
apiVersion: v1
data:
  password: bWFkZS11cC0xMg==
  username: b3BlcmF0b3I=
kind: Secret
metadata:
  name: second-bmc-secret
  namespace: openshift-machine-api
---
# Source: openshift/99_openshift-cluster-api_host-bmc-secrets-2.yaml
apiVersion: v1
data:
  password: bWFkZS11cC0yMA==
  username: YWRtaW4=
kind: Secret
metadata:
  name: rack-2.store-bmc-secret
  namespace: openshift-machine-api
---
# Source: openshift/99_openshift-cluster-api_host-bmc-secrets-3.yaml
apiVersion: v1
data:
  password: bWFkZS11cA==
  username: YWRtaW4=
kind: Secret
metadata:
  name: unassigned-bmc-secret
  namespace: openshift-machine-api
---
# Source: openshift/99_openshift-cluster-api_host-network-config-secrets-0.yaml
apiVersion: v1
data:
  nmstate: aW50ZXJmYWNlczoKLSBpcHY0OgogICAgZGhjcDogdHJ1ZQogICAgZW5hYmxlZDogdHJ1ZQogIG10dTogOTAwMAogIG5hbWU6IGVubzEKICB0eXBlOiBldGhlcm5ldAo=
kind: Secret
metadata:
  name: second-network-config-secret
  namespace: openshift-machine-api
---
# Source: openshift/99_openshift-cluster-api_hosts-0.yaml
apiVersion: metal3.io/v1alpha1
kind: BareMetalHost
metadata:
  labels:
    installer.openshift.io/role: control-plane
  name: first
  namespace: openshift-machine-api
spec:
  bmc:
    address: idrac-redfish+https://192.0.2.11/redfish/v1/Systems/1
    credentialsName: first-bmc-secret
    disableCertificateVerification: true
  bootMACAddress: "02:00:00:00:00:11"
  bootMode: UEFISecureBoot
  consumerRef:
    apiVersion: machine.openshift.io/v1beta1
    kind: Machine
    name: test-abcde-master-0
    namespace: openshift-machine-api
  customDeploy:
    method: install_coreos
  hardwareProfile: unknown
  online: true
  rootDeviceHints:
    deviceName: /dev/disk/by-path/pci-0000:01:00.0-nvme-1
    rotational: false
  userData:
    name: master-user-data-managed
---
# Source: openshift/99_openshift-cluster-api_hosts-1.yaml
apiVersion: metal3.io/v1alpha1
kind: BareMetalHost
metadata:
  labels:
    installer.openshift.io/role: control-plane
  name: second
  namespace: openshift-machine-api
spec:
  bmc:
    address: 192.0.2.12
    credentialsName: second-bmc-secret
  bootMACAddress: "02:00:00:00:00:12"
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
  preprovisioningNetworkDataName: second-network-config-secret
  userData:
    name: master-user-data-managed
---
# Source: openshift/99_openshift-cluster-api_hosts-2.yaml
apiVersion: metal3.io/v1alpha1
kind: BareMetalHost
metadata:
  annotations:
    baremetalhost.metal3.io/paused: ""
  name: rack-2.store
  namespace: openshift-machine-api
spec:
  bmc:
    address: "[2001:db8::20]:6230"
    credentialsName: rack-2.store-bmc-secret
  bootMACAddress: "02:00:00:00:00:2A"
  bootMode: legacy
  hardwareProfile: dell-raid
  online: true
  rootDeviceHints: {}
---
# Source: openshift/99_openshift-cluster-api_hosts-3.yaml
apiVersion: metal3.io/v1alpha1
kind: BareMetalHost
metadata:
  labels:
    installer.openshift.io/role: control-plane
  name: unassigned
  namespace: openshift-machine-api
spec:
  bmc:
    address: irmc://BMC-13.example.com
    credentialsName: unassigned-bmc-secret
  bootMACAddress: "02:00:00:00:00:13"
  bootMode: UEFI
  consumerRef:
    apiVersion: machine.openshift.io/v1beta1
    kind: Machine
    name: test-abcde-master-2
    namespace: openshift-machine-api
  customDeploy:
    method: install_coreos
  hardwareProfile: unknown
  online: true
  userData:
    name: master-user-data-managed
---
# Source: openshift/99_openshift-cluster-api_master-machines-0.yaml
apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata:
  labels:
    machine.openshift.io/cluster-api-cluster: test-abcde
    machine.openshift.io/cluster-api-machine-role: master
    machine.openshift.io/cluster-api-machine-type: master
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
      hostSelector: {}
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
      hostSelector: {}
      image:
        checksum: ""
        url: ""
      kind: BareMetalMachineProviderSpec
      metadata: {}
      userData:
        name: master-user-data-managed
---
# Source: openshift/99_openshift-cluster-api_master-machines-2.yaml
apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata:
  labels:
    machine.openshift.io/cluster-api-cluster: test-abcde
    machine.openshift.io/cluster-api-machine-role: master
    machine.openshift.io/cluster-api-machine-type: master
  name: test-abcde-master-2
  namespace: openshift-machine-api
spec:
  lifecycleHooks: {}
  metadata: {}
  providerSpec:
    value:
      apiVersion: baremetal.cluster.k8s.io/v1alpha1
      customDeploy:
        method: install_coreos
      hostSelector: {}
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
    spec:
      lifecycleHooks: {}
      metadata: {}
      providerSpec:
        value:
          apiVersion: baremetal.cluster.k8s.io/v1alpha1
          customDeploy:
            method: install_coreos
          hostSelector: {}
          image:
            checksum: ""
            url: ""
          kind: BareMetalMachineProviderSpec
          metadata: {}
          userData:
            name: worker-user-data-managed
