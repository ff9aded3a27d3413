# A private cluster in another project's VPC, on confidential machines with a key of yours.
apiVersion: v1
metadata:
  name: vault
baseDomain: example.com
publish: Internal
credentialsMode: Passthrough # a shared VPC needs this, or Manual
networking:
  machineNetwork:
  - cidr: 10.40.0.0/16
platform:
  gcp:
    projectID: example-project
    region: europe-west4
    networkProjectID: example-network
    network: backbone
    controlPlaneSubnet: masters
    computeSubnet: nodes
    firewallRulesManagement: Unmanaged # the network's owners make the rules
    defaultMachinePlatform:
      type: n2d-standard-4
      tags: [openshift]
      secureBoot: Enabled
      confidentialCompute: AMDEncryptedVirtualizationNestedPaging
      onHostMaintenance: Terminate
      osDisk:
        encryptionKey:
          kmsKey: {name: disks, keyRing: openshift}
compute:
- name: worker
  replicas: 3
