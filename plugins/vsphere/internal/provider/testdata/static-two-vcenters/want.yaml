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
# Source: cluster-api/01_capi-cluster-1.yaml
apiVersion: cluster.x-k8s.io/v1beta1
kind: Cluster
metadata:
  name: test-abcde-1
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
    name: test-abcde-1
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
  server: https://vc1.example.com
---
# Source: cluster-api/01_vsphere-cluster-1.yaml
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: VSphereCluster
metadata:
  name: test-abcde-1
  namespace: openshift-cluster-api-guests
spec:
  controlPlaneEndpoint:
    host: api.lab.example.com
    port: 6443
  identityRef:
    kind: Secret
    name: vsphere-creds-1
  server: https://vc2.example.com
---
# Source: cluster-api/01_vsphere-creds-0.yaml
apiVersion: v1
data:
  password: bWFkZS11cC10b28=
  username: Zmlyc3Q=
kind: Secret
metadata:
  name: vsphere-creds-0
  namespace: openshift-cluster-api-guests
---
# Source: cluster-api/01_vsphere-creds-1.yaml
apiVersion: v1
data:
  password: bWFkZS11cC1wYXNzd29yZA==
  username: c2Vjb25k
kind: Secret
metadata:
  name: vsphere-creds-1
  namespace: openshift-cluster-api-guests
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
  customVMXKeys:
    guestinfo.afterburn.initrd.network-kargs: ip=10.0.0.9::10.0.0.1:255.255.255.0:::none
  datacenter: dc1
  datastore: /dc1/datastore/a
  diskGiB: 200
  folder: /dc1/vm/test-abcde
  memoryMiB: 32768
  network:
    devices:
    - dhcp4: true
      networkName: /dc1/host/a/net-a
  numCPUs: 4
  numCoresPerSocket: 4
  resourcePool: /dc1/host/a/Resources
  server: vc1.example.com
  template: test-abcde-rhcos-east-east-1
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
    guestinfo.afterburn.initrd.network-kargs: ip=10.0.0.10::10.0.0.1:255.255.255.0:::none
    guestinfo.domain: lab.example.com
    guestinfo.hostname: test-abcde-master-0
    stealclock.enable: "TRUE"
  datacenter: dc1
  datastore: /dc1/datastore/a
  diskGiB: 200
  folder: /dc1/vm/test-abcde
  memoryMiB: 32768
  network:
    devices:
    - dhcp4: true
      networkName: /dc1/host/a/net-a
  numCPUs: 4
  numCoresPerSocket: 4
  resourcePool: /dc1/host/a/Resources
  server: vc1.example.com
  template: test-abcde-rhcos-east-east-1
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
    guestinfo.afterburn.initrd.network-kargs: ip=10.0.0.11:::255.255.255.192:::none ip=[2001:db8::11]::[2001:DB8::1]:64:::none nameserver=[2001:DB8::2]
    guestinfo.domain: lab.example.com
    guestinfo.hostname: test-abcde-master-1
    stealclock.enable: "TRUE"
  datacenter: emea/dc2
  datastore: /emea/dc2/datastore/b
  diskGiB: 200
  folder: /emea/dc2/vm/lab
  memoryMiB: 32768
  network:
    devices:
    - dhcp4: true
      networkName: /emea/dc2/network/nsx/net-b
  numCPUs: 4
  numCoresPerSocket: 4
  resourcePool: /emea/dc2/host/b/Resources/lab
  server: vc2.example.com
  template: rhcos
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
  clusterName: test-abcde-1
  infrastructureRef:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: VSphereMachine
    name: test-abcde-master-1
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
      diskGiB: 200
      kind: VSphereMachineProviderSpec
      memoryMiB: 32768
      metadata: {}
      network:
        devices:
        - addressesFromPools:
          - group: installer.openshift.io
            name: default-0
            resource: IPPool
          networkName: net-a
      numCPUs: 4
      numCoresPerSocket: 4
      snapshot: ""
      template: test-abcde-rhcos-east-east-1
      userDataSecret:
        name: master-user-data
      workspace:
        datacenter: dc1
        datastore: /dc1/datastore/a
        folder: /dc1/vm/test-abcde
        resourcePool: /dc1/host/a/Resources
        server: vc1.example.com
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
      diskGiB: 200
      kind: VSphereMachineProviderSpec
      memoryMiB: 32768
      metadata: {}
      network:
        devices:
        - addressesFromPools:
          - group: installer.openshift.io
            name: default-0
            resource: IPPool
          - group: installer.openshift.io
            name: default-1
            resource: IPPool
          nameservers:
          - "2001:DB8::2"
          networkName: net-b
      numCPUs: 4
      numCoresPerSocket: 4
      snapshot: ""
      tagIDs:
      - urn:vmomi:InventoryServiceTag:0a1b2c3d-0000-4000-8000-00000000000f:GLOBAL
      template: rhcos
      userDataSecret:
        name: master-user-data
      workspace:
        datacenter: emea/dc2
        datastore: /emea/dc2/datastore/b
        folder: /emea/dc2/vm/lab
        resourcePool: /emea/dc2/host/b/Resources/lab
        server: vc2.example.com
