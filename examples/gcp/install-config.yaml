# A public cluster in a VPC of its own.
apiVersion: v1
metadata:
  name: demo
baseDomain: example.com
platform:
  gcp:
    projectID: example-project
    region: us-central1
    userLabels:
    - {key: team, value: platform}
controlPlane:
  name: master
  replicas: 3
compute:
- name: worker
  replicas: 3
  platform:
    gcp:
      type: n2-standard-8
      zones: [us-central1-a, us-central1-b, us-central1-c]
      osDisk:
        diskSizeGB: 200
