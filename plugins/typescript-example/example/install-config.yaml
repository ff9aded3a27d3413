apiVersion: v1
baseDomain: example.com
metadata:
  name: demo
platform:
  nimbus:
    # facts.yaml has this region's boot image.
    region: north
compute:
  - name: worker
    replicas: 2
    platform:
      nimbus:
        size: small
