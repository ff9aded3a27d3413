# You provide the machines, so capigen checks this file and writes no object.
apiVersion: v1
baseDomain: example.com
metadata:
  name: my-cluster
compute:
  - name: worker
    replicas: 0
networking:
  machineNetwork:
    - cidr: 192.0.2.0/24
platform:
  external:
    platformName: my-platform
