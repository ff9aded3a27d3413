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
  name: test-abcde
  namespace: openshift-cluster-api-guests
spec:
  clusterNetwork:
    apiServerPort: 6443
  controlPlaneEndpoint:
    host: ""
    port: 0
  infrastructureRef:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: NutanixCluster
    name: test-abcde
    namespace: openshift-cluster-api-guests
---
# Source: cluster-api/01_nutanix-cluster.yaml
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: NutanixCluster
metadata:
  name: test-abcde
  namespace: openshift-cluster-api-guests
spec:
  controlPlaneEndpoint:
    host: api.test.example.com.
    port: 6443
  controlPlaneFailureDomains:
  - name: east
  - name: west
  prismCentral:
    address: 192.0.2.40
    credentialRef:
      kind: Secret
      name: nutanix-credentials
      namespace: openshift-cluster-api-guests
    insecure: false
    port: 9440
---
# Source: cluster-api/01_nutanix-creds.yaml
apiVersion: v1
kind: Secret
metadata:
  name: nutanix-credentials
  namespace: openshift-cluster-api-guests
stringData:
  credentials: "[{\n        \"type\": \"basic_auth\",\n        \"data\": {\n          \"prismCentral\":{\n            \"username\": \"made-up-user\",\n            \"password\": \"made-up-password\"\n          }\n        }\n      }]"
---
# Source: cluster-api/01_nutanix-failureDomain-0.yaml
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: NutanixFailureDomain
metadata:
  name: east
  namespace: openshift-cluster-api-guests
spec:
  prismElementCluster:
    type: uuid
    uuid: element-east
  subnets:
  - type: uuid
    uuid: subnet-east
---
# Source: cluster-api/01_nutanix-failureDomain.yaml
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: NutanixFailureDomain
metadata:
  name: west
  namespace: openshift-cluster-api-guests
spec:
  prismElementCluster:
    type: uuid
    uuid: element-west
  subnets:
  - type: uuid
    uuid: subnet-west
---
# Source: cluster-api/machines/10_inframachine_test-abcde-bootstrap.yaml
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: NutanixMachine
metadata:
  labels:
    cluster.x-k8s.io/control-plane: ""
    install.openshift.io/bootstrap: ""
    machineconfiguration.openshift.io/osstream: rhel-10
  name: test-abcde-bootstrap
  namespace: openshift-cluster-api-guests
spec:
  additionalCategories:
  - key: kubernetes-io-cluster-test-abcde
    value: owned
  bootType: legacy
  bootstrapRef:
    kind: Image
    name: test-abcde-bootstrap-ign.iso
  cluster:
    type: uuid
    uuid: element-east
  image:
    name: test-abcde-rhcos
    type: name
  memorySize: "16Gi"
  subnet:
  - type: uuid
    uuid: subnet-east
  systemDiskSize: "120Gi"
  vcpuSockets: 1
  vcpusPerSocket: 4
---
# Source: cluster-api/machines/10_inframachine_test-abcde-master-0.yaml
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: NutanixMachine
metadata:
  labels:
    cluster.x-k8s.io/control-plane: ""
    machineconfiguration.openshift.io/osstream: rhel-10
  name: test-abcde-master-0
  namespace: openshift-cluster-api-guests
spec:
  additionalCategories:
  - key: kubernetes-io-cluster-test-abcde
    value: owned
  bootType: legacy
  cluster:
    type: uuid
    uuid: element-east
  image:
    name: test-abcde-rhcos
    type: name
  memorySize: "16Gi"
  subnet:
  - type: uuid
    uuid: subnet-east
  systemDiskSize: "120Gi"
  vcpuSockets: 8
  vcpusPerSocket: 1
---
# Source: cluster-api/machines/10_inframachine_test-abcde-master-1.yaml
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: NutanixMachine
metadata:
  labels:
    cluster.x-k8s.io/control-plane: ""
    machineconfiguration.openshift.io/osstream: rhel-10
  name: test-abcde-master-1
  namespace: openshift-cluster-api-guests
spec:
  additionalCategories:
  - key: kubernetes-io-cluster-test-abcde
    value: owned
  bootType: legacy
  cluster:
    type: uuid
    uuid: element-west
  image:
    name: test-abcde-rhcos
    type: name
  memorySize: "16Gi"
  subnet:
  - type: uuid
    uuid: subnet-west
  systemDiskSize: "120Gi"
  vcpuSockets: 8
  vcpusPerSocket: 1
---
# Source: cluster-api/machines/10_inframachine_test-abcde-master-2.yaml
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: NutanixMachine
metadata:
  labels:
    cluster.x-k8s.io/control-plane: ""
    machineconfiguration.openshift.io/osstream: rhel-10
  name: test-abcde-master-2
  namespace: openshift-cluster-api-guests
