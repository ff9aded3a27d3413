# The cluster as the installer makes it. capigen.yaml adds its pools.
apiVersion: v1
metadata:
  name: lab
baseDomain: example.com
platform:
  gcp:
    projectID: example-project
    region: europe-west4
compute:
- name: worker
  replicas: 3