---
# Source: openshift/99_openshift-cluster-api_worker-machines-0.yaml
apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata:
  labels:
    machine.openshift.io/cluster-api-cluster: test-abcde
    machine.openshift.io/cluster-api-machine-role: worker
    machine.openshift.io/cluster-api-machine-type: worker
  name: test-abcde-worker-0
  namespace: openshift-machine-api
spec:
  lifecycleHooks: {}
  metadata: {}
  providerSpec:
    value:
      apiVersion: machine.openshift.io/v1beta1
      credentialsSecret:
        name: vsphere-cloud-credentials
      diskGiB: 200
      kind: VSphereMachineProviderSpec
      memoryMiB: 32768
      metadata: {}
      network:
        devices:
        - addressesFromPools:
          - group: installer.openshift.io
            name: default-0
            resource: IPPool
          nameservers:
          - 10.0.0.2
          networkName: net-b
      numCPUs: 6
      numCoresPerSocket: 2
      snapshot: ""
      tagIDs:
      - urn:vmomi:InventoryServiceTag:0a1b2c3d-0000-4000-8000-00000000000f:GLOBAL
      template: rhcos
      userDataSecret:
        name: worker-user-data
      workspace:
        datacenter: emea/dc2
        datastore: /emea/dc2/datastore/b
        folder: /emea/dc2/vm/lab
        resourcePool: /emea/dc2/host/b/Resources/lab
        server: vc2.example.com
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
  replicas: 0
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
          diskGiB: 200
          kind: VSphereMachineProviderSpec
          memoryMiB: 32768
          metadata: {}
          network:
            devices:
            - addressesFromPools:
              - group: installer.openshift.io
                name: default-0
                resource: IPPool
              nameservers:
              - 10.0.0.2
              networkName: net-b
          numCPUs: 6
          numCoresPerSocket: 2
          snapshot: ""
          tagIDs:
          - urn:vmomi:InventoryServiceTag:0a1b2c3d-0000-4000-8000-00000000000f:GLOBAL
          template: rhcos
          userDataSecret:
            name: worker-user-data
          workspace:
            datacenter: emea/dc2
            datastore: /emea/dc2/datastore/b
            folder: /emea/dc2/vm/lab
            resourcePool: /emea/dc2/host/b/Resources/lab
            server: vc2.example.com
---
# Source: openshift/99_openshift-machine-api_address-test-abcde-master-0-claim-0-0.yaml
apiVersion: ipam.cluster.x-k8s.io/v1beta1
kind: IPAddress
metadata:
  name: test-abcde-master-0-claim-0-0
  namespace: openshift-machine-api
spec:
  address: 10.0.0.10
  claimRef:
    name: test-abcde-master-0-claim-0-0
  gateway: 10.0.0.1
  poolRef:
    apiGroup: installer.openshift.io
    kind: IPPool
    name: default-0
  prefix: 24
---
# Source: openshift/99_openshift-machine-api_address-test-abcde-master-1-claim-0-0.yaml
apiVersion: ipam.cluster.x-k8s.io/v1beta1
kind: IPAddress
metadata:
  name: test-abcde-master-1-claim-0-0
  namespace: openshift-machine-api
spec:
  address: 10.0.0.11
  claimRef:
    name: test-abcde-master-1-claim-0-0
  gateway: "2001:DB8::1"
  poolRef:
    apiGroup: installer.openshift.io
    kind: IPPool
    name: default-0
  prefix: 26
