apiVersion: acme.example.com/v1
kind: MachineSet
metadata:
  name: demo-abcde-worker-1
spec:
  replicas: 1
  size: medium
  zone: "y"
