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
    kind: OpenStackCluster
    name: test-abcde
    namespace: openshift-cluster-api-guests
---
# Source: cluster-api/02_infra-cluster.yaml
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackCluster
metadata:
  labels:
    cluster.x-k8s.io/cluster-name: test-abcde
  name: test-abcde
  namespace: openshift-cluster-api-guests
spec:
  apiServerFixedIP: 192.0.2.10
  disableAPIServerFloatingIP: true
  disableExternalNetwork: true
  identityRef:
    cloudName: openstack
    name: test-abcde-cloud-config
  subnets:
  - filter:
      name: four
  - id: "66666666-6666-4666-8666-666666666666"
  tags:
  - openshiftClusterID=test-abcde
---
# Source: cluster-api/02_openstack-cloud-config.yaml
apiVersion: v1
data:
  clouds.yaml: Y2xvdWRzOgogIG9wZW5zdGFjazoKICAgIGF1dGg6CiAgICAgIGF1dGhfdXJsOiAiaHR0cHM6Ly9rZXlzdG9uZS5leGFtcGxlLmNvbS92MyIKICAgICAgcGFzc3dvcmQ6ICJtYWRlLXVwIgogICAgICB1c2VybmFtZTogImJ1aWxkZXIiCiAgICB2ZXJpZnk6IHRydWUK
kind: Secret
metadata:
  name: test-abcde-cloud-config
  namespace: openshift-cluster-api-guests
---
# Source: cluster-api/machines/10_inframachine_test-abcde-bootstrap.yaml
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackMachine
metadata:
  labels:
    cluster.x-k8s.io/control-plane: ""
    install.openshift.io/bootstrap: ""
  name: test-abcde-bootstrap
  namespace: openshift-cluster-api-guests
spec:
  flavor: m1.xlarge
  identityRef:
    cloudName: openstack
    name: test-abcde-cloud-config
  image:
    filter:
      name: gold
  ports:
  - allowedAddressPairs:
    - ipAddress: 192.0.2.10
    - ipAddress: "2001:db8::10"
    - ipAddress: 192.0.2.7
    fixedIPs:
    - subnet:
        filter:
          name: four
    - subnet:
        id: "66666666-6666-4666-8666-666666666666"
  - network:
      id: aaaaaaaa-aaaa-4aaa-8aaa-aaaaaaaaaaaa
  rootVolume:
    availabilityZone:
      from: Name
      name: disk-a
    sizeGiB: 100
    type: ssd
  securityGroups:
  - filter:
      name: test-abcde-master
  - id: bbbbbbbb-bbbb-4bbb-8bbb-bbbbbbbbbbbb
  serverMetadata:
  - key: Name
    value: test-abcde-bootstrap
  - key: openshiftClusterID
    value: test-abcde
  tags:
  - openshiftClusterID=test-abcde
---
# Source: cluster-api/machines/10_inframachine_test-abcde-master-0.yaml
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackMachine
metadata:
  labels:
    cluster.x-k8s.io/control-plane: ""
  name: test-abcde-master-0
  namespace: openshift-cluster-api-guests
spec:
  flavor: m1.xlarge
  identityRef:
    cloudName: openstack
    name: test-abcde-cloud-config
  image:
    filter:
      name: gold
  ports:
  - allowedAddressPairs:
    - ipAddress: 192.0.2.10
    - ipAddress: "2001:db8::10"
    - ipAddress: 192.0.2.7
    fixedIPs:
    - subnet:
        filter:
          name: four
    - subnet:
        id: "66666666-6666-4666-8666-666666666666"
  - network:
      id: aaaaaaaa-aaaa-4aaa-8aaa-aaaaaaaaaaaa
  rootVolume:
    availabilityZone:
      from: Name
      name: disk-a
    sizeGiB: 100
    type: ssd
  securityGroups:
  - filter:
      name: test-abcde-master
  - id: bbbbbbbb-bbbb-4bbb-8bbb-bbbbbbbbbbbb
  serverGroup:
    filter:
      name: test-abcde-master
  serverMetadata:
  - key: Name
    value: test-abcde-master
  - key: openshiftClusterID
    value: test-abcde
  tags:
  - openshiftClusterID=test-abcde
