# A private cluster in a company's own subnets, behind a proxy. All IDs are made up.
apiVersion: v1
metadata:
  name: payments
baseDomain: corp.example.com
publish: Internal # no public load balancer or address
networking:
  machineNetwork:
  - cidr: 10.42.0.0/16 # the VPC's range
proxy:
  httpProxy: http://proxy.corp.example.com:3128
  httpsProxy: http://proxy.corp.example.com:3128
  noProxy: .corp.example.com,10.42.0.0/16
platform:
  aws:
    region: eu-west-1
    vpc:
      subnets: # one private subnet for each zone; facts.yaml describes them
      - id: subnet-0000000000000000a
        roles: [{type: ClusterNode}, {type: ControlPlaneInternalLB}, {type: IngressControllerLB}, {type: BootstrapNode}]
      - id: subnet-0000000000000000b
        roles: [{type: ClusterNode}, {type: ControlPlaneInternalLB}, {type: IngressControllerLB}]
      - id: subnet-0000000000000000c
        roles: [{type: ClusterNode}, {type: ControlPlaneInternalLB}, {type: IngressControllerLB}]
    defaultMachinePlatform:
      additionalSecurityGroupIDs: [sg-00000000000000001]
      rootVolume:
        kmsKeyARN: arn:aws:kms:eu-west-1:111122223333:key/00000000-0000-4000-8000-000000000000
controlPlane:
  name: master
  replicas: 3
  platform:
    aws:
      iamProfile: openshift-control-plane
      rootVolume: # steady IOPS for etcd; the key is inherited
        type: io2
        size: 120
        iops: 4000
compute:
- name: worker
  replicas: 5 # 3 in the first zone, 2 in the second
  platform:
    aws:
      type: r6i.2xlarge
      iamProfile: openshift-worker
      zones: [eu-west-1b, eu-west-1c]
