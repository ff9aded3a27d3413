# Patches of a pool's provider spec, on both sides of each rule of the Machine API's webhooks.
# TestWebhooks wants capigen and the webhooks to agree on each. None removes what a cluster's
# mutating webhook would fill in again, since only the validating ones run.
aws:
- {ami: {id: null, arn: a}}
- {networkInterfaceType: EFA}
- {networkInterfaceType: efa}
- {metadataServiceOptions: {authentication: Required}}
- {metadataServiceOptions: {authentication: v2}}
- {cpuOptions: {}}
- {cpuOptions: {confidentialCompute: Disabled}}
- {cpuOptions: {confidentialCompute: Enabled}}
- {placementGroupName: g, placementGroupPartition: 7}
- {placementGroupName: g, placementGroupPartition: 8}
- {placementGroupName: g, placementGroupPartition: 0}
- {placementGroupPartition: 1}
- {capacityReservationId: cr-0123456789abcdef0}
- {capacityReservationId: cr-0123456789abcdef}
- {capacityReservationId: cr-0123456789abcdef0, spotMarketOptions: {}}
- {capacityReservationId: cr-0123456789abcdef0, marketType: Spot}
- {capacityReservationId: cr-0123456789abcdef0, marketType: CapacityBlock}
- {marketType: CapacityBlock}
- {marketType: Spot}
- {marketType: Reserved}
- {marketType: OnDemand, spotMarketOptions: {}}
- {blockDevices: [{ebs: {volumeSize: 120, volumeType: gp3, throughputMib: 125}}]}
- {blockDevices: [{ebs: {volumeSize: 120, volumeType: gp3, throughputMib: 124}}]}
- {blockDevices: [{ebs: {volumeSize: 120, volumeType: gp3, throughputMib: 2001}}]}
- {blockDevices: [{ebs: {volumeSize: 120, volumeType: gp2, throughputMib: 125}}]}
- {placement: {tenancy: dedicated}}
- {placement: {tenancy: shared}}
- {placement: {host: {affinity: AnyAvailable}}}
- {placement: {tenancy: host, host: {}}}
- {placement: {tenancy: host, host: {affinity: AnyAvailable}}}
- {placement: {tenancy: host, host: {affinity: DedicatedHost}}}
- {placement: {tenancy: host, host: {affinity: DedicatedHost, dedicatedHost: {id: h-01234567}}}}
- {placement: {tenancy: host, host: {affinity: DedicatedHost, dedicatedHost: {id: h-012345678}}}}
- {placement: {tenancy: host, host: {affinity: DedicatedHost, dedicatedHost: {allocationStrategy: Dynamic}}}}
- {placement: {tenancy: host, host: {affinity: DedicatedHost, dedicatedHost: {allocationStrategy: Dynamic, id: h-01234567}}}}
- {placement: {tenancy: host, host: {affinity: DedicatedHost, dedicatedHost: {allocationStrategy: Dynamic, dynamicHostAllocation: {}}}}}
- {tags: [{name: a, value: b}, {name: a, value: c}]}

