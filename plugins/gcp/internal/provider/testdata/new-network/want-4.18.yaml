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
    kind: GCPCluster
    name: test-abcde
    namespace: openshift-cluster-api-guests
---
# Source: cluster-api/02_gcp-cluster.yaml
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: GCPCluster
metadata:
  name: test-abcde
  namespace: openshift-cluster-api-guests
spec:
  additionalLabels:
    capg-cluster-test-abcde: owned
    kubernetes-io-cluster-test-abcde: owned
  controlPlaneEndpoint:
    host: ""
    port: 6443
  loadBalancer:
    apiServerInstanceGroupTagOverride: master
    loadBalancerType: InternalExternal
  network:
    autoCreateSubnetworks: false
    name: test-abcde-network
    subnets:
    - cidrBlock: 10.0.0.0/17
      description: Created By OpenShift Installer
      name: test-abcde-master-subnet
      region: europe-west4
    - cidrBlock: 10.0.128.0/17
      description: Created By OpenShift Installer
      name: test-abcde-worker-subnet
      region: europe-west4
  project: shop-prod
  region: europe-west4
---
# Source: cluster-api/machines/10_inframachine_test-abcde-bootstrap.yaml
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: GCPMachine
metadata:
  labels:
    cluster.x-k8s.io/control-plane: ""
    install.openshift.io/bootstrap: ""
  name: test-abcde-bootstrap
  namespace: openshift-cluster-api-guests
spec:
  additionalLabels:
    kubernetes-io-cluster-test-abcde: owned
  image: projects/rhcos-cloud/global/images/rhcos-test-gcp-x86-64
  instanceType: n2-standard-4
  ipForwarding: Disabled
  publicIP: true
  rootDeviceSize: 128
  rootDeviceType: pd-ssd
  serviceAccounts:
    email: test-abcde-m@shop-prod.iam.gserviceaccount.com
    scopes:
    - https://www.googleapis.com/auth/cloud-platform
  subnet: test-abcde-master-subnet
---
# Source: cluster-api/machines/10_inframachine_test-abcde-master-0.yaml
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: GCPMachine
metadata:
  labels:
    cluster.x-k8s.io/control-plane: ""
  name: test-abcde-master-0
  namespace: openshift-cluster-api-guests
spec:
  additionalLabels:
    kubernetes-io-cluster-test-abcde: owned
  image: projects/rhcos-cloud/global/images/rhcos-test-gcp-x86-64
  instanceType: n2-standard-4
  ipForwarding: Disabled
  rootDeviceSize: 128
  rootDeviceType: pd-ssd
  serviceAccounts:
    email: test-abcde-m@shop-prod.iam.gserviceaccount.com
    scopes:
    - https://www.googleapis.com/auth/cloud-platform
  subnet: test-abcde-master-subnet
---
# Source: cluster-api/machines/10_inframachine_test-abcde-master-1.yaml
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: GCPMachine
metadata:
  labels:
    cluster.x-k8s.io/control-plane: ""
  name: test-abcde-master-1
  namespace: openshift-cluster-api-guests
spec:
  additionalLabels:
    kubernetes-io-cluster-test-abcde: owned
  image: projects/rhcos-cloud/global/images/rhcos-test-gcp-x86-64
  instanceType: n2-standard-4
  ipForwarding: Disabled
  rootDeviceSize: 128
  rootDeviceType: pd-ssd
  serviceAccounts:
    email: test-abcde-m@shop-prod.iam.gserviceaccount.com
    scopes:
    - https://www.googleapis.com/auth/cloud-platform
  subnet: test-abcde-master-subnet
---
# Source: cluster-api/machines/10_inframachine_test-abcde-master-2.yaml
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: GCPMachine
metadata:
  labels:
    cluster.x-k8s.io/control-plane: ""
  name: test-abcde-master-2
  namespace: openshift-cluster-api-guests
