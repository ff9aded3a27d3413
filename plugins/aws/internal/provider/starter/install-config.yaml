# An OpenShift cluster on AWS, in a VPC of its own.
# `capigen explain platform.aws` lists the other fields.
apiVersion: v1
metadata:
  name: demo
baseDomain: example.com # made up: use a Route 53 zone of yours
platform:
  aws:
    region: us-east-1 # facts.yaml has its zones and image
controlPlane:
  name: master
  replicas: 3
compute:
- name: worker
  replicas: 3
  platform:
    aws:
      type: m6i.xlarge
