# The cluster as the installer makes it. capigen.yaml adds its pools.
apiVersion: v1
metadata:
  name: lab
baseDomain: example.com
platform:
  aws:
    region: eu-west-1
compute:
- name: worker
  replicas: 3
