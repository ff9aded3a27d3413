---
# Source: cluster-api/000_capi-namespace.yaml
apiVersion: v1
kind: Namespace
metadata:
  name: openshift-cluster-api-guests
spec: {}
---
# Source: cluster-api/00_azure-namespace.yaml
apiVersion: v1
kind: Namespace
metadata:
  name: capz-system
spec: {}
---
# Source: cluster-api/01_azure-client-secret.yaml
apiVersion: v1
kind: Secret
metadata:
  name: test-abcde-azure-client-secret
  namespace: openshift-cluster-api-guests
stringData:
  clientSecret: made-up
---
# Source: cluster-api/01_azure-cluster-controller-identity-default.yaml
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureClusterIdentity
metadata:
  name: test-abcde
  namespace: openshift-cluster-api-guests
spec:
  allowedNamespaces:
    list: null
    selector: null
  clientID: the-client
  clientSecret:
    name: test-abcde-azure-client-secret
    namespace: openshift-cluster-api-guests
  tenantID: the-tenant
  type: ServicePrincipal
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
    kind: AzureCluster
    name: test-abcde
    namespace: openshift-cluster-api-guests
---
# Source: cluster-api/02_azure-cluster.yaml
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureCluster
metadata:
  name: test-abcde
  namespace: openshift-cluster-api-guests
spec:
  azureEnvironment: AzurePublicCloud
  bastionSpec: {}
  controlPlaneEndpoint:
    host: ""
    port: 0
  identityRef:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: AzureClusterIdentity
    name: test-abcde
  location: westus
  networkSpec:
    apiServerLB:
      backendPool:
        name: test-abcde-internal
      name: test-abcde-internal
      type: Internal
    controlPlaneOutboundLB:
      backendPool: {}
      frontendIPsCount: 1
      name: test-abcde
    privateDNSZoneName: demo.example.com
    subnets:
    - cidrBlocks:
      - 10.0.0.0/17
      name: test-abcde-master-subnet
      natGateway:
        ip:
          name: ""
        name: ""
      role: control-plane
      routeTable:
        name: ""
      securityGroup:
        name: test-abcde-nsg
        securityRules:
        - action: Allow
          description: ""
          destination: "*"
          destinationPorts: "6443"
          direction: Inbound
          name: apiserver_in
          priority: 101
          protocol: Tcp
          source: "*"
          sourcePorts: "*"
    - cidrBlocks:
      - 10.0.128.0/17
      id: UNKNOWN
      name: test-abcde-worker-subnet
      natGateway:
        ip:
          name: ""
        name: ""
      role: node
      routeTable:
        name: ""
      securityGroup:
        name: test-abcde-nsg
        securityRules:
        - action: Allow
          description: ""
          destination: "*"
          destinationPorts: "6443"
          direction: Inbound
          name: apiserver_in
          priority: 101
          protocol: Tcp
          source: "*"
          sourcePorts: "*"
    vnet:
      cidrBlocks:
      - 10.0.0.0/16
      name: ""
  resourceGroup: test-abcde-rg
  subscriptionID: the-subscription
---
# Source: cluster-api/machines/10_inframachine_test-abcde-bootstrap.yaml
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureMachine
metadata:
  labels:
    cluster.x-k8s.io/cluster-name: test-abcde
    cluster.x-k8s.io/control-plane: ""
    install.openshift.io/bootstrap: ""
  name: test-abcde-bootstrap
  namespace: openshift-cluster-api-guests
spec:
  additionalCapabilities:
    ultraSSDEnabled: false
  additionalTags:
    kubernetes.io_cluster.test-abcde: owned
  allocatePublicIP: true
  disableExtensionOperations: true
  identity: UserAssigned
  image:
    id: /subscriptions/the-subscription/resourceGroups/test-abcde-rg/providers/Microsoft.Compute/galleries/gallery_test_abcde/images/test-abcde-gen2
  osDisk:
    cachingType: ReadWrite
    diskSizeGB: 1024
    managedDisk:
      storageAccountType: Premium_LRS
    osType: Linux
  securityProfile: {}
  userAssignedIdentities:
  - providerID: /subscriptions/the-subscription/resourcegroups/test-abcde-rg/providers/Microsoft.ManagedIdentity/userAssignedIdentities/test-abcde-identity
  vmSize: Standard_D8s_v3
---
# Source: cluster-api/machines/10_inframachine_test-abcde-master-0.yaml
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureMachine
metadata:
  labels:
    cluster.x-k8s.io/cluster-name: test-abcde
    cluster.x-k8s.io/control-plane: ""
  name: test-abcde-master-0
  namespace: openshift-cluster-api-guests
