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
  additionalTags:
    Team: payments
  azureEnvironment: AzurePublicCloud
  bastionSpec: {}
  controlPlaneEndpoint:
    host: ""
    port: 0
  identityRef:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: AzureClusterIdentity
    name: test-abcde
  location: eastus
  networkSpec:
    apiServerLB:
      backendPool:
        name: test-abcde-internal
      frontendIPs:
      - name: test-abcde-internal-frontEnd
        privateIP: 10.40.0.4
      name: test-abcde-internal
      type: Internal
    privateDNSZoneName: demo.example.com
    subnets:
    - cidrBlocks:
      - 10.40.0.0/23
      name: masters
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
          source: 10.40.0.0/22
          sourcePorts: "*"
    - cidrBlocks:
      - 10.40.2.0/23
      id: UNKNOWN
      name: workers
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
          source: 10.40.0.0/22
          sourcePorts: "*"
    vnet:
      cidrBlocks:
      - 10.40.0.0/22
      id: /subscriptions/the-subscription/resourceGroups/net-rg/providers/Microsoft.Network/virtualNetworks/shared
      name: shared
      resourceGroup: net-rg
  resourceGroup: own-rg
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
    Team: payments
    kubernetes.io_cluster.test-abcde: owned
  disableExtensionOperations: true
  failureDomain: "2"
  identity: UserAssigned
  image:
    marketplace:
      offer: os
      publisher: Acme
      sku: gen2
      thirdPartyImage: true
      version: latest
  osDisk:
    cachingType: ReadWrite
    diskSizeGB: 1024
    managedDisk:
      securityProfile:
        diskEncryptionSet:
          id: /subscriptions/11111111-1111-1111-1111-111111111111/resourceGroups/keys/providers/Microsoft.Compute/diskEncryptionSets/disks
        securityEncryptionType: DiskWithVMGuestState
      storageAccountType: Premium_LRS
    osType: Linux
  securityProfile:
    securityType: ConfidentialVM
    uefiSettings:
      secureBootEnabled: true
      vTpmEnabled: true
  userAssignedIdentities:
  - providerID: /subscriptions/the-subscription/resourcegroups/own-rg/providers/Microsoft.ManagedIdentity/userAssignedIdentities/test-abcde-identity
  vmSize: Standard_DC8as_v5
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
    Team: payments
    kubernetes.io_cluster.test-abcde: owned
  disableExtensionOperations: true
  failureDomain: "2"
  identity: UserAssigned
  image:
    marketplace:
      offer: os
      publisher: Acme
      sku: gen2
      thirdPartyImage: true
      version: latest
  networkInterfaces:
  - acceleratedNetworking: false
    subnetName: masters
  osDisk:
    cachingType: ReadWrite
    diskSizeGB: 1024
    managedDisk:
      securityProfile:
        diskEncryptionSet:
          id: /subscriptions/11111111-1111-1111-1111-111111111111/resourceGroups/keys/providers/Microsoft.Compute/diskEncryptionSets/disks
        securityEncryptionType: DiskWithVMGuestState
      storageAccountType: Premium_LRS
    osType: Linux
  securityProfile:
    securityType: ConfidentialVM
    uefiSettings:
      secureBootEnabled: true
      vTpmEnabled: true
  userAssignedIdentities:
  - providerID: /subscriptions/the-subscription/resourcegroups/own-rg/providers/Microsoft.ManagedIdentity/userAssignedIdentities/test-abcde-identity
  vmSize: Standard_DC8as_v5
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
      apiVersion: machine.openshift.io/v1beta1
      credentialsSecret:
        name: azure-cloud-credentials
        namespace: openshift-machine-api
      diagnostics: {}
      image:
        offer: os
        publisher: Acme
        resourceID: ""
        sku: gen2
        type: MarketplaceWithPlan
        version: latest
      internalLoadBalancer: test-abcde-internal
      kind: AzureMachineProviderSpec
      location: eastus
      managedIdentity: test-abcde-identity
      metadata: {}
      networkResourceGroup: net-rg
      osDisk:
        diskSettings: {}
        diskSizeGB: 1024
        managedDisk:
          securityProfile:
            diskEncryptionSet:
              id: /subscriptions/11111111-1111-1111-1111-111111111111/resourceGroups/keys/providers/Microsoft.Compute/diskEncryptionSets/disks
            securityEncryptionType: DiskWithVMGuestState
          storageAccountType: Premium_LRS
        osType: Linux
      publicIP: false
      resourceGroup: own-rg
      securityProfile:
        settings:
          confidentialVM:
            uefiSettings:
              secureBoot: Enabled
              virtualizedTrustedPlatformModule: Enabled
          securityType: ConfidentialVM
      subnet: masters
      tags:
        Team: payments
      userDataSecret:
        name: master-user-data
      vmSize: Standard_DC8as_v5
      vnet: shared
      zone: "2"
---
# Source: openshift/99_openshift-cluster-api_worker-machineset-0.yaml
apiVersion: machine.openshift.io/v1beta1
kind: MachineSet
metadata:
  labels:
    machine.openshift.io/cluster-api-cluster: test-abcde
    machine.openshift.io/cluster-api-machine-role: worker
    machine.openshift.io/cluster-api-machine-type: worker
  name: test-abcde-worker-eastus2
  namespace: openshift-machine-api
spec:
  replicas: 3
  selector:
    matchLabels:
      machine.openshift.io/cluster-api-cluster: test-abcde
      machine.openshift.io/cluster-api-machineset: test-abcde-worker-eastus2
  template:
    metadata:
      labels:
        machine.openshift.io/cluster-api-cluster: test-abcde
        machine.openshift.io/cluster-api-machine-role: worker
        machine.openshift.io/cluster-api-machine-type: worker
        machine.openshift.io/cluster-api-machineset: test-abcde-worker-eastus2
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
            offer: os
            publisher: Acme
            resourceID: ""
            sku: gen2
            type: MarketplaceWithPlan
            version: latest
          kind: AzureMachineProviderSpec
          location: eastus
          managedIdentity: test-abcde-identity
          metadata: {}
          networkResourceGroup: net-rg
          osDisk:
            diskSettings: {}
            diskSizeGB: 128
            managedDisk:
              securityProfile:
                diskEncryptionSet:
                  id: /subscriptions/11111111-1111-1111-1111-111111111111/resourceGroups/keys/providers/Microsoft.Compute/diskEncryptionSets/disks
                securityEncryptionType: DiskWithVMGuestState
              storageAccountType: Premium_LRS
            osType: Linux
          publicIP: false
          resourceGroup: own-rg
          securityProfile:
            settings:
              confidentialVM:
                uefiSettings:
                  secureBoot: Enabled
                  virtualizedTrustedPlatformModule: Enabled
              securityType: ConfidentialVM
          subnet: workers
          tags:
            Team: payments
          userDataSecret:
            name: worker-user-data
          vmSize: Standard_DC8as_v5
          vnet: shared
          zone: "2"
