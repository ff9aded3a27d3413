apiVersion: v1
metadata: {name: test}
baseDomain: example.com
publish: Internal
proxy: {httpsProxy: "http://proxy.example.com:3128", noProxy: "b.example.com,a.example.com"}
platform:
  aws:
    region: us-east-1
    subnets: [subnet-b, subnet-a]
    defaultMachinePlatform:
      additionalSecurityGroupIDs: [sg-2, sg-1]
      metadataService: {authentication: Required}
      rootVolume: {kmsKeyARN: "arn:aws:kms:key"}
controlPlane:
  platform:
    aws:
      rootVolume: {type: io2, size: 100, iops: 4000}
compute:
- name: worker
  architecture: arm64
  platform:
    aws: {zones: [us-east-1b], iamProfile: nodes}
