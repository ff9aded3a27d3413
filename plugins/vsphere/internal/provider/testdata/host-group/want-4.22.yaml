---
# Source: cluster-api/000_capi-namespace.yaml
apiVersion: v1
kind: Namespace
metadata:
  name: openshift-cluster-api-guests
spec: {}
---
# Source: cluster-api/01_capi-cluster-0.yaml
apiVersion: cluster.x-k8s.io/v1beta1
kind: Cluster
metadata:
  name: test-abcde-0
  namespace: openshift-cluster-api-guests
spec:
  clusterNetwork:
    apiServerPort: 6443
  controlPlaneEndpoint:
    host: ""
    port: 0
  infrastructureRef:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: VSphereCluster
    name: test-abcde-0
    namespace: openshift-cluster-api-guests
---
# Source: cluster-api/01_vsphere-cluster-0.yaml
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: VSphereCluster
metadata:
  name: test-abcde-0
  namespace: openshift-cluster-api-guests
spec:
  controlPlaneEndpoint:
    host: api.lab.example.com
    port: 6443
  identityRef:
    kind: Secret
    name: vsphere-creds-0
  server: https://vc.example.com
---
# Source: cluster-api/01_vsphere-creds-0.yaml
apiVersion: v1
data:
  password: bWFkZS11cA==
  username: YWRtaW4=
kind: Secret
metadata:
  name: vsphere-creds-0
  namespace: openshift-cluster-api-guests
---
# Source: cluster-api/01_vsphere-deploymentzone-rack.yaml
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: VSphereDeploymentZone
metadata:
  name: rack
spec:
  controlPlane: true
  failureDomain: rack
  placementConstraint:
    resourcePool: /dc1/host/main/Resources
  server: https://vc.example.com
---
# Source: cluster-api/01_vsphere-failuredomain-rack.yaml
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: VSphereFailureDomain
metadata:
  name: rack
spec:
  region:
    name: campus
    tagCategory: openshift-region
    type: ComputeCluster
  topology:
    computeCluster: /dc1/host/main
    datacenter: dc1
    datastore: /dc1/datastore/ssd
    hosts:
      hostGroupName: rack-1-hosts
      vmGroupName: test-abcde-rack
    networks:
    - nodes
    - /dc1/network/storage
  zone:
    name: rack-1
    tagCategory: openshift-zone
    type: HostGroup
---
# Source: cluster-api/machines/10_inframachine_test-abcde-bootstrap.yaml
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: VSphereMachine
metadata:
  labels:
    cluster.x-k8s.io/control-plane: ""
  name: test-abcde-bootstrap
  namespace: openshift-cluster-api-guests
spec:
  cloneMode: fullClone
  dataDisks:
  - name: etcd
    provisioningMode: EagerlyZeroed
    sizeGiB: 20
  datacenter: dc1
  datastore: /dc1/datastore/ssd
  diskGiB: 120
  failureDomain: rack
  folder: /dc1/vm/test-abcde
  memoryMiB: 16384
  network:
    devices:
    - dhcp4: true
      networkName: /dc1/host/main/nodes
    - dhcp4: true
      networkName: /dc1/network/storage
  numCPUs: 4
  numCoresPerSocket: 4
  resourcePool: /dc1/host/main/Resources
  server: vc.example.com
  template: test-abcde-rhcos-rack
---
# Source: cluster-api/machines/10_inframachine_test-abcde-master-0.yaml
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: VSphereMachine
metadata:
  labels:
    cluster.x-k8s.io/control-plane: ""
  name: test-abcde-master-0
  namespace: openshift-cluster-api-guests
spec:
  cloneMode: fullClone
  customVMXKeys:
    guestinfo.domain: lab.example.com
    guestinfo.hostname: test-abcde-master-0
    stealclock.enable: "TRUE"
  dataDisks:
  - name: etcd
    provisioningMode: EagerlyZeroed
    sizeGiB: 20
  datacenter: dc1
  datastore: /dc1/datastore/ssd
  diskGiB: 120
  failureDomain: rack
  folder: /dc1/vm/test-abcde
  memoryMiB: 16384
  network:
    devices:
    - dhcp4: true
      networkName: /dc1/host/main/nodes
    - dhcp4: true
      networkName: /dc1/network/storage
  numCPUs: 4
  numCoresPerSocket: 4
  resourcePool: /dc1/host/main/Resources
  server: vc.example.com
  template: test-abcde-rhcos-rack
---
# Source: cluster-api/machines/10_inframachine_test-abcde-master-1.yaml
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: VSphereMachine
metadata:
  labels:
    cluster.x-k8s.io/control-plane: ""
  name: test-abcde-master-1
  namespace: openshift-cluster-api-guests