spec:
  additionalLabels:
    kubernetes-io-cluster-test-abcde: owned
  image: projects/rhcos-cloud/global/images/rhcos-test-gcp-x86-64
  instanceType: n2-standard-4
  ipForwarding: Disabled
  rootDeviceSize: 128
  rootDeviceType: pd-ssd
  serviceAccounts:
    email: test-abcde-m@shop-prod.iam.gserviceaccount.com
    scopes:
    - https://www.googleapis.com/auth/cloud-platform
  subnet: test-abcde-master-subnet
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
  clusterName: test-abcde
  infrastructureRef:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: GCPMachine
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
  clusterName: test-abcde
  failureDomain: europe-west4-c
  infrastructureRef:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: GCPMachine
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
  clusterName: test-abcde
  failureDomain: europe-west4-a
  infrastructureRef:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: GCPMachine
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
  clusterName: test-abcde
  failureDomain: europe-west4-c
  infrastructureRef:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: GCPMachine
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
      canIPForward: false
      credentialsSecret:
        name: gcp-cloud-credentials
      deletionProtection: false
      disks:
      - autoDelete: true
        boot: true
        image: projects/rhcos-cloud/global/images/rhcos-test-gcp-x86-64
        labels: {}
        sizeGb: 128
        type: pd-ssd
      kind: GCPMachineProviderSpec
      machineType: n2-standard-4
      metadata: {}
      networkInterfaces:
      - network: test-abcde-network
        subnetwork: test-abcde-master-subnet
      projectID: shop-prod
      region: europe-west4
      serviceAccounts:
      - email: test-abcde-m@shop-prod.iam.gserviceaccount.com
        scopes:
        - https://www.googleapis.com/auth/cloud-platform
      shieldedInstanceConfig: {}
      tags:
      - test-abcde-control-plane
      - test-abcde
      userDataSecret:
        name: master-user-data
      zone: europe-west4-c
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
      canIPForward: false
      credentialsSecret:
        name: gcp-cloud-credentials
      deletionProtection: false
      disks:
      - autoDelete: true
        boot: true
        image: projects/rhcos-cloud/global/images/rhcos-test-gcp-x86-64
        labels: {}
        sizeGb: 128
        type: pd-ssd
      kind: GCPMachineProviderSpec
      machineType: n2-standard-4
      metadata: {}
      networkInterfaces:
      - network: test-abcde-network
        subnetwork: test-abcde-master-subnet
      projectID: shop-prod
      region: europe-west4
      serviceAccounts:
      - email: test-abcde-m@shop-prod.iam.gserviceaccount.com
        scopes:
        - https://www.googleapis.com/auth/cloud-platform
      shieldedInstanceConfig: {}
      tags:
      - test-abcde-control-plane
      - test-abcde
      userDataSecret:
        name: master-user-data
      zone: europe-west4-a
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
      canIPForward: false
      credentialsSecret:
        name: gcp-cloud-credentials
      deletionProtection: false
      disks:
      - autoDelete: true
        boot: true
        image: projects/rhcos-cloud/global/images/rhcos-test-gcp-x86-64
        labels: {}
        sizeGb: 128
        type: pd-ssd
      kind: GCPMachineProviderSpec
      machineType: n2-standard-4
      metadata: {}
      networkInterfaces:
      - network: test-abcde-network
        subnetwork: test-abcde-master-subnet
      projectID: shop-prod
      region: europe-west4
      serviceAccounts:
      - email: test-abcde-m@shop-prod.iam.gserviceaccount.com
        scopes:
        - https://www.googleapis.com/auth/cloud-platform
      shieldedInstanceConfig: {}
      tags:
      - test-abcde-control-plane
      - test-abcde
      userDataSecret:
        name: master-user-data
      zone: europe-west4-c
---
# Source: openshift/99_openshift-cluster-api_worker-machineset-0.yaml
apiVersion: machine.openshift.io/v1beta1
kind: MachineSet
metadata:
  labels:
    machine.openshift.io/cluster-api-cluster: test-abcde
  name: test-abcde-worker-a
  namespace: openshift-machine-api