---
# Source: openshift/99_openshift-machine-api_address-test-abcde-master-1-claim-0-1.yaml
apiVersion: ipam.cluster.x-k8s.io/v1beta1
kind: IPAddress
metadata:
  name: test-abcde-master-1-claim-0-1
  namespace: openshift-machine-api
spec:
  address: "2001:DB8:0::11"
  claimRef:
    name: test-abcde-master-1-claim-0-1
  gateway: "2001:DB8::1"
  poolRef:
    apiGroup: installer.openshift.io
    kind: IPPool
    name: default-1
  prefix: 64
---
# Source: openshift/99_openshift-machine-api_address-test-abcde-worker-0-claim-0-0.yaml
apiVersion: ipam.cluster.x-k8s.io/v1beta1
kind: IPAddress
metadata:
  name: test-abcde-worker-0-claim-0-0
  namespace: openshift-machine-api
spec:
  address: 10.0.0.20
  claimRef:
    name: test-abcde-worker-0-claim-0-0
  poolRef:
    apiGroup: installer.openshift.io
    kind: IPPool
    name: default-0
  prefix: 24
---
# Source: openshift/99_openshift-machine-api_claim-test-abcde-master-0-claim-0-0.yaml
apiVersion: ipam.cluster.x-k8s.io/v1beta1
kind: IPAddressClaim
metadata:
  finalizers:
  - machine.openshift.io/ip-claim-protection
  name: test-abcde-master-0-claim-0-0
  namespace: openshift-machine-api
spec:
  poolRef:
    apiGroup: installer.openshift.io
    kind: IPPool
    name: default-0
status:
  addressRef:
    name: test-abcde-master-0-claim-0-0
---
# Source: openshift/99_openshift-machine-api_claim-test-abcde-master-1-claim-0-0.yaml
apiVersion: ipam.cluster.x-k8s.io/v1beta1
kind: IPAddressClaim
metadata:
  finalizers:
  - machine.openshift.io/ip-claim-protection
  name: test-abcde-master-1-claim-0-0
  namespace: openshift-machine-api
spec:
  poolRef:
    apiGroup: installer.openshift.io
    kind: IPPool
    name: default-0
status:
  addressRef:
    name: test-abcde-master-1-claim-0-0
---
# Source: openshift/99_openshift-machine-api_claim-test-abcde-master-1-claim-0-1.yaml
apiVersion: ipam.cluster.x-k8s.io/v1beta1
kind: IPAddressClaim
metadata:
  finalizers:
  - machine.openshift.io/ip-claim-protection
  name: test-abcde-master-1-claim-0-1
  namespace: openshift-machine-api
spec:
  poolRef:
    apiGroup: installer.openshift.io
    kind: IPPool
    name: default-1
status:
  addressRef:
    name: test-abcde-master-1-claim-0-1
---
# Source: openshift/99_openshift-machine-api_claim-test-abcde-worker-0-claim-0-0.yaml
apiVersion: ipam.cluster.x-k8s.io/v1beta1
kind: IPAddressClaim
metadata:
  finalizers:
  - machine.openshift.io/ip-claim-protection
  name: test-abcde-worker-0-claim-0-0
  namespace: openshift-machine-api
spec:
  poolRef:
    apiGroup: installer.openshift.io
    kind: IPPool
    name: default-0
status:
  addressRef:
    name: test-abcde-worker-0-claim-0-0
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
  replicas: 2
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
        - name: a
        - name: b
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
            diskGiB: 200
            kind: VSphereMachineProviderSpec
            memoryMiB: 32768
            metadata: {}
            network:
              devices:
              - addressesFromPools:
                - group: installer.openshift.io
                  name: default-0
                  resource: IPPool
                - group: installer.openshift.io
                  name: default-1
                  resource: IPPool
                nameservers:
                - "2001:DB8::2"
            numCPUs: 4
            numCoresPerSocket: 4
            snapshot: ""
            tagIDs:
            - urn:vmomi:InventoryServiceTag:0a1b2c3d-0000-4000-8000-00000000000f:GLOBAL
            template: ""
            userDataSecret:
              name: master-user-data
            workspace: {}
