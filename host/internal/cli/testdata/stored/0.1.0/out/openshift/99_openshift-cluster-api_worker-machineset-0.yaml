apiVersion: acme.example.com/v1
kind: MachineSet
metadata:
  name: demo-abcde-worker-0
spec:
  replicas: 2
  size: medium
  zone: x
