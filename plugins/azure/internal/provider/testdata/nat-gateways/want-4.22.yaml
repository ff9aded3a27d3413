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
  location: swedencentral
  networkSpec:
    apiServerLB:
      backendPool:
        name: test-abcde-internal
      frontendIPs:
      - name: test-abcde-internal-frontEnd
        privateIP: 10.8.0.4
      name: test-abcde-internal
      type: Internal
    controlPlaneOutboundLB:
      backendPool:
        name: test-abcde-outbound-lb-outboundBackendPool
      frontendIPsCount: 1
      name: test-abcde
    privateDNSZone: System
    privateDNSZoneName: zonal.example.com
    subnets:
    - cidrBlocks:
      - 10.9.0.0/23
      name: test-abcde-worker-subnet
      natGateway:
        ip:
          name: ""
        name: test-abcde-natgw-0
        zones:
        - "1"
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
          priority: 100
          protocol: Tcp
          source: "*"
          sourcePorts: "*"
        - action: Allow
          description: ""
          destination: "*"
          destinationPorts: "22"
          direction: Inbound
          name: ssh_in
          priority: 220
          protocol: Tcp
          source: "*"
          sourcePorts: "*"
    - cidrBlocks:
      - 10.9.2.0/23
      name: test-abcde-worker-subnet-2
      natGateway:
        ip:
          name: ""
        name: test-abcde-natgw-1
        zones:
        - "3"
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
          priority: 100
          protocol: Tcp
          source: "*"
          sourcePorts: "*"
        - action: Allow
          description: ""
          destination: "*"
          destinationPorts: "22"
          direction: Inbound
          name: ssh_in
          priority: 220
          protocol: Tcp
          source: "*"
          sourcePorts: "*"
    - cidrBlocks:
      - 10.8.0.0/24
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
          priority: 100
          protocol: Tcp
          source: "*"
          sourcePorts: "*"
        - action: Allow
          description: ""
          destination: "*"
          destinationPorts: "22"
          direction: Inbound
          name: ssh_in
          priority: 220
          protocol: Tcp
          source: "*"
          sourcePorts: "*"
    vnet:
      cidrBlocks:
      - 10.8.0.0/24
      - 10.9.0.0/22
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
    machineconfiguration.openshift.io/osstream: rhel-9
  name: test-abcde-bootstrap
  namespace: openshift-cluster-api-guests
spec:
  additionalCapabilities:
    ultraSSDEnabled: false
  additionalTags:
    kubernetes.io_cluster.test-abcde: owned
  allocatePublicIP: true
  diagnostics:
    boot:
      storageAccountType: Managed
  disableExtensionOperations: true
  failureDomain: "2"
  identity: UserAssigned
  image:
    marketplace:
      offer: coreos
      publisher: acme
      sku: second
      thirdPartyImage: false
      version: "9.8.1"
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
    machineconfiguration.openshift.io/osstream: rhel-9
  name: test-abcde-master-0
  namespace: openshift-cluster-api-guests
spec:
  additionalCapabilities:
    ultraSSDEnabled: false
  additionalTags:
    kubernetes.io_cluster.test-abcde: owned
  dataDisks:
  - cachingType: ReadOnly
    diskSizeGB: 48
    lun: 2
    nameSuffix: state
  diagnostics:
    boot:
      storageAccountType: Managed
  disableExtensionOperations: true
  failureDomain: "2"
  identity: UserAssigned
  image:
    marketplace:
      offer: coreos
      publisher: acme
      sku: second
      thirdPartyImage: false
      version: "9.8.1"
  networkInterfaces:
  - acceleratedNetworking: true
    subnetName: test-abcde-master-subnet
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
    machineconfiguration.openshift.io/osstream: rhel-9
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
    machineconfiguration.openshift.io/osstream: rhel-9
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
    machineconfiguration.openshift.io/osstream: rhel-9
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
      dataDisks:
      - cachingType: ReadOnly
        deletionPolicy: Delete
        diskSizeGB: 48
        lun: 2
        managedDisk:
          storageAccountType: ""
        nameSuffix: state
      diagnostics:
        boot:
          storageAccountType: AzureManaged
      image:
        offer: coreos
        publisher: acme
        resourceID: ""
        sku: second
        type: MarketplaceNoPlan
        version: "9.8.1"
      internalLoadBalancer: test-abcde-internal
      kind: AzureMachineProviderSpec
      location: swedencentral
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
    machineconfiguration.openshift.io/osstream: rhel-9
  name: test-abcde-worker-swedencentral1
  namespace: openshift-machine-api