spec:
  cloneMode: fullClone
  customVMXKeys:
    guestinfo.domain: lab.example.com
    guestinfo.hostname: test-abcde-master-1
    stealclock.enable: "TRUE"
  dataDisks:
  - name: etcd
    provisioningMode: EagerlyZeroed
    sizeGiB: 20
  datacenter: dc1
  datastore: /dc1/datastore/ssd
  diskGiB: 120
  failureDomain: rack
  folder: /dc1/vm/test-abcde
  memoryMiB: 16384
  network:
    devices:
    - dhcp4: true
      networkName: /dc1/host/main/nodes
    - dhcp4: true
      networkName: /dc1/network/storage
  numCPUs: 4
  numCoresPerSocket: 4
  resourcePool: /dc1/host/main/Resources
  server: vc.example.com
  template: test-abcde-rhcos-rack
---
# Source: cluster-api/machines/10_inframachine_test-abcde-master-2.yaml
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: VSphereMachine
metadata:
  labels:
    cluster.x-k8s.io/control-plane: ""
  name: test-abcde-master-2
  namespace: openshift-cluster-api-guests
spec:
  cloneMode: fullClone
  customVMXKeys:
    guestinfo.domain: lab.example.com
    guestinfo.hostname: test-abcde-master-2
    stealclock.enable: "TRUE"
  dataDisks:
  - name: etcd
    provisioningMode: EagerlyZeroed
    sizeGiB: 20
  datacenter: dc1
  datastore: /dc1/datastore/ssd
  diskGiB: 120
  failureDomain: rack
  folder: /dc1/vm/test-abcde
  memoryMiB: 16384
  network:
    devices:
    - dhcp4: true
      networkName: /dc1/host/main/nodes
    - dhcp4: true
      networkName: /dc1/network/storage
  numCPUs: 4
  numCoresPerSocket: 4
  resourcePool: /dc1/host/main/Resources
  server: vc.example.com
  template: test-abcde-rhcos-rack
---
# Source: cluster-api/machines/10_machine_test-abcde-bootstrap.yaml
apiVersion: cluster.x-k8s.io/v1beta1
kind: Machine
metadata:
  labels:
    cluster.x-k8s.io/control-plane: ""
  name: test-abcde-bootstrap
  namespace: openshift-cluster-api-guests
spec:
  bootstrap:
    dataSecretName: test-abcde-bootstrap
  clusterName: test-abcde-0
  infrastructureRef:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: VSphereMachine
    name: test-abcde-bootstrap
---
# Source: cluster-api/machines/10_machine_test-abcde-master-0.yaml
apiVersion: cluster.x-k8s.io/v1beta1
kind: Machine
metadata:
  labels:
    cluster.x-k8s.io/control-plane: ""
  name: test-abcde-master-0
  namespace: openshift-cluster-api-guests
spec:
  bootstrap:
    dataSecretName: test-abcde-master
  clusterName: test-abcde-0
  infrastructureRef:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: VSphereMachine
    name: test-abcde-master-0
---
# Source: cluster-api/machines/10_machine_test-abcde-master-1.yaml
apiVersion: cluster.x-k8s.io/v1beta1
kind: Machine
metadata:
  labels:
    cluster.x-k8s.io/control-plane: ""
  name: test-abcde-master-1
  namespace: openshift-cluster-api-guests
spec:
  bootstrap:
    dataSecretName: test-abcde-master
  clusterName: test-abcde-0
  infrastructureRef:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: VSphereMachine
    name: test-abcde-master-1
---
# Source: cluster-api/machines/10_machine_test-abcde-master-2.yaml
apiVersion: cluster.x-k8s.io/v1beta1
kind: Machine
metadata:
  labels:
    cluster.x-k8s.io/control-plane: ""
  name: test-abcde-master-2
  namespace: openshift-cluster-api-guests
