apiVersion: acme.example.com/v1
kind: AcmeCluster
metadata:
  name: demo-abcde
spec:
  note: ""
  region: north
  token: ""
