# A made-up cluster that was installed as OpenShift 4.12 and upgraded to 4.19, as `oc get -o yaml` prints it.
# Try: capigen import examples/running-cluster/live.yaml prod
apiVersion: v1
items:
- apiVersion: config.openshift.io/v1
  kind: Infrastructure
  metadata:
    creationTimestamp: "2023-03-14T09:21:07Z"
    generation: 1
    name: cluster
    resourceVersion: "48211377"
    uid: 7d1c0e52-3b6a-4f19-9c84-005a10c0fcef
  spec:
    cloudConfig:
      name: ""
    platformSpec:
      aws: {}
      type: AWS
  status:
    apiServerURL: https://api.prod.example.com:6443
    controlPlaneTopology: HighlyAvailable
    infrastructureName: prod-x7k2p
    infrastructureTopology: HighlyAvailable
    platform: AWS
    platformStatus:
      aws:
        region: us-east-2
      type: AWS
- apiVersion: config.openshift.io/v1
  kind: ClusterVersion
  metadata:
    creationTimestamp: "2023-03-14T09:21:07Z"
    generation: 9
    name: version
    resourceVersion: "48212754"
    uid: 7d1c0e52-3b6a-4f19-9c84-005a10c11bde
  spec:
    channel: stable-4.19
  status:
    desired:
      version: 4.19.9
    history:
    - state: Completed
      version: 4.19.9
    - state: Completed
      version: 4.18.21
    - state: Completed
      version: 4.17.30
    - state: Completed
      version: 4.16.33
    - state: Completed
      version: 4.15.41
    - state: Completed
      version: 4.14.35
    - state: Completed
      version: 4.13.44
    - state: Completed
      version: 4.12.6
- apiVersion: machine.openshift.io/v1beta1
  kind: MachineSet
  metadata:
    annotations:
      autoscaling.openshift.io/machineautoscaler: openshift-machine-api/prod-x7k2p-batch-us-east-2b
      capacity.cluster-autoscaler.kubernetes.io/labels: kubernetes.io/arch=amd64
      machine.openshift.io/GPU: "0"
      machine.openshift.io/cluster-api-autoscaler-node-group-max-size: "6"
      machine.openshift.io/cluster-api-autoscaler-node-group-min-size: "1"
      machine.openshift.io/memoryMb: "16384"
      machine.openshift.io/vCPU: "8"
    creationTimestamp: "2024-06-03T13:38:12Z"
    generation: 2
    labels:
      machine.openshift.io/cluster-api-cluster: prod-x7k2p
    name: prod-x7k2p-batch-us-east-2b
    namespace: openshift-machine-api
    resourceVersion: "48214131"
    uid: 7d1c0e52-3b6a-4f19-9c84-005a10c13acd
  spec:
    replicas: 3
    selector:
      matchLabels:
        machine.openshift.io/cluster-api-cluster: prod-x7k2p
        machine.openshift.io/cluster-api-machineset: prod-x7k2p-batch-us-east-2b
    template:
      metadata:
        labels:
          machine.openshift.io/cluster-api-cluster: prod-x7k2p
          machine.openshift.io/cluster-api-machine-role: batch
          machine.openshift.io/cluster-api-machine-type: batch
          machine.openshift.io/cluster-api-machineset: prod-x7k2p-batch-us-east-2b
      spec:
        lifecycleHooks: {}
        metadata:
          labels:
            workload: batch
        providerSpec:
          value:
            ami:
              id: ami-0a1b2c3d4e5f60412
            apiVersion: machine.openshift.io/v1beta1
            blockDevices:
            - ebs:
                encrypted: true
                iops: 0
                kmsKey:
                  arn: ""
                volumeSize: 120
                volumeType: gp3
            credentialsSecret:
              name: aws-cloud-credentials
            deviceIndex: 0
            iamInstanceProfile:
              id: prod-x7k2p-worker-profile
            instanceType: c6i.2xlarge
            kind: AWSMachineProviderConfig
            metadata:
              creationTimestamp: null
            metadataServiceOptions: {}
            placement:
              availabilityZone: us-east-2b
              region: us-east-2
            securityGroups:
            - filters:
              - name: tag:Name
                values:
                - prod-x7k2p-worker-sg
            spotMarketOptions: {}
            subnet:
              filters:
              - name: tag:Name
                values:
                - prod-x7k2p-private-us-east-2b
            tags:
            - name: kubernetes.io/cluster/prod-x7k2p
              value: owned
            userDataSecret:
              name: worker-user-data
        taints:
        - effect: NoSchedule
          key: workload
          value: batch
  status:
    availableReplicas: 3
    fullyLabeledReplicas: 3
    observedGeneration: 2
    readyReplicas: 3
    replicas: 3