---
# Source: cluster-api/machines/10_inframachine_test-abcde-master-1.yaml
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: OpenStackMachine
metadata:
  labels:
    cluster.x-k8s.io/control-plane: ""
  name: test-abcde-master-1
  namespace: openshift-cluster-api-guests
spec:
  flavor: m1.xlarge
  identityRef:
    cloudName: openstack
    name: test-abcde-cloud-config
  image:
    filter:
      name: gold
  ports:
  - allowedAddressPairs:
    - ipAddress: 192.0.2.10
    - ipAddress: "2001:db8::10"
    - ipAddress: 192.0.2.7
    fixedIPs:
    - subnet:
        filter:
          name: four
    - subnet:
        id: "66666666-6666-4666-8666-666666666666"
  - network:
      id: aaaaaaaa-aaaa-4aaa-8aaa-aaaaaaaaaaaa
  rootVolume:
    availabilityZone:
      from: Name
      name: disk-b
    sizeGiB: 100
    type: ssd
  securityGroups:
  - filter:
      name: test-abcde-master
  - id: bbbbbbbb-bbbb-4bbb-8bbb-bbbbbbbbbbbb
  serverGroup:
    filter:
      name: test-abcde-master
  serverMetadata:
  - key: Name
    value: test-abcde-master
  - key: openshiftClusterID
    value: test-abcde
  tags:
  - openshiftClusterID=test-abcde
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
  failureDomain: A
  infrastructureRef:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: OpenStackMachine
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
  failureDomain: A
  infrastructureRef:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: OpenStackMachine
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
  failureDomain: B
  infrastructureRef:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: OpenStackMachine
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
      apiVersion: machine.openshift.io/v1alpha1
      availabilityZone: A
      cloudName: openstack
      cloudsSecret:
        name: openstack-cloud-credentials
        namespace: openshift-machine-api
      flavor: m1.xlarge
      image: ""
      kind: OpenstackProviderSpec
      metadata: {}
      networks:
      - filter:
          id: cccccccc-cccc-4ccc-8ccc-cccccccccccc
        subnets:
        - filter:
            name: four
        - filter:
            id: "66666666-6666-4666-8666-666666666666"
            name: six
      - filter: {}
        noAllowedAddressPairs: true
        uuid: aaaaaaaa-aaaa-4aaa-8aaa-aaaaaaaaaaaa
      rootVolume:
        availabilityZone: disk-a
        diskSize: 100
        sourceUUID: gold
        volumeType: ssd
      securityGroups:
      - filter: {}
        name: test-abcde-master
      - filter: {}
        uuid: bbbbbbbb-bbbb-4bbb-8bbb-bbbbbbbbbbbb
      serverGroupName: test-abcde-master
      serverMetadata:
        Name: test-abcde-master
        openshiftClusterID: test-abcde
      tags:
      - openshiftClusterID=test-abcde
      userDataSecret:
        name: master-user-data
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
      apiVersion: machine.openshift.io/v1alpha1
      availabilityZone: B
      cloudName: openstack
      cloudsSecret:
        name: openstack-cloud-credentials
        namespace: openshift-machine-api
      flavor: m1.xlarge
      image: ""
      kind: OpenstackProviderSpec
      metadata: {}
      networks:
      - filter:
          id: cccccccc-cccc-4ccc-8ccc-cccccccccccc
        subnets:
        - filter:
            name: four
        - filter:
            id: "66666666-6666-4666-8666-666666666666"
            name: six
      - filter: {}
        noAllowedAddressPairs: true
        uuid: aaaaaaaa-aaaa-4aaa-8aaa-aaaaaaaaaaaa
      rootVolume:
        availabilityZone: disk-b
        diskSize: 100
        sourceUUID: gold
        volumeType: ssd
      securityGroups:
      - filter: {}
        name: test-abcde-master
      - filter: {}
        uuid: bbbbbbbb-bbbb-4bbb-8bbb-bbbbbbbbbbbb
      serverGroupName: test-abcde-master
      serverMetadata:
        Name: test-abcde-master
        openshiftClusterID: test-abcde
      tags:
      - openshiftClusterID=test-abcde
      userDataSecret:
        name: master-user-data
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
  replicas: 2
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
          apiVersion: machine.openshift.io/v1alpha1
          availabilityZone: A
          cloudName: openstack
          cloudsSecret:
            name: openstack-cloud-credentials
            namespace: openshift-machine-api
          flavor: m1.xlarge
          image: ""
          kind: OpenstackProviderSpec
          metadata: {}
          networks:
          - filter:
              id: cccccccc-cccc-4ccc-8ccc-cccccccccccc
            subnets:
            - filter:
                name: four
            - filter:
                id: "66666666-6666-4666-8666-666666666666"
                name: six
          rootVolume:
            availabilityZone: disk-a
            diskSize: 100
            sourceUUID: gold
            volumeType: ssd
          securityGroups:
          - filter: {}
            name: test-abcde-worker
          - filter: {}
            uuid: bbbbbbbb-bbbb-4bbb-8bbb-bbbbbbbbbbbb
          serverGroupName: test-abcde-worker-A
          serverMetadata:
            Name: test-abcde-worker
            openshiftClusterID: test-abcde
          tags:
          - openshiftClusterID=test-abcde
          userDataSecret:
            name: worker-user-data
