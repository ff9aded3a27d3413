apiVersion: v1
metadata:
  name: google-test
baseDomain: example.com
compute:
- name: worker
  platform:
    gcp:
      type: n4-standard-4
      zones: [a]
      tags: [Web]
      secureBoot: enabled
platform:
  gcp:
    projectID: shop-prod
    region: europe-west4
    network: backbone
    computeSubnet: nodes
    userLabels: [{key: team, value: Shop}]
