# A cluster with an edge pool: one tainted node in each of two Local Zones.
apiVersion: v1
metadata:
  name: edge
baseDomain: example.com
networking:
  clusterNetworkMTU: 1200 # what is sure to fit between a Local Zone and its region
platform:
  aws:
    region: us-east-1
controlPlane:
  name: master
  replicas: 3
compute:
- name: worker
  replicas: 3
- name: edge # without replicas, one machine for each zone
  platform:
    aws:
      # Without a type, each zone gets the first default type that it offers.
      zones: [us-east-1-nyc-1a, us-east-1-bos-1a]
