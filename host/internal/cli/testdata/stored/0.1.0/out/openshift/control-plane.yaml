apiVersion: acme.example.com/v1
kind: ControlPlaneMachineSet
metadata:
  name: cluster
spec:
  size: medium
