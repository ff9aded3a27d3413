# An OpenShift cluster on Google Cloud, in a VPC of its own.
# `capigen explain platform.gcp` lists the other fields.
apiVersion: v1
metadata:
  name: demo
baseDomain: example.com # made up: use a Cloud DNS zone of yours
platform:
  gcp:
    projectID: my-project # made up: use a project of yours
    region: us-central1 # facts.yaml has its zones
controlPlane:
  name: master
  replicas: 3
compute:
- name: worker
  replicas: 3
  platform:
    gcp:
      type: n2-standard-4
