package config

// OSDisk is the disk that a machine boots from.
type OSDisk struct {
	DiskSizeGB        int32                `json:"diskSizeGB" min:"0" doc:"Size in GB. When absent or 0, 1024 for the control plane and 128 for compute. On AzureStackCloud it is 128 for both, and may be 128 to 1023."`
	DiskType          string               `json:"diskType" enum:"Premium_LRS,StandardSSD_LRS,Standard_LRS" default:"Premium_LRS" doc:"Kind of storage. Standard_LRS is allowed in a compute pool only, and AzureStackCloud has no StandardSSD_LRS."`
	DiskEncryptionSet *DiskEncryptionSet   `json:"diskEncryptionSet" doc:"Your own key for the disk."`
	SecurityProfile   *DiskSecurityProfile `json:"securityProfile" doc:"Encryption of a confidential VM's disk. It needs settings; before 4.21, in the same section. A pool's replaces that of defaultMachinePlatform whole, so {} clears it."`
}

// DiskSecurityProfile is the encryption of a confidential VM's disk.
type DiskSecurityProfile struct {
	SecurityEncryptionType string             `json:"securityEncryptionType" enum:"VMGuestStateOnly,DiskWithVMGuestState" doc:"Whether the VM's guest state alone is encrypted, or the disk too. The latter needs secure boot, and rules out encryptionAtHost."`
	DiskEncryptionSet      *DiskEncryptionSet `json:"diskEncryptionSet" doc:"Your own key for that encryption."`
}

// A DiskEncryptionSet names a customer's key for disks.
type DiskEncryptionSet struct {
	SubscriptionID string `json:"subscriptionId" doc:"UUID of the subscription that holds the set. Required, except that from 4.22 osDisk.diskEncryptionSet defaults to the cluster's."`
	ResourceGroup  string `json:"resourceGroup" required:"true" doc:"Resource group of the set."`
	Name           string `json:"name" required:"true" doc:"Name of the set."`
}

// ID returns the resource ID of a set that names its subscription.
func (s DiskEncryptionSet) ID() string {
	return ResourceID(s.SubscriptionID, s.ResourceGroup, "Microsoft.Compute/diskEncryptionSets/"+s.Name)
}

// A DataDisk is a disk beside the operating system's.
type DataDisk struct {
	NameSuffix  string       `json:"nameSuffix" required:"true" doc:"Ends the disk's name. It must be the platformDiskID of the diskSetup entry at the same position, if there is one."`
	DiskSizeGB  int32        `json:"diskSizeGB" doc:"Size in GB; required."`
	LUN         *int32       `json:"lun" min:"0" max:"63" doc:"Logical unit number, unique in the machine. Required if the pool has a diskSetup. When absent, Machine API objects get 0."`
	CachingType string       `json:"cachingType" enum:"None,ReadOnly,ReadWrite" doc:"How the host caches the disk."`
	ManagedDisk *ManagedDisk `json:"managedDisk" doc:"The disk's storage and encryption."`
}

// ManagedDisk is the storage and encryption of a data disk.
type ManagedDisk struct {
	StorageAccountType string                   `json:"storageAccountType" doc:"Kind of storage, such as Premium_LRS."`
	DiskEncryptionSet  *KeySetReference         `json:"diskEncryptionSet" doc:"Your own key for the disk. It needs securityProfile, whose key Machine API objects get in its place."`
	SecurityProfile    *DataDiskSecurityProfile `json:"securityProfile" doc:"Encryption of a confidential VM's disk."`
}

// DataDiskSecurityProfile is the encryption of a confidential VM's data disk.
type DataDiskSecurityProfile struct {
	SecurityEncryptionType string           `json:"securityEncryptionType" enum:"VMGuestStateOnly,DiskWithVMGuestState" doc:"Whether the VM's guest state alone is encrypted, or the disk too."`
	DiskEncryptionSet      *KeySetReference `json:"diskEncryptionSet" doc:"Your own key for that encryption."`
}

// A KeySetReference names a disk encryption set by its ID.
type KeySetReference struct {
	ID string `json:"id" doc:"Resource ID of the disk encryption set."`
}

// EncryptionType returns securityProfile.securityEncryptionType, or "".
func (d *OSDisk) EncryptionType() string {
	if d.SecurityProfile == nil {
		return ""
	}
	return d.SecurityProfile.SecurityEncryptionType
}

// MachineAPIKeySet returns the key set that the installer writes in Machine API objects:
// the security profile's, but only if the disk has one of its own too.
func (d *ManagedDisk) MachineAPIKeySet() *KeySetReference {
	if d.DiskEncryptionSet == nil || d.SecurityProfile == nil {
		return nil
	}
	return d.SecurityProfile.DiskEncryptionSet
}