azure:
- {subnet: null}
- {vnet: null}
- {image: {resourceID: /images/a}}
- {image: {resourceID: /images/a, publisher: null, offer: null, sku: null, version: null, type: null}}
- {image: {resourceID: null, publisher: p, offer: o, sku: s, version: v}}
- {image: {resourceID: null, publisher: p, offer: o, sku: s, version: null}}
- {osDisk: {diskSizeGB: 32767}}
- {osDisk: {diskSizeGB: 32768}}
- {osDisk: {diskSizeGB: 0}}
- {osDisk: {cachingType: WriteOnly}}
- {osDisk: {diskSettings: {ephemeralStorageLocation: Local}}}
- {osDisk: {diskSettings: {ephemeralStorageLocation: Local}, cachingType: ReadOnly}}
- {osDisk: {diskSettings: {ephemeralStorageLocation: Remote}}}
- {osDisk: {managedDisk: {securityProfile: {securityEncryptionType: VMGuestStateOnly}}}}
- {ultraSSDCapability: Enabled}
- {ultraSSDCapability: enabled}
- {capacityReservationGroupID: group}
- {capacityReservationGroupID: /subscriptions/s/resourceGroups/r/providers/Microsoft.Compute/capacityReservationGroups/g}
- {dataDisks: [{nameSuffix: a, diskSizeGB: 4, lun: 63, deletionPolicy: Delete}]}
- {dataDisks: [{nameSuffix: a, diskSizeGB: 4, lun: 64, deletionPolicy: Delete}]}
- {dataDisks: [{nameSuffix: a, diskSizeGB: 3, deletionPolicy: Delete}]}
- {dataDisks: [{nameSuffix: a-, diskSizeGB: 4, deletionPolicy: Delete}]}
- {dataDisks: [{nameSuffix: a, diskSizeGB: 4}]}
- {dataDisks: [&disk {nameSuffix: a, diskSizeGB: 4, deletionPolicy: Detach}, *disk]}
- {dataDisks: [{nameSuffix: a, diskSizeGB: 4, deletionPolicy: Delete, cachingType: ReadOnly, managedDisk: {storageAccountType: UltraSSD_LRS}}]}
- {securityProfile: {settings: {securityType: TrustedLaunch}}}
- {securityProfile: {settings: {securityType: TrustedLaunch, trustedLaunch: {}}}}
- {securityProfile: {settings: {trustedLaunch: {uefiSettings: {secureBoot: Enabled}}}}}
- securityProfile: {settings: &confidential {securityType: ConfidentialVM, confidentialVM: {uefiSettings: {virtualizedTrustedPlatformModule: Enabled}}}}
- securityProfile: {settings: *confidential}
  osDisk: {managedDisk: {securityProfile: {securityEncryptionType: VMGuestStateOnly}}}
- securityProfile: {settings: *confidential}
  osDisk: {managedDisk: {securityProfile: {securityEncryptionType: DiskWithVMGuestState}}}
- {diagnostics: {boot: {storageAccountType: AzureManaged}}}
- {diagnostics: {boot: {storageAccountType: AzureManaged, customerManaged: {storageAccountURI: "https://a.example.com"}}}}
- {diagnostics: {boot: {storageAccountType: CustomerManaged}}}
- {diagnostics: {boot: {storageAccountType: CustomerManaged, customerManaged: {storageAccountURI: "https://a.example.com"}}}}
- {publicIP: true}

openstack:
- {flavor: other}

vsphere:
- {template: null}
- {workspace: null}
- {workspace: {server: null}}
- {workspace: {folder: null}}
- {workspace: {folder: /north/vm/team}}
- {workspace: {folder: /north/team/vm}}
- {workspace: {datacenter: /north}}
- {workspace: {vmGroup: a-group-of-80-characters-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx}}
- {workspace: {vmGroup: a-group-of-81-characters-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx}}
- {network: {devices: []}}
- {network: {devices: [{networkName: a}, {}]}}
- {network: {devices: [&nic {networkName: a}, *nic, *nic, *nic, *nic, *nic, *nic, *nic, *nic, *nic]}}
- {network: {devices: [*nic, *nic, *nic, *nic, *nic, *nic, *nic, *nic, *nic, *nic, *nic]}}
- {tagIDs: [&tag "urn:vmomi:InventoryServiceTag:0a1b2c3d-0000-4000-8000-000000000000:GLOBAL"]}
- {tagIDs: [*tag, *tag, *tag, *tag, *tag, *tag, *tag, *tag, *tag, *tag, *tag]}
- {tagIDs: [gpu]}
- {userDataSecret: {name: ""}}
- {credentialsSecret: {name: ""}}
- {dataDisks: [{name: a, sizeGiB: 16384, provisioningMode: Thin}]}
- {dataDisks: [{name: a, sizeGiB: 16385}]}
- {dataDisks: [{name: a}]}
- {dataDisks: [{name: a.b, sizeGiB: 1}]}
- {dataDisks: [{name: a, sizeGiB: 1, provisioningMode: thin}]}
