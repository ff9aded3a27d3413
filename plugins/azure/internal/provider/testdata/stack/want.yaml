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
      availabilitySet: test-abcde-cluster
      credentialsSecret:
        name: azure-cloud-credentials
        namespace: openshift-machine-api
      diagnostics: {}
      image:
        offer: ""
        publisher: ""
        resourceID: /resourceGroups/test-abcde-rg/providers/Microsoft.Compute/images/test-abcde
        sku: ""
        version: ""
      internalLoadBalancer: test-abcde-internal
      kind: AzureMachineProviderSpec
      location: local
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
      subnet: test-abcde-master-subnet
      userDataSecret:
        name: master-user-data
      vmSize: Standard_DS4_v2
      vnet: test-abcde-vnet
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
      availabilitySet: test-abcde-cluster
      credentialsSecret:
        name: azure-cloud-credentials
        namespace: openshift-machine-api
      diagnostics: {}
      image:
        offer: ""
        publisher: ""
        resourceID: /resourceGroups/test-abcde-rg/providers/Microsoft.Compute/images/test-abcde
        sku: ""
        version: ""
      internalLoadBalancer: test-abcde-internal
      kind: AzureMachineProviderSpec
      location: local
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
      subnet: test-abcde-master-subnet
      userDataSecret:
        name: master-user-data
      vmSize: Standard_DS4_v2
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
  name: test-abcde-worker-local
  namespace: openshift-machine-api
spec:
  replicas: 3
  selector:
    matchLabels:
      machine.openshift.io/cluster-api-cluster: test-abcde
      machine.openshift.io/cluster-api-machineset: test-abcde-worker-local
  template:
    metadata:
      labels:
        machine.openshift.io/cluster-api-cluster: test-abcde
        machine.openshift.io/cluster-api-machine-role: worker
        machine.openshift.io/cluster-api-machine-type: worker
        machine.openshift.io/cluster-api-machineset: test-abcde-worker-local
    spec:
      lifecycleHooks: {}
      metadata: {}
      providerSpec:
        value:
          apiVersion: machine.openshift.io/v1beta1
          availabilitySet: test-abcde-cluster
          credentialsSecret:
            name: azure-cloud-credentials
            namespace: openshift-machine-api
          diagnostics: {}
          image:
            offer: ""
            publisher: ""
            resourceID: /resourceGroups/test-abcde-rg/providers/Microsoft.Compute/images/test-abcde
            sku: ""
            version: ""
          kind: AzureMachineProviderSpec
          location: local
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
          vmSize: Standard_DS3_v2
          vnet: test-abcde-vnet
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
            availabilitySet: test-abcde-cluster
            credentialsSecret:
              name: azure-cloud-credentials
              namespace: openshift-machine-api
            diagnostics: {}
            image:
              offer: ""
              publisher: ""
              resourceID: /resourceGroups/test-abcde-rg/providers/Microsoft.Compute/images/test-abcde
              sku: ""
              version: ""
            internalLoadBalancer: test-abcde-internal
            kind: AzureMachineProviderSpec
            location: local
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
            subnet: test-abcde-master-subnet
            userDataSecret:
              name: master-user-data
            vmSize: Standard_DS4_v2
            vnet: test-abcde-vnet