---
# Source: openshift/99_openshift-cluster-api_worker-machineset-1.yaml
apiVersion: machine.openshift.io/v1beta1
kind: MachineSet
metadata:
  labels:
    machine.openshift.io/cluster-api-cluster: test-abcde
    machine.openshift.io/cluster-api-machine-role: worker
    machine.openshift.io/cluster-api-machine-type: worker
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
    spec:
      lifecycleHooks: {}
      metadata: {}
      providerSpec:
        value:
          apiVersion: machine.openshift.io/v1alpha1
          availabilityZone: B
          cloudName: openstack
          cloudsSecret:
            name: openstack-cloud-credentials
            namespace: openshift-machine-api
          flavor: m1.xlarge
          image: ""
          kind: OpenstackProviderSpec
          metadata: {}
          networks:
          - filter:
              id: cccccccc-cccc-4ccc-8ccc-cccccccccccc
            subnets:
            - filter:
                name: four
            - filter:
                id: "66666666-6666-4666-8666-666666666666"
                name: six
          rootVolume:
            availabilityZone: disk-b
            diskSize: 100
            sourceUUID: gold
            volumeType: ssd
          securityGroups:
          - filter: {}
            name: test-abcde-worker
          - filter: {}
            uuid: bbbbbbbb-bbbb-4bbb-8bbb-bbbbbbbbbbbb
          serverGroupName: test-abcde-worker-B
          serverMetadata:
            Name: test-abcde-worker
            openshiftClusterID: test-abcde
          tags:
          - openshiftClusterID=test-abcde
          userDataSecret:
            name: worker-user-data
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
        openstack:
        - availabilityZone: A
          rootVolume:
            availabilityZone: disk-a
            volumeType: ssd
        - availabilityZone: B
          rootVolume:
            availabilityZone: disk-b
            volumeType: ssd
        platform: OpenStack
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
            apiVersion: machine.openshift.io/v1alpha1
            cloudName: openstack
            cloudsSecret:
              name: openstack-cloud-credentials
              namespace: openshift-machine-api
            flavor: m1.xlarge
            image: ""
            kind: OpenstackProviderSpec
            metadata: {}
            networks:
            - filter:
                id: cccccccc-cccc-4ccc-8ccc-cccccccccccc
              subnets:
              - filter:
                  name: four
              - filter:
                  id: "66666666-6666-4666-8666-666666666666"
                  name: six
            - filter: {}
              noAllowedAddressPairs: true
              uuid: aaaaaaaa-aaaa-4aaa-8aaa-aaaaaaaaaaaa
            rootVolume:
              diskSize: 100
              sourceUUID: gold
            securityGroups:
            - filter: {}
              name: test-abcde-master
            - filter: {}
              uuid: bbbbbbbb-bbbb-4bbb-8bbb-bbbbbbbbbbbb
            serverGroupName: test-abcde-master
            serverMetadata:
              Name: test-abcde-master
              openshiftClusterID: test-abcde
            tags:
            - openshiftClusterID=test-abcde
            userDataSecret:
              name: master-user-data
