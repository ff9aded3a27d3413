# A cluster in three Prism Elements and one project. Each worker has a data disk
# in a storage container of its own Prism Element. The names and UUIDs are made up.
apiVersion: v1
metadata:
  name: campus
baseDomain: example.com
networking:
  machineNetwork:
  - cidr: 198.51.100.0/24
controlPlane:
  name: master
  replicas: 3
compute:
- name: worker
  replicas: 6
  platform:
    nutanix:
      categories: [{key: Environment, value: Production}]
      dataDisks:
      - diskSize: 500Gi
        deviceProperties: {deviceType: Disk, adapterType: SCSI, deviceIndex: 1}
        storageConfig:
          diskMode: Standard
          storageContainer: {referenceName: bulk}
platform:
  nutanix:
    apiVIPs: [198.51.100.10]
    ingressVIPs: [198.51.100.11]
    prismCentral:
      endpoint: {address: pc.example.com, port: 9440}
    prismElements:
    - uuid: 00061c2e-4b7a-4d39-a1f0-3cecef18a5d4
      endpoint: {address: pe.example.com, port: 9440}
    subnetUUIDs: [c9f2a6d1-08e3-47b5-9a4c-61d7e0b3f852]
    defaultMachinePlatform:
      bootType: UEFI
      project: {type: name, name: Platform} # its UUID is in facts.yaml
      failureDomains: [hall-a, hall-b, hall-c]
    failureDomains:
    - name: hall-a
      prismElement: {uuid: 00061c2e-4b7a-4d39-a1f0-3cecef18a5d4}
      subnetUUIDs: [c9f2a6d1-08e3-47b5-9a4c-61d7e0b3f852]
      storageContainers: [{referenceName: bulk, uuid: 5d81e7a0-93bc-4f16-8c2d-e4a09b7f3a61}]
    - name: hall-b
      prismElement: {uuid: 00061d90-e215-4c68-b7a3-3cecef2b90c7}
      subnetUUIDs: [41b7d3e8-6a2f-4c90-85de-0f9c3a71b6e4]
      storageContainers: [{referenceName: bulk, uuid: a3c65f12-7de9-4b08-9f41-28b6d0e5c793}]
    - name: hall-c
      prismElement: {uuid: 00061e47-90dc-4a25-8e6b-3cecef47d318}
      subnetUUIDs: [e6085a94-b1c7-4e23-a9f8-7d4b2c60e1a5]
      storageContainers: [{referenceName: bulk, uuid: 17fe92b6-c045-4d7a-b3e8-95a1c4f8062d}]
