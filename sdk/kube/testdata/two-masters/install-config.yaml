apiVersion: v1
baseDomain: example.com
metadata:
  name: test
controlPlane:
  replicas: 2
platform:
  acme:
    sets: 1