spec:
  additionalCapabilities:
    ultraSSDEnabled: false
  additionalTags:
    kubernetes.io_cluster.test-abcde: owned
  disableExtensionOperations: true
  identity: UserAssigned
  image:
    id: /subscriptions/the-subscription/resourceGroups/test-abcde-rg/providers/Microsoft.Compute/galleries/gallery_test_abcde/images/test-abcde-gen2
  networkInterfaces:
  - acceleratedNetworking: true
  osDisk:
    cachingType: ReadWrite
    diskSizeGB: 1024
    managedDisk:
      storageAccountType: Premium_LRS
    osType: Linux
  securityProfile: {}
  userAssignedIdentities:
  - providerID: /subscriptions/the-subscription/resourcegroups/test-abcde-rg/providers/Microsoft.ManagedIdentity/userAssignedIdentities/test-abcde-identity
  vmSize: Standard_D8s_v3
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
    kind: AzureMachine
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
  infrastructureRef:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: AzureMachine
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
      acceleratedNetworking: true
      apiVersion: machine.openshift.io/v1beta1
      credentialsSecret:
        name: azure-cloud-credentials
        namespace: openshift-machine-api
      diagnostics: {}
      image:
        offer: ""
        publisher: ""
        resourceID: /resourceGroups/test-abcde-rg/providers/Microsoft.Compute/galleries/gallery_test_abcde/images/test-abcde-gen2/versions/latest
        sku: ""
        version: ""
      internalLoadBalancer: test-abcde-internal
      kind: AzureMachineProviderSpec
      location: westus
      managedIdentity: test-abcde-identity
      metadata: {}
      networkResourceGroup: test-abcde-rg
      osDisk:
        diskSettings: {}
        diskSizeGB: 1024
        managedDisk:
          securityProfile:
            diskEncryptionSet: {}
          storageAccountType: Premium_LRS
        osType: Linux
      publicIP: false
      publicLoadBalancer: test-abcde
      resourceGroup: test-abcde-rg
      securityProfile:
        settings:
          securityType: ""
      subnet: test-abcde-master-subnet
      userDataSecret:
        name: master-user-data
      vmSize: Standard_D8s_v3
      vnet: test-abcde-vnet
---
# Source: openshift/99_openshift-cluster-api_worker-machineset-0.yaml
apiVersion: machine.openshift.io/v1beta1
kind: MachineSet
metadata:
  labels:
    machine.openshift.io/cluster-api-cluster: test-abcde
    machine.openshift.io/cluster-api-machine-role: worker
    machine.openshift.io/cluster-api-machine-type: worker
  name: test-abcde-worker-westus
  namespace: openshift-machine-api
spec:
  replicas: 0
  selector:
    matchLabels:
      machine.openshift.io/cluster-api-cluster: test-abcde
      machine.openshift.io/cluster-api-machineset: test-abcde-worker-westus
  template:
    metadata:
      labels:
        machine.openshift.io/cluster-api-cluster: test-abcde
        machine.openshift.io/cluster-api-machine-role: worker
        machine.openshift.io/cluster-api-machine-type: worker
        machine.openshift.io/cluster-api-machineset: test-abcde-worker-westus
    spec:
      lifecycleHooks: {}
      metadata: {}
      providerSpec:
        value:
          apiVersion: machine.openshift.io/v1beta1
          credentialsSecret:
            name: azure-cloud-credentials
            namespace: openshift-machine-api
          diagnostics: {}
          image:
            offer: ""
            publisher: ""
            resourceID: /resourceGroups/test-abcde-rg/providers/Microsoft.Compute/galleries/gallery_test_abcde/images/test-abcde/versions/latest
            sku: ""
            version: ""
          kind: AzureMachineProviderSpec
          location: westus
          managedIdentity: test-abcde-identity
          metadata: {}
          networkResourceGroup: test-abcde-rg
          osDisk:
            diskSettings: {}
            diskSizeGB: 128
            managedDisk:
              securityProfile:
                diskEncryptionSet: {}
              storageAccountType: Premium_LRS
            osType: Linux
          publicIP: false
          publicLoadBalancer: test-abcde
          resourceGroup: test-abcde-rg
          securityProfile:
            settings:
              securityType: ""
          subnet: test-abcde-worker-subnet
          userDataSecret:
            name: worker-user-data
          vmSize: Standard_D4s_v3
          vnet: test-abcde-vnet