- apiVersion: machine.openshift.io/v1beta1
  kind: MachineSet
  metadata:
    annotations:
      capacity.cluster-autoscaler.kubernetes.io/labels: kubernetes.io/arch=amd64
      machine.openshift.io/GPU: "0"
      machine.openshift.io/memoryMb: "16384"
      machine.openshift.io/vCPU: "4"
    creationTimestamp: "2023-03-14T09:21:07Z"
    generation: 2
    labels:
      machine.openshift.io/cluster-api-cluster: prod-x7k2p
    name: prod-x7k2p-worker-us-east-2a
    namespace: openshift-machine-api
    resourceVersion: "48218262"
    uid: 7d1c0e52-3b6a-4f19-9c84-005a10c1979a
  spec:
    replicas: 2
    selector:
      matchLabels:
        machine.openshift.io/cluster-api-cluster: prod-x7k2p
        machine.openshift.io/cluster-api-machineset: prod-x7k2p-worker-us-east-2a
    template:
      metadata:
        labels:
          machine.openshift.io/cluster-api-cluster: prod-x7k2p
          machine.openshift.io/cluster-api-machine-role: worker
          machine.openshift.io/cluster-api-machine-type: worker
          machine.openshift.io/cluster-api-machineset: prod-x7k2p-worker-us-east-2a
      spec:
        lifecycleHooks: {}
        metadata: {}
        providerSpec:
          value:
            ami:
              id: ami-0a1b2c3d4e5f60412
            apiVersion: machine.openshift.io/v1beta1
            blockDevices:
            - ebs:
                encrypted: true
                iops: 0
                kmsKey:
                  arn: ""
                volumeSize: 120
                volumeType: gp3
            credentialsSecret:
              name: aws-cloud-credentials
            deviceIndex: 0
            iamInstanceProfile:
              id: prod-x7k2p-worker-profile
            instanceType: m6i.xlarge
            kind: AWSMachineProviderConfig
            metadata:
              creationTimestamp: null
            metadataServiceOptions: {}
            placement:
              availabilityZone: us-east-2a
              region: us-east-2
            securityGroups:
            - filters:
              - name: tag:Name
                values:
                - prod-x7k2p-worker-sg
            subnet:
              filters:
              - name: tag:Name
                values:
                - prod-x7k2p-private-us-east-2a
            tags:
            - name: kubernetes.io/cluster/prod-x7k2p
              value: owned
            userDataSecret:
              name: worker-user-data
  status:
    availableReplicas: 2
    fullyLabeledReplicas: 2
    observedGeneration: 2
    readyReplicas: 2
    replicas: 2
- apiVersion: machine.openshift.io/v1beta1
  kind: MachineSet
  metadata:
    annotations:
      capacity.cluster-autoscaler.kubernetes.io/labels: kubernetes.io/arch=amd64
      machine.openshift.io/GPU: "0"
      machine.openshift.io/memoryMb: "16384"
      machine.openshift.io/vCPU: "4"
    creationTimestamp: "2023-03-14T09:21:07Z"
    generation: 2
    labels:
      machine.openshift.io/cluster-api-cluster: prod-x7k2p
    name: prod-x7k2p-worker-us-east-2b
    namespace: openshift-machine-api
    resourceVersion: "48219639"
    uid: 7d1c0e52-3b6a-4f19-9c84-005a10c1b689
  spec:
    replicas: 1
    selector:
      matchLabels:
        machine.openshift.io/cluster-api-cluster: prod-x7k2p
        machine.openshift.io/cluster-api-machineset: prod-x7k2p-worker-us-east-2b
    template:
      metadata:
        labels:
          machine.openshift.io/cluster-api-cluster: prod-x7k2p
          machine.openshift.io/cluster-api-machine-role: worker
          machine.openshift.io/cluster-api-machine-type: worker
          machine.openshift.io/cluster-api-machineset: prod-x7k2p-worker-us-east-2b
      spec:
        lifecycleHooks: {}
        metadata: {}
        providerSpec:
          value:
            ami:
              id: ami-0a1b2c3d4e5f60412
            apiVersion: machine.openshift.io/v1beta1
            blockDevices:
            - ebs:
                encrypted: true
                iops: 0
                kmsKey:
                  arn: ""
                volumeSize: 120
                volumeType: gp3
            credentialsSecret:
              name: aws-cloud-credentials
            deviceIndex: 0
            iamInstanceProfile:
              id: prod-x7k2p-worker-profile
            instanceType: m6i.xlarge
            kind: AWSMachineProviderConfig
            metadata:
              creationTimestamp: null
            metadataServiceOptions: {}
            placement:
              availabilityZone: us-east-2b
              region: us-east-2
            securityGroups:
            - filters:
              - name: tag:Name
                values:
                - prod-x7k2p-worker-sg
            subnet:
              filters:
              - name: tag:Name
                values:
                - prod-x7k2p-private-us-east-2b
            tags:
            - name: kubernetes.io/cluster/prod-x7k2p
              value: owned
            userDataSecret:
              name: worker-user-data
  status:
    availableReplicas: 1
    fullyLabeledReplicas: 1
    observedGeneration: 2
    readyReplicas: 1
    replicas: 1
