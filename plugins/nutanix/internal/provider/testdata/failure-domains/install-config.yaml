apiVersion: v1
metadata: {name: test}
baseDomain: example.com.
compute:
- name: worker
  replicas: 2
  platform:
    nutanix:
      gpus: [{type: DeviceID, deviceID: 7864}]
      dataDisks: [{diskSize: 50Gi, dataSourceImage: {name: drivers}}]
platform:
  nutanix:
    prismCentral:
      endpoint: {address: 192.0.2.40, port: 9440}
    prismElements: [{uuid: element-east, endpoint: {address: 192.0.2.41, port: 9440}}]
    subnetUUIDs: [subnet-east]
    defaultMachinePlatform: {failureDomains: [east, west], bootType: Legacy}
    failureDomains:
    - {name: east, prismElement: {uuid: element-east}, subnetUUIDs: [subnet-east]}
    - {name: west, prismElement: {uuid: element-west}, subnetUUIDs: [subnet-west]}
