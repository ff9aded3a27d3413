---
# Source: cluster-api/000_capi-namespace.yaml
apiVersion: v1
kind: Namespace
metadata:
  name: openshift-cluster-api-guests
spec: {}
---
# Source: cluster-api/01_aws-cluster-controller-identity-default.yaml
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSClusterControllerIdentity
metadata:
  name: default
  namespace: openshift-cluster-api-guests
spec:
  allowedNamespaces:
    list: null
    selector: {}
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
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSCluster
    name: test-abcde
    namespace: openshift-cluster-api-guests
---
# Source: cluster-api/02_infra-cluster.yaml
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSCluster
metadata:
  name: test-abcde
  namespace: openshift-cluster-api-guests
spec:
  additionalTags:
    kubernetes.io/cluster/test-abcde: owned
  bastion:
    enabled: false
  controlPlaneEndpoint:
    host: ""
    port: 0
  controlPlaneLoadBalancer:
    additionalListeners:
    - healthCheck:
        intervalSeconds: 10
        path: /healthz
        port: "22623"
        protocol: HTTPS
        thresholdCount: 2
        timeoutSeconds: 10
        unhealthyThresholdCount: 2
      port: 22623
      protocol: TCP
      targetGroupIPType: ipv4
    crossZoneLoadBalancing: true
    healthCheck:
      intervalSeconds: 10
      thresholdCount: 2
      timeoutSeconds: 10
      unhealthyThresholdCount: 2
    healthCheckProtocol: HTTPS
    ingressRules:
    - description: Machine Config Server internal traffic from cluster
      fromPort: 22623
      protocol: tcp
      sourceSecurityGroupRoles:
      - node
      - controlplane
      toPort: 22623
    loadBalancerType: nlb
    name: test-abcde-int
    scheme: internal
    targetGroupIPType: ipv4
  network:
    additionalControlPlaneIngressRules:
    - description: MCS traffic from cluster network
      fromPort: 22623
      protocol: tcp
      sourceSecurityGroupRoles:
      - node
      - controlplane
      - apiserver-lb
      toPort: 22623
    - description: controller-manager
      fromPort: 10257
      protocol: tcp
      sourceSecurityGroupRoles:
      - controlplane
      - node
      toPort: 10257
    - description: kube-scheduler
      fromPort: 10259
      protocol: tcp
      sourceSecurityGroupRoles:
      - controlplane
      - node
      toPort: 10259
    - description: Bootstrap Konnectivity
      fromPort: 8091
      protocol: tcp
      sourceSecurityGroupRoles:
      - controlplane
      - node
      toPort: 8091
    - cidrBlocks:
      - 0.0.0.0/0
      description: Bootstrap SSH Access
      fromPort: 22
      protocol: tcp
      toPort: 22
    cni:
      cniIngressRules:
      - description: ICMP
        fromPort: -1
        protocol: icmp
        toPort: -1
      - description: Port 22 (TCP)
        fromPort: 22
        protocol: tcp
        toPort: 22
      - description: Port 4789 (UDP) for VXLAN
        fromPort: 4789
        protocol: udp
        toPort: 4789
      - description: Port 6081 (UDP) for geneve
        fromPort: 6081
        protocol: udp
        toPort: 6081
      - description: Port 500 (UDP) for IKE
        fromPort: 500
        protocol: udp
        toPort: 500
      - description: Port 4500 (UDP) for IKE NAT
        fromPort: 4500
        protocol: udp
        toPort: 4500
      - description: ESP
        fromPort: -1
        protocol: "50"
        toPort: -1
      - description: Port 9000-9999 for node ports (TCP)
        fromPort: 9000
        protocol: tcp
        toPort: 9999
      - description: Port 9000-9999 for node ports (UDP)
        fromPort: 9000
        protocol: udp
        toPort: 9999
      - description: Service node ports (TCP)
        fromPort: 30000
        protocol: tcp
        toPort: 32767
      - description: Service node ports (UDP)
        fromPort: 30000
        protocol: udp
        toPort: 32767
    nodePortIngressRuleCidrBlocks:
    - 10.0.0.0/16
    subnets:
    - availabilityZone: us-west-2b
      cidrBlock: 10.0.0.0/18
      id: test-abcde-subnet-private-us-west-2b
      isPublic: false
    - availabilityZone: us-west-2b
      cidrBlock: 10.0.64.0/18
      id: test-abcde-subnet-public-us-west-2b
      isPublic: true
    - availabilityZone: us-west-2-lax-1a
      cidrBlock: 10.0.128.0/20
      id: test-abcde-subnet-private-us-west-2-lax-1a
      isPublic: false
    - availabilityZone: us-west-2-lax-1a
      cidrBlock: 10.0.144.0/20
      id: test-abcde-subnet-public-us-west-2-lax-1a
      isPublic: true
    vpc:
      cidrBlock: 10.0.0.0/16
  region: us-west-2
  s3Bucket:
    bestEffortDeleteObjects: false
    name: openshift-bootstrap-data-test-abcde
    presignedURLDuration: "1h0m0s"
  secondaryControlPlaneLoadBalancer:
    crossZoneLoadBalancing: true
    healthCheck:
      intervalSeconds: 10
      thresholdCount: 2
      timeoutSeconds: 10
      unhealthyThresholdCount: 2
    healthCheckProtocol: HTTPS
    ingressRules:
    - cidrBlocks:
      - 0.0.0.0/0
      description: Kubernetes API Server traffic for public access
      fromPort: 6443
      protocol: tcp
      toPort: 6443
    loadBalancerType: nlb
    name: test-abcde-ext
    scheme: internet-facing
    targetGroupIPType: ipv4
