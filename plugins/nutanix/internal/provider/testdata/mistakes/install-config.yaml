apiVersion: v1
metadata: {name: test}
baseDomain: example.com
compute:
- name: worker
  platform:
    nutanix:
      failureDomains: [eats]
      project: {type: name, name: Apps}
      dataDisks: [{diskSize: 100}]
platform:
  nutanix:
    prismCentral:
      endpoint: {address: "pc.example.com:9440"}
    prismElements: [{uuid: element-east, endpoint: {address: 192.0.2.41, port: 9440}}]
    subnetUUIDs: [subnet-east]
    defaultMachinePlatform:
      gpus: [{type: Name, name: T4}]
    failureDomains:
    - {name: east, prismElement: {uuid: element-east}, subnetUUIDs: [subnet-east]}