spec:
  replicas: 2
  selector:
    matchLabels:
      machine.openshift.io/cluster-api-cluster: test-abcde
      machine.openshift.io/cluster-api-machineset: test-abcde-worker-a
  template:
    metadata:
      labels:
        machine.openshift.io/cluster-api-cluster: test-abcde
        machine.openshift.io/cluster-api-machine-role: worker
        machine.openshift.io/cluster-api-machine-type: worker
        machine.openshift.io/cluster-api-machineset: test-abcde-worker-a
    spec:
      lifecycleHooks: {}
      metadata: {}
      providerSpec:
        value:
          apiVersion: machine.openshift.io/v1beta1
          canIPForward: false
          credentialsSecret:
            name: gcp-cloud-credentials
          deletionProtection: false
          disks:
          - autoDelete: true
            boot: true
            image: projects/rhcos-cloud/global/images/rhcos-test-gcp-aarch64
            labels: {}
            sizeGb: 128
            type: pd-ssd
          kind: GCPMachineProviderSpec
          machineType: t2a-standard-4
          metadata: {}
          networkInterfaces:
          - network: test-abcde-network
            subnetwork: test-abcde-worker-subnet
          projectID: shop-prod
          region: europe-west4
          serviceAccounts:
          - email: test-abcde-w@shop-prod.iam.gserviceaccount.com
            scopes:
            - https://www.googleapis.com/auth/cloud-platform
          shieldedInstanceConfig: {}
          tags:
          - test-abcde-worker
          userDataSecret:
            name: worker-user-data
          zone: europe-west4-a
---
# Source: openshift/99_openshift-cluster-api_worker-machineset-1.yaml
apiVersion: machine.openshift.io/v1beta1
kind: MachineSet
metadata:
  labels:
    machine.openshift.io/cluster-api-cluster: test-abcde
  name: test-abcde-worker-b
  namespace: openshift-machine-api
spec:
  replicas: 1
  selector:
    matchLabels:
      machine.openshift.io/cluster-api-cluster: test-abcde
      machine.openshift.io/cluster-api-machineset: test-abcde-worker-b
  template:
    metadata:
      labels:
        machine.openshift.io/cluster-api-cluster: test-abcde
        machine.openshift.io/cluster-api-machine-role: worker
        machine.openshift.io/cluster-api-machine-type: worker
        machine.openshift.io/cluster-api-machineset: test-abcde-worker-b
    spec:
      lifecycleHooks: {}
      metadata: {}
      providerSpec:
        value:
          apiVersion: machine.openshift.io/v1beta1
          canIPForward: false
          credentialsSecret:
            name: gcp-cloud-credentials
          deletionProtection: false
          disks:
          - autoDelete: true
            boot: true
            image: projects/rhcos-cloud/global/images/rhcos-test-gcp-aarch64
            labels: {}
            sizeGb: 128
            type: pd-ssd
          kind: GCPMachineProviderSpec
          machineType: t2a-standard-4
          metadata: {}
          networkInterfaces:
          - network: test-abcde-network
            subnetwork: test-abcde-worker-subnet
          projectID: shop-prod
          region: europe-west4
          serviceAccounts:
          - email: test-abcde-w@shop-prod.iam.gserviceaccount.com
            scopes:
            - https://www.googleapis.com/auth/cloud-platform
          shieldedInstanceConfig: {}
          tags:
          - test-abcde-worker
          userDataSecret:
            name: worker-user-data
          zone: europe-west4-b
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
        gcp:
        - zone: europe-west4-c
        - zone: europe-west4-a
        platform: GCP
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
            canIPForward: false
            credentialsSecret:
              name: gcp-cloud-credentials
            deletionProtection: false
            disks:
            - autoDelete: true
              boot: true
              image: projects/rhcos-cloud/global/images/rhcos-test-gcp-x86-64
              labels: {}
              sizeGb: 128
              type: pd-ssd
            kind: GCPMachineProviderSpec
            machineType: n2-standard-4
            metadata: {}
            networkInterfaces:
            - network: test-abcde-network
              subnetwork: test-abcde-master-subnet
            projectID: shop-prod
            region: europe-west4
            serviceAccounts:
            - email: test-abcde-m@shop-prod.iam.gserviceaccount.com
              scopes:
              - https://www.googleapis.com/auth/cloud-platform
            shieldedInstanceConfig: {}
            tags:
            - test-abcde-control-plane
            - test-abcde
            userDataSecret:
              name: master-user-data
            zone: ""
