# A public cluster in a VPC of its own, over the three zones that facts.yaml lists.
apiVersion: v1
metadata:
  name: demo
baseDomain: example.com
platform:
  aws:
    region: us-east-2
    userTags:
      team: platform
      costCenter: "7536"
    defaultMachinePlatform: # for every pool
      metadataService:
        authentication: Required # IMDSv2 only
controlPlane:
  name: master
  replicas: 3
compute:
- name: worker
  replicas: 3
  platform:
    aws:
      type: m6i.2xlarge
      rootVolume:
        type: gp3
        size: 200
