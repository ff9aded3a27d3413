apiVersion: v1
metadata:
  name: test
baseDomain: example.com
publish: Internal
credentialsMode: Manual
networking:
  machineNetwork: [{cidr: 10.20.0.0/16}]
controlPlane:
  name: master
  replicas: 1
compute:
- name: worker
  platform:
    gcp:
      tags: [web]
      osDisk:
        diskSizeGB: 200
platform:
  gcp:
    projectID: shop-prod
    region: europe-west4
    networkProjectID: shop-network
    network: backbone
    controlPlaneSubnet: masters
    computeSubnet: nodes
    endpoint: {name: psc, clusterUseOnly: false}
    userLabels: [{key: team, value: shop}]
    userTags: [{parentID: "1234", key: stage, value: prod}]
    defaultMachinePlatform:
      type: n2d-standard-8
      zones: [europe-west4-b]
      osImage: {project: shop-images, name: hardened}
      serviceAccount: nodes@shop-prod.iam.gserviceaccount.com
      secureBoot: Enabled
      confidentialCompute: AMDEncryptedVirtualizationNestedPaging
      onHostMaintenance: Terminate
      osDisk:
        diskType: pd-balanced
        encryptionKey:
          kmsKey: {name: disks, keyRing: shop}
          kmsKeyServiceAccount: keys@shop-prod.iam.gserviceaccount.com
