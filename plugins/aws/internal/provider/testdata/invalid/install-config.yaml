apiVersion: v1
metadata: {name: test}
baseDomain: example.com
platform:
  aws:
    region: us-east-1
    hostedZone: Z1
    userTags: {name: x}
    serviceEndpoints:
    - {name: ec2, url: "http://ec2.example.com"}
controlPlane:
  platform:
    aws:
      type: m7i.xlarge
      rootVolume: {type: io1}
compute:
- name: worker
  replicas: many
  platform:
    aws:
      zones: [us-east-1z, us-west-2a]