spec:
  replicas: 2
  selector:
    matchLabels:
      machine.openshift.io/cluster-api-cluster: test-abcde
      machine.openshift.io/cluster-api-machineset: test-abcde-worker-swedencentral1
  template:
    metadata:
      labels:
        machine.openshift.io/cluster-api-cluster: test-abcde
        machine.openshift.io/cluster-api-machine-role: worker
        machine.openshift.io/cluster-api-machine-type: worker
        machine.openshift.io/cluster-api-machineset: test-abcde-worker-swedencentral1
        machineconfiguration.openshift.io/osstream: rhel-9
    spec:
      lifecycleHooks: {}
      metadata: {}
      providerSpec:
        value:
          apiVersion: machine.openshift.io/v1beta1
          credentialsSecret:
            name: azure-cloud-credentials
            namespace: openshift-machine-api
          diagnostics:
            boot:
              customerManaged:
                storageAccountURI: https://consoles.blob.core.windows.net
              storageAccountType: CustomerManaged
          image:
            offer: coreos
            publisher: acme
            resourceID: ""
            sku: first
            type: MarketplaceNoPlan
            version: "9.8.1"
          kind: AzureMachineProviderSpec
          location: swedencentral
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
          zone: "1"
---
# Source: openshift/99_openshift-cluster-api_worker-machineset-1.yaml
apiVersion: machine.openshift.io/v1beta1
kind: MachineSet
metadata:
  labels:
    machine.openshift.io/cluster-api-cluster: test-abcde
    machine.openshift.io/cluster-api-machine-role: worker
    machine.openshift.io/cluster-api-machine-type: worker
    machineconfiguration.openshift.io/osstream: rhel-9
  name: test-abcde-worker-swedencentral3
  namespace: openshift-machine-api
spec:
  replicas: 1
  selector:
    matchLabels:
      machine.openshift.io/cluster-api-cluster: test-abcde
      machine.openshift.io/cluster-api-machineset: test-abcde-worker-swedencentral3
  template:
    metadata:
      labels:
        machine.openshift.io/cluster-api-cluster: test-abcde
        machine.openshift.io/cluster-api-machine-role: worker
        machine.openshift.io/cluster-api-machine-type: worker
        machine.openshift.io/cluster-api-machineset: test-abcde-worker-swedencentral3
        machineconfiguration.openshift.io/osstream: rhel-9
    spec:
      lifecycleHooks: {}
      metadata: {}
      providerSpec:
        value:
          apiVersion: machine.openshift.io/v1beta1
          credentialsSecret:
            name: azure-cloud-credentials
            namespace: openshift-machine-api
          diagnostics:
            boot:
              customerManaged:
                storageAccountURI: https://consoles.blob.core.windows.net
              storageAccountType: CustomerManaged
          image:
            offer: coreos
            publisher: acme
            resourceID: ""
            sku: first
            type: MarketplaceNoPlan
            version: "9.8.1"
          kind: AzureMachineProviderSpec
          location: swedencentral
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
          subnet: test-abcde-worker-subnet-2
          userDataSecret:
            name: worker-user-data
          vmSize: Standard_D4s_v3
          vnet: test-abcde-vnet
          zone: "3"
