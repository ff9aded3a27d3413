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
    team: shop
  controlPlaneEndpoint:
    host: ""
    port: 6443
  failureDomains:
  - europe-west4-b
  loadBalancer:
    apiServerInstanceGroupTagOverride: master
    loadBalancerType: Internal
  network:
    autoCreateSubnetworks: false
    firewall:
      defaultRulesManagement: Unmanaged
    hostProject: shop-network
    name: backbone
    subnets:
    - cidrBlock: 10.20.0.0/24
      description: Created By OpenShift Installer
      name: masters
      region: europe-west4
    - cidrBlock: 10.20.16.0/20
      description: Created By OpenShift Installer
      name: nodes
      region: europe-west4
  project: shop-prod
  region: europe-west4
  resourceManagerTags:
  - key: stage
    parentID: "1234"
    value: prod
  serviceEndpoints:
    compute: https://compute-psc.p.googleapis.com/compute/v1/
    container: https://container-psc.p.googleapis.com/container/v1/
    iam: https://iam-psc.p.googleapis.com/
    resourceManager: https://cloudresourcemanager-psc.p.googleapis.com/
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
    team: shop
  confidentialCompute: AMDEncryptedVirtualizationNestedPaging
  image: projects/shop-images/global/images/hardened
  instanceType: n2d-standard-8
  ipForwarding: Disabled
  onHostMaintenance: Terminate
  publicIP: false
  resourceManagerTags:
  - key: stage
    parentID: "1234"
    value: prod
  rootDeviceSize: 128
  rootDeviceType: pd-balanced
  rootDiskEncryptionKey:
    keyType: Managed
    kmsKeyServiceAccount: keys@shop-prod.iam.gserviceaccount.com
    managedKey:
      kmsKeyName: projects/shop-prod/locations/europe-west4/keyRings/shop/cryptoKeys/disks
  serviceAccounts:
    email: nodes@shop-prod.iam.gserviceaccount.com
    scopes:
    - https://www.googleapis.com/auth/cloud-platform
  shieldedInstanceConfig:
    secureBoot: Enabled
  subnet: masters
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
    team: shop
  confidentialCompute: AMDEncryptedVirtualizationNestedPaging
  image: projects/shop-images/global/images/hardened
  instanceType: n2d-standard-8
  ipForwarding: Disabled
  onHostMaintenance: Terminate
  resourceManagerTags:
  - key: stage
    parentID: "1234"
    value: prod
  rootDeviceSize: 128
  rootDeviceType: pd-balanced
  rootDiskEncryptionKey:
    keyType: Managed
    kmsKeyServiceAccount: keys@shop-prod.iam.gserviceaccount.com
    managedKey:
      kmsKeyName: projects/shop-prod/locations/europe-west4/keyRings/shop/cryptoKeys/disks
  serviceAccounts:
    email: nodes@shop-prod.iam.gserviceaccount.com
    scopes:
    - https://www.googleapis.com/auth/cloud-platform
  shieldedInstanceConfig:
    secureBoot: Enabled
  subnet: masters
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
  failureDomain: europe-west4-b
  infrastructureRef:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: GCPMachine
    name: test-abcde-master-0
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
      confidentialCompute: AMDEncryptedVirtualizationNestedPaging
      credentialsSecret:
        name: gcp-cloud-credentials
      deletionProtection: false
      disks:
      - autoDelete: true
        boot: true
        encryptionKey:
          kmsKey:
            keyRing: shop
            location: europe-west4
            name: disks
            projectID: shop-prod
          kmsKeyServiceAccount: keys@shop-prod.iam.gserviceaccount.com
        image: projects/shop-images/global/images/hardened
        labels:
          team: shop
        sizeGb: 128
        type: pd-balanced
      kind: GCPMachineProviderSpec
      labels:
        team: shop
      machineType: n2d-standard-8
      metadata: {}
      networkInterfaces:
      - network: backbone
        projectID: shop-network
        subnetwork: masters
      onHostMaintenance: Terminate
      projectID: shop-prod
      region: europe-west4
      resourceManagerTags:
      - key: stage
        parentID: "1234"
        value: prod
      serviceAccounts:
      - email: nodes@shop-prod.iam.gserviceaccount.com
        scopes:
        - https://www.googleapis.com/auth/cloud-platform
      shieldedInstanceConfig:
        secureBoot: Enabled
      tags:
      - test-abcde-control-plane
      - test-abcde
      userDataSecret:
        name: master-user-data
      zone: europe-west4-b
---
# Source: openshift/99_openshift-cluster-api_worker-machineset-0.yaml
apiVersion: machine.openshift.io/v1beta1
kind: MachineSet
metadata:
  labels:
    machine.openshift.io/cluster-api-cluster: test-abcde
  name: test-abcde-worker-b
  namespace: openshift-machine-api
spec:
  replicas: 3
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
          confidentialCompute: AMDEncryptedVirtualizationNestedPaging
          credentialsSecret:
            name: gcp-cloud-credentials
          deletionProtection: false
          disks:
          - autoDelete: true
            boot: true
            encryptionKey:
              kmsKey:
                keyRing: shop
                location: europe-west4
                name: disks
                projectID: shop-prod
              kmsKeyServiceAccount: keys@shop-prod.iam.gserviceaccount.com
            image: projects/shop-images/global/images/hardened
            labels:
              team: shop
            sizeGb: 200
            type: pd-balanced
          kind: GCPMachineProviderSpec
          labels:
            team: shop
          machineType: n2d-standard-8
          metadata: {}
          networkInterfaces:
          - network: backbone
            projectID: shop-network
            subnetwork: nodes
          onHostMaintenance: Terminate
          projectID: shop-prod
          region: europe-west4
          resourceManagerTags:
          - key: stage
            parentID: "1234"
            value: prod
          serviceAccounts:
          - email: nodes@shop-prod.iam.gserviceaccount.com
            scopes:
            - https://www.googleapis.com/auth/cloud-platform
          shieldedInstanceConfig:
            secureBoot: Enabled
          tags:
          - web
          - test-abcde-worker
          userDataSecret:
            name: worker-user-data
          zone: europe-west4-b