spec:
  additionalCategories:
  - key: kubernetes-io-cluster-test-abcde
    value: owned
  bootType: legacy
  cluster:
    type: uuid
    uuid: element-east
  image:
    name: test-abcde-rhcos
    type: name
  memorySize: "16Gi"
  subnet:
  - type: uuid
    uuid: subnet-east
  systemDiskSize: "120Gi"
  vcpuSockets: 8
  vcpusPerSocket: 1
---
# Source: cluster-api/machines/10_machine_test-abcde-bootstrap.yaml
apiVersion: cluster.x-k8s.io/v1beta1
kind: Machine
metadata:
  labels:
    cluster.x-k8s.io/control-plane: ""
    machineconfiguration.openshift.io/osstream: rhel-10
  name: test-abcde-bootstrap
  namespace: openshift-cluster-api-guests
spec:
  bootstrap:
    dataSecretName: test-abcde-bootstrap
  clusterName: test-abcde
  infrastructureRef:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: NutanixMachine
    name: test-abcde-bootstrap
---
# Source: cluster-api/machines/10_machine_test-abcde-master-0.yaml
apiVersion: cluster.x-k8s.io/v1beta1
kind: Machine
metadata:
  labels:
    cluster.x-k8s.io/control-plane: ""
    machineconfiguration.openshift.io/osstream: rhel-10
  name: test-abcde-master-0
  namespace: openshift-cluster-api-guests
spec:
  bootstrap:
    dataSecretName: test-abcde-master-0
  clusterName: test-abcde
  infrastructureRef:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: NutanixMachine
    name: test-abcde-master-0
---
# Source: cluster-api/machines/10_machine_test-abcde-master-1.yaml
apiVersion: cluster.x-k8s.io/v1beta1
kind: Machine
metadata:
  labels:
    cluster.x-k8s.io/control-plane: ""
    machineconfiguration.openshift.io/osstream: rhel-10
  name: test-abcde-master-1
  namespace: openshift-cluster-api-guests
spec:
  bootstrap:
    dataSecretName: test-abcde-master-1
  clusterName: test-abcde
  infrastructureRef:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: NutanixMachine
    name: test-abcde-master-1
---
# Source: cluster-api/machines/10_machine_test-abcde-master-2.yaml
apiVersion: cluster.x-k8s.io/v1beta1
kind: Machine
metadata:
  labels:
    cluster.x-k8s.io/control-plane: ""
    machineconfiguration.openshift.io/osstream: rhel-10
  name: test-abcde-master-2
  namespace: openshift-cluster-api-guests
spec:
  bootstrap:
    dataSecretName: test-abcde-master-2
  clusterName: test-abcde
  infrastructureRef:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: NutanixMachine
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
    machineconfiguration.openshift.io/osstream: rhel-10
  name: test-abcde-master-0
  namespace: openshift-machine-api
spec:
  lifecycleHooks: {}
  metadata: {}
  providerSpec:
    value:
      apiVersion: machine.openshift.io/v1
      bootType: Legacy
      categories: null
      cluster:
        type: uuid
        uuid: element-east
      credentialsSecret:
        name: nutanix-credentials
      dataDisks: null
      failureDomain:
        name: east
      gpus: null
      image:
        name: test-abcde-rhcos
        type: name
      kind: NutanixMachineProviderConfig
      memorySize: "16Gi"
      metadata: {}
      project:
        type: ""
      subnets:
      - type: uuid
        uuid: subnet-east
      systemDiskSize: "120Gi"
      userDataSecret:
        name: master-user-data
      vcpuSockets: 8
      vcpusPerSocket: 1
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
      apiVersion: machine.openshift.io/v1
      bootType: Legacy
      categories: null
      cluster:
        type: uuid
        uuid: element-west
      credentialsSecret:
        name: nutanix-credentials
      dataDisks: null
      failureDomain:
        name: west
      gpus: null
      image:
        name: test-abcde-rhcos
        type: name
      kind: NutanixMachineProviderConfig
      memorySize: "16Gi"
      metadata: {}
      project:
        type: ""
      subnets:
      - type: uuid
        uuid: subnet-west
      systemDiskSize: "120Gi"
      userDataSecret:
        name: master-user-data
      vcpuSockets: 8
      vcpusPerSocket: 1
---
# Source: openshift/99_openshift-cluster-api_master-machines-2.yaml
apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata:
  labels:
    machine.openshift.io/cluster-api-cluster: test-abcde
    machine.openshift.io/cluster-api-machine-role: master
    machine.openshift.io/cluster-api-machine-type: master
    machineconfiguration.openshift.io/osstream: rhel-10
  name: test-abcde-master-2
  namespace: openshift-machine-api
