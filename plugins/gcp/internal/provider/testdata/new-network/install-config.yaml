apiVersion: v1
metadata:
  name: test
baseDomain: example.com
controlPlane:
  name: master
  platform:
    gcp:
      zones: [europe-west4-c, europe-west4-a]
compute:
- name: worker
  architecture: arm64
platform:
  gcp:
    projectID: shop-prod
    region: europe-west4