spec:
  bootstrap:
    dataSecretName: test-abcde-master
  clusterName: test-abcde-0
  infrastructureRef:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: VSphereMachine
    name: test-abcde-master-2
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
      apiVersion: machine.openshift.io/v1beta1
      credentialsSecret:
        name: vsphere-cloud-credentials
      dataDisks:
      - name: etcd
        provisioningMode: EagerlyZeroed
        sizeGiB: 20
      diskGiB: 120
      kind: VSphereMachineProviderSpec
      memoryMiB: 16384
      metadata: {}
      network:
        devices:
        - networkName: nodes
        - networkName: /dc1/network/storage
      numCPUs: 4
      numCoresPerSocket: 4
      snapshot: ""
      template: test-abcde-rhcos-rack
      userDataSecret:
        name: master-user-data
      workspace:
        datacenter: dc1
        datastore: /dc1/datastore/ssd
        folder: /dc1/vm/test-abcde
        resourcePool: /dc1/host/main/Resources
        server: vc.example.com
        vmGroup: test-abcde-rack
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
      apiVersion: machine.openshift.io/v1beta1
      credentialsSecret:
        name: vsphere-cloud-credentials
      dataDisks:
      - name: etcd
        provisioningMode: EagerlyZeroed
        sizeGiB: 20
      diskGiB: 120
      kind: VSphereMachineProviderSpec
      memoryMiB: 16384
      metadata: {}
      network:
        devices:
        - networkName: nodes
        - networkName: /dc1/network/storage
      numCPUs: 4
      numCoresPerSocket: 4
      snapshot: ""
      template: test-abcde-rhcos-rack
      userDataSecret:
        name: master-user-data
      workspace:
        datacenter: dc1
        datastore: /dc1/datastore/ssd
        folder: /dc1/vm/test-abcde
        resourcePool: /dc1/host/main/Resources
        server: vc.example.com
        vmGroup: test-abcde-rack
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
      apiVersion: machine.openshift.io/v1beta1
      credentialsSecret:
        name: vsphere-cloud-credentials
      dataDisks:
      - name: etcd
        provisioningMode: EagerlyZeroed
        sizeGiB: 20
      diskGiB: 120
      kind: VSphereMachineProviderSpec
      memoryMiB: 16384
      metadata: {}
      network:
        devices:
        - networkName: nodes
        - networkName: /dc1/network/storage
      numCPUs: 4
      numCoresPerSocket: 4
      snapshot: ""
      template: test-abcde-rhcos-rack
      userDataSecret:
        name: master-user-data
      workspace:
        datacenter: dc1
        datastore: /dc1/datastore/ssd
        folder: /dc1/vm/test-abcde
        resourcePool: /dc1/host/main/Resources
        server: vc.example.com
        vmGroup: test-abcde-rack
---
# Source: openshift/99_openshift-cluster-api_worker-machineset-0.yaml
apiVersion: machine.openshift.io/v1beta1
kind: MachineSet
metadata:
  labels:
    machine.openshift.io/cluster-api-cluster: test-abcde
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
          apiVersion: machine.openshift.io/v1beta1
          credentialsSecret:
            name: vsphere-cloud-credentials
          dataDisks:
          - name: images
            sizeGiB: 100
          diskGiB: 120
          kind: VSphereMachineProviderSpec
          memoryMiB: 16384
          metadata: {}
          network:
            devices:
            - networkName: nodes
            - networkName: /dc1/network/storage
          numCPUs: 4
          numCoresPerSocket: 4
          snapshot: ""
          template: test-abcde-rhcos-rack
          userDataSecret:
            name: worker-user-data
          workspace:
            datacenter: dc1
            datastore: /dc1/datastore/ssd
            folder: /dc1/vm/test-abcde
            resourcePool: /dc1/host/main/Resources
            server: vc.example.com
            vmGroup: test-abcde-rack
---
# Source: openshift/99_openshift-machine-api_master-control-plane-machine-set.yaml
apiVersion: machine.openshift.io/v1
kind: ControlPlaneMachineSet
metadata:
  labels:
    machine.openshift.io/cluster-api-cluster: test-abcde
  name: cluster
  namespace: openshift-machine-api
spec:
  replicas: 3
  selector:
    matchLabels:
      machine.openshift.io/cluster-api-cluster: test-abcde
      machine.openshift.io/cluster-api-machine-role: master
      machine.openshift.io/cluster-api-machine-type: master
  state: Active
  strategy: {}
  template:
    machineType: machines_v1beta1_machine_openshift_io
    machines_v1beta1_machine_openshift_io:
      failureDomains:
        platform: VSphere
        vsphere:
        - name: rack
      metadata:
        labels:
          machine.openshift.io/cluster-api-cluster: test-abcde
          machine.openshift.io/cluster-api-machine-role: master
          machine.openshift.io/cluster-api-machine-type: master
      spec:
        lifecycleHooks: {}
        metadata: {}
        providerSpec:
          value:
            apiVersion: machine.openshift.io/v1beta1
            credentialsSecret:
              name: vsphere-cloud-credentials
            dataDisks:
            - name: etcd
              provisioningMode: EagerlyZeroed
              sizeGiB: 20
            diskGiB: 120
            kind: VSphereMachineProviderSpec
            memoryMiB: 16384
            metadata: {}
            network:
              devices: null
            numCPUs: 4
            numCoresPerSocket: 4
            snapshot: ""
            template: ""
            userDataSecret:
              name: master-user-data
            workspace: {}
