# A preview feature set makes Cluster API the default of both compute pools.
apiVersion: v1
metadata:
  name: preview
baseDomain: example.org
featureSet: TechPreviewNoUpgrade
platform:
  aws:
    region: us-west-2
    defaultMachinePlatform:
      zones: [us-west-2b]
controlPlane:
  replicas: 1
compute:
- name: worker
  replicas: 2
- name: edge
  platform:
    aws:
      zones: [us-west-2-lax-1a]