spec:
  lifecycleHooks: {}
  metadata: {}
  providerSpec:
    value:
      apiVersion: machine.openshift.io/v1
      bootType: Legacy
      categories: null
      cluster:
        type: uuid
        uuid: element-east
      credentialsSecret:
        name: nutanix-credentials
      dataDisks: null
      failureDomain:
        name: east
      gpus: null
      image:
        name: test-abcde-rhcos
        type: name
      kind: NutanixMachineProviderConfig
      memorySize: "16Gi"
      metadata: {}
      project:
        type: ""
      subnets:
      - type: uuid
        uuid: subnet-east
      systemDiskSize: "120Gi"
      userDataSecret:
        name: master-user-data
      vcpuSockets: 8
      vcpusPerSocket: 1
---
# Source: openshift/99_openshift-cluster-api_worker-machineset-0.yaml
apiVersion: machine.openshift.io/v1beta1
kind: MachineSet
metadata:
  labels:
    machine.openshift.io/cluster-api-cluster: test-abcde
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
          apiVersion: machine.openshift.io/v1
          bootType: Legacy
          categories: null
          cluster:
            type: uuid
            uuid: element-east
          credentialsSecret:
            name: nutanix-credentials
          dataDisks:
          - dataSource:
              type: uuid
              uuid: image-drivers
            diskSize: "50Gi"
          failureDomain:
            name: east
          gpus:
          - deviceID: 7864
            type: DeviceID
          image:
            name: test-abcde-rhcos
            type: name
          kind: NutanixMachineProviderConfig
          memorySize: "16Gi"
          metadata: {}
          project:
            type: ""
          subnets:
          - type: uuid
            uuid: subnet-east
          systemDiskSize: "120Gi"
          userDataSecret:
            name: worker-user-data
          vcpuSockets: 4
          vcpusPerSocket: 1
---
# Source: openshift/99_openshift-cluster-api_worker-machineset-1.yaml
apiVersion: machine.openshift.io/v1beta1
kind: MachineSet
metadata:
  labels:
    machine.openshift.io/cluster-api-cluster: test-abcde
    machineconfiguration.openshift.io/osstream: rhel-10
  name: test-abcde-worker-1
  namespace: openshift-machine-api
spec:
  replicas: 1
  selector:
    matchLabels:
      machine.openshift.io/cluster-api-cluster: test-abcde
      machine.openshift.io/cluster-api-machineset: test-abcde-worker-1
  template:
    metadata:
      labels:
        machine.openshift.io/cluster-api-cluster: test-abcde
        machine.openshift.io/cluster-api-machine-role: worker
        machine.openshift.io/cluster-api-machine-type: worker
        machine.openshift.io/cluster-api-machineset: test-abcde-worker-1
        machineconfiguration.openshift.io/osstream: rhel-10
    spec:
      lifecycleHooks: {}
      metadata: {}
      providerSpec:
        value:
          apiVersion: machine.openshift.io/v1
          bootType: Legacy
          categories: null
          cluster:
            type: uuid
            uuid: element-west
          credentialsSecret:
            name: nutanix-credentials
          dataDisks:
          - dataSource:
              type: uuid
              uuid: image-drivers
            diskSize: "50Gi"
          failureDomain:
            name: west
          gpus:
          - deviceID: 7864
            type: DeviceID
          image:
            name: test-abcde-rhcos
            type: name
          kind: NutanixMachineProviderConfig
          memorySize: "16Gi"
          metadata: {}
          project:
            type: ""
          subnets:
          - type: uuid
            uuid: subnet-west
          systemDiskSize: "120Gi"
          userDataSecret:
            name: worker-user-data
          vcpuSockets: 4
          vcpusPerSocket: 1
---
# Source: openshift/99_openshift-machine-api_master-control-plane-machine-set.yaml
apiVersion: machine.openshift.io/v1
kind: ControlPlaneMachineSet
metadata:
  labels:
    machine.openshift.io/cluster-api-cluster: test-abcde
    machineconfiguration.openshift.io/osstream: rhel-10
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
        nutanix:
        - name: east
        - name: west
        platform: Nutanix
      metadata:
        labels:
          machine.openshift.io/cluster-api-cluster: test-abcde
          machine.openshift.io/cluster-api-machine-role: master
          machine.openshift.io/cluster-api-machine-type: master
          machineconfiguration.openshift.io/osstream: rhel-10
      spec:
        lifecycleHooks: {}
        metadata: {}
        providerSpec:
          value:
            apiVersion: machine.openshift.io/v1
            bootType: Legacy
            categories: null
            cluster:
              type: ""
            credentialsSecret:
              name: nutanix-credentials
            dataDisks: null
            failureDomain: null
            gpus: null
            image:
              name: test-abcde-rhcos
              type: name
            kind: NutanixMachineProviderConfig
            memorySize: "16Gi"
            metadata: {}
            project:
              type: ""
            subnets: []
            systemDiskSize: "120Gi"
            userDataSecret:
              name: master-user-data
            vcpuSockets: 8
            vcpusPerSocket: 1