---
# Source: cluster-api/machines/10_inframachine_test-abcde-bootstrap.yaml
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachine
metadata:
  labels:
    cluster.x-k8s.io/control-plane: ""
    install.openshift.io/bootstrap: ""
    machineconfiguration.openshift.io/osstream: rhel-10
  name: test-abcde-bootstrap
  namespace: openshift-cluster-api-guests
spec:
  additionalTags:
    kubernetes.io/cluster/test-abcde: owned
  ami:
    id: ami-0a1b2c3d4e5f60718
  cloudInit: {}
  iamInstanceProfile: test-abcde-master-profile
  ignition:
    storageType: ClusterObjectStore
    version: "3.2"
  instanceMetadataOptions:
    httpEndpoint: enabled
    httpTokens: optional
  instanceType: m6i.2xlarge
  publicIP: true
  rootVolume:
    encrypted: true
    size: 120
    type: gp3
  sshKeyName: ""
  subnet:
    filters:
    - name: tag:Name
      values:
      - test-abcde-subnet-public-us-west-2b
---
# Source: cluster-api/machines/10_inframachine_test-abcde-master-0.yaml
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachine
metadata:
  labels:
    cluster.x-k8s.io/control-plane: ""
    machineconfiguration.openshift.io/osstream: rhel-10
  name: test-abcde-master-0
  namespace: openshift-cluster-api-guests
spec:
  additionalTags:
    kubernetes.io/cluster/test-abcde: owned
  ami:
    id: ami-0a1b2c3d4e5f60718
  cloudInit: {}
  iamInstanceProfile: test-abcde-master-profile
  ignition:
    storageType: UnencryptedUserData
    version: "3.2"
  instanceMetadataOptions:
    httpEndpoint: enabled
    httpTokens: optional
  instanceType: m6i.2xlarge
  publicIP: false
  rootVolume:
    encrypted: true
    size: 120
    type: gp3
  sshKeyName: ""
  subnet:
    filters:
    - name: tag:Name
      values:
      - test-abcde-subnet-private-us-west-2b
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
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSMachine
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
    dataSecretName: test-abcde-master
  clusterName: test-abcde
  infrastructureRef:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSMachine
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
    machineconfiguration.openshift.io/osstream: rhel-10
  name: test-abcde-master-0
  namespace: openshift-machine-api
spec:
  lifecycleHooks: {}
  metadata: {}
  providerSpec:
    value:
      ami:
        id: ami-0a1b2c3d4e5f60718
      apiVersion: machine.openshift.io/v1beta1
      blockDevices:
      - ebs:
          encrypted: true
          iops: 0
          kmsKey:
            arn: ""
          volumeSize: 120
          volumeType: gp3
      capacityReservationId: ""
      credentialsSecret:
        name: aws-cloud-credentials
      deviceIndex: 0
      iamInstanceProfile:
        id: test-abcde-master-profile
      instanceType: m6i.2xlarge
      kind: AWSMachineProviderConfig
      loadBalancers:
      - name: test-abcde-int
        type: network
      - name: test-abcde-ext
        type: network
      metadata: {}
      metadataServiceOptions: {}
      placement:
        availabilityZone: us-west-2b
        region: us-west-2
      securityGroups:
      - filters:
        - name: tag:Name
          values:
          - test-abcde-node
      - filters:
        - name: tag:Name
          values:
          - test-abcde-lb
      - filters:
        - name: tag:Name
          values:
          - test-abcde-controlplane
      subnet:
        filters:
        - name: tag:Name
          values:
          - test-abcde-subnet-private-us-west-2b
      tags:
      - name: kubernetes.io/cluster/test-abcde
        value: owned
      userDataSecret:
        name: master-user-data