- apiVersion: machine.openshift.io/v1beta1
  kind: MachineSet
  metadata:
    annotations:
      capacity.cluster-autoscaler.kubernetes.io/labels: kubernetes.io/arch=amd64
      machine.openshift.io/GPU: "0"
      machine.openshift.io/memoryMb: "16384"
      machine.openshift.io/vCPU: "4"
    creationTimestamp: "2023-03-14T09:21:07Z"
    generation: 2
    labels:
      machine.openshift.io/cluster-api-cluster: prod-x7k2p
    name: prod-x7k2p-worker-us-east-2c
    namespace: openshift-machine-api
    resourceVersion: "48221016"
    uid: 7d1c0e52-3b6a-4f19-9c84-005a10c1d578
  spec:
    replicas: 1
    selector:
      matchLabels:
        machine.openshift.io/cluster-api-cluster: prod-x7k2p
        machine.openshift.io/cluster-api-machineset: prod-x7k2p-worker-us-east-2c
    template:
      metadata:
        labels:
          machine.openshift.io/cluster-api-cluster: prod-x7k2p
          machine.openshift.io/cluster-api-machine-role: worker
          machine.openshift.io/cluster-api-machine-type: worker
          machine.openshift.io/cluster-api-machineset: prod-x7k2p-worker-us-east-2c
      spec:
        lifecycleHooks: {}
        metadata: {}
        providerSpec:
          value:
            ami:
              id: ami-0a1b2c3d4e5f60412
            apiVersion: machine.openshift.io/v1beta1
            blockDevices:
            - ebs:
                encrypted: true
                iops: 0
                kmsKey:
                  arn: ""
                volumeSize: 120
                volumeType: gp3
            credentialsSecret:
              name: aws-cloud-credentials
            deviceIndex: 0
            iamInstanceProfile:
              id: prod-x7k2p-worker-profile
            instanceType: m6i.xlarge
            kind: AWSMachineProviderConfig
            metadata:
              creationTimestamp: null
            metadataServiceOptions: {}
            placement:
              availabilityZone: us-east-2c
              region: us-east-2
            securityGroups:
            - filters:
              - name: tag:Name
                values:
                - prod-x7k2p-worker-sg
            subnet:
              filters:
              - name: tag:Name
                values:
                - prod-x7k2p-private-us-east-2c
            tags:
            - name: kubernetes.io/cluster/prod-x7k2p
              value: owned
            userDataSecret:
              name: worker-user-data
  status:
    availableReplicas: 1
    fullyLabeledReplicas: 1
    observedGeneration: 2
    readyReplicas: 1
    replicas: 1
- apiVersion: machine.openshift.io/v1beta1
  kind: MachineHealthCheck
  metadata:
    creationTimestamp: "2023-03-14T09:21:07Z"
    generation: 1
    labels:
      api: clusterapi
      k8s-app: termination-handler
    name: machine-api-termination-handler
    namespace: openshift-machine-api
    resourceVersion: "48215508"
    uid: 7d1c0e52-3b6a-4f19-9c84-005a10c159bc
  spec:
    maxUnhealthy: 100%
    nodeStartupTimeout: 10m
    selector:
      matchLabels:
        machine.openshift.io/interruptible-instance: ""
    unhealthyConditions:
    - status: "True"
      timeout: 0s
      type: Terminating
  status:
    currentHealthy: 3
    expectedMachines: 3
    remediationsAllowed: 3
- apiVersion: autoscaling.openshift.io/v1beta1
  kind: MachineAutoscaler
  metadata:
    creationTimestamp: "2024-06-03T13:40:55Z"
    finalizers:
    - machinetarget.autoscaling.openshift.io
    generation: 1
    name: prod-x7k2p-batch-us-east-2b
    namespace: openshift-machine-api
    resourceVersion: "48222393"
    uid: 7d1c0e52-3b6a-4f19-9c84-005a10c1f467
  spec:
    maxReplicas: 6
    minReplicas: 1
    scaleTargetRef:
      apiVersion: machine.openshift.io/v1beta1
      kind: MachineSet
      name: prod-x7k2p-batch-us-east-2b
  status:
    lastTargetRef:
      apiVersion: machine.openshift.io/v1beta1
      kind: MachineSet
      name: prod-x7k2p-batch-us-east-2b
- apiVersion: autoscaling.openshift.io/v1
  kind: ClusterAutoscaler
  metadata:
    creationTimestamp: "2024-06-03T13:40:31Z"
    generation: 1
    name: default
    resourceVersion: "48216885"
    uid: 7d1c0e52-3b6a-4f19-9c84-005a10c178ab
  spec:
    scaleDown:
      enabled: true
kind: List
metadata:
  resourceVersion: ""
