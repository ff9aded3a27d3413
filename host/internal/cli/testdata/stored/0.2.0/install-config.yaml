apiVersion: v1
baseDomain: example.com
metadata:
  name: demo
platform:
  acme:
    region: north
