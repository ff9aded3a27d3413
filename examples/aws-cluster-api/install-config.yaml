# Workers that Cluster API manages: a MachineSet and an AWSMachineTemplate for each zone.
apiVersion: v1
metadata:
  name: preview
baseDomain: example.com
featureSet: TechPreviewNoUpgrade # which rules out upgrades
platform:
  aws:
    region: us-east-2
compute:
- name: worker
  replicas: 3
  management: ClusterAPI
  platform:
    aws:
      type: m6i.2xlarge
      metadataService: {authentication: Required}