---
# Source: openshift/99_openshift-cluster-api_worker-capi-machineset-0.yaml
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineSet
metadata:
  labels:
    cluster.x-k8s.io/cluster-name: test-abcde
    machineconfiguration.openshift.io/osstream: rhel-10
  name: test-abcde-worker-us-west-2b
  namespace: openshift-cluster-api
spec:
  clusterName: test-abcde
  replicas: 2
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: test-abcde
      cluster.x-k8s.io/set-name: test-abcde-worker-us-west-2b
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: test-abcde
        cluster.x-k8s.io/set-name: test-abcde-worker-us-west-2b
        machineconfiguration.openshift.io/osstream: rhel-10
        node-role.kubernetes.io/worker: ""
    spec:
      bootstrap:
        dataSecretName: worker-user-data
      clusterName: test-abcde
      failureDomain: us-west-2b
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AWSMachineTemplate
        name: test-abcde-worker-us-west-2b
---
# Source: openshift/99_openshift-cluster-api_worker-capi-machineset-1.yaml
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineSet
metadata:
  labels:
    cluster.x-k8s.io/cluster-name: test-abcde
    machineconfiguration.openshift.io/osstream: rhel-10
  name: test-abcde-edge-us-west-2-lax-1a
  namespace: openshift-cluster-api
spec:
  clusterName: test-abcde
  replicas: 1
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: test-abcde
      cluster.x-k8s.io/set-name: test-abcde-edge-us-west-2-lax-1a
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: test-abcde
        cluster.x-k8s.io/set-name: test-abcde-edge-us-west-2-lax-1a
        machine.openshift.io/parent-zone-name: us-west-2b
        machine.openshift.io/zone-group: us-west-2-lax-1
        machine.openshift.io/zone-type: local-zone
        machineconfiguration.openshift.io/osstream: rhel-10
        node-role.kubernetes.io/edge: ""
        node-role.kubernetes.io/worker: ""
    spec:
      bootstrap:
        dataSecretName: worker-user-data
      clusterName: test-abcde
      failureDomain: us-west-2-lax-1a
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AWSMachineTemplate
        name: test-abcde-edge-us-west-2-lax-1a
      taints:
      - effect: NoSchedule
        key: node-role.kubernetes.io/edge
        propagation: Always
---
# Source: openshift/99_openshift-cluster-api_worker-machinetemplate-0.yaml
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachineTemplate
metadata:
  labels:
    cluster.x-k8s.io/cluster-name: test-abcde
  name: test-abcde-worker-us-west-2b
  namespace: openshift-cluster-api
spec:
  template:
    metadata: {}
    spec:
      additionalSecurityGroups:
      - filters:
        - name: tag:Name
          values:
          - test-abcde-node
      - filters:
        - name: tag:Name
          values:
          - test-abcde-lb
      additionalTags:
        kubernetes.io/cluster/test-abcde: owned
      ami:
        id: ami-0a1b2c3d4e5f60718
      cloudInit: {}
      iamInstanceProfile: test-abcde-worker-profile
      ignition:
        storageType: UnencryptedUserData
        version: "3.2"
      instanceMetadataOptions:
        httpEndpoint: enabled
        httpTokens: optional
      instanceType: m6i.xlarge
      publicIP: false
      rootVolume:
        encrypted: true
        size: 120
        type: gp3
      sshKeyName: ""
      subnet:
        filters:
        - name: tag:Name
          values:
          - test-abcde-subnet-private-us-west-2b
---
# Source: openshift/99_openshift-cluster-api_worker-machinetemplate-1.yaml
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachineTemplate
metadata:
  labels:
    cluster.x-k8s.io/cluster-name: test-abcde
  name: test-abcde-edge-us-west-2-lax-1a
  namespace: openshift-cluster-api
spec:
  template:
    metadata: {}
    spec:
      additionalSecurityGroups:
      - filters:
        - name: tag:Name
          values:
          - test-abcde-node
      - filters:
        - name: tag:Name
          values:
          - test-abcde-lb
      additionalTags:
        kubernetes.io/cluster/test-abcde: owned
      ami:
        id: ami-0a1b2c3d4e5f60718
      cloudInit: {}
      iamInstanceProfile: test-abcde-worker-profile
      ignition:
        storageType: UnencryptedUserData
        version: "3.2"
      instanceMetadataOptions:
        httpEndpoint: enabled
        httpTokens: optional
      instanceType: m6i.xlarge
      publicIP: false
      rootVolume:
        encrypted: true
        size: 120
        type: gp2
      sshKeyName: ""
      subnet:
        filters:
        - name: tag:Name
          values:
          - test-abcde-subnet-private-us-west-2-lax-1a
