package config

// The values of a machine's enums that some rule depends on.
const (
	Enabled  = "Enabled"
	Disabled = "Disabled"

	DiskPremium     = "Premium_LRS"
	DiskStandardSSD = "StandardSSD_LRS"
	DiskStandard    = "Standard_LRS"

	NetworkingAccelerated = "Accelerated"

	SecurityConfidentialVM = "ConfidentialVM"
	SecurityTrustedLaunch  = "TrustedLaunch"

	EncryptDiskAndGuestState = "DiskWithVMGuestState"
)

// Machine is a pool's platform.azure, or platform.azure.defaultMachinePlatform.
type Machine struct {
	Type   string   `json:"type" doc:"VM size. When absent, Standard_D8s_v3 for the control plane and Standard_D4s_v3 for compute; on arm64, Standard_D8ps_v5 and Standard_D4ps_v5; on AzureStackCloud, Standard_DS4_v2 and Standard_DS3_v2."`
	Zones  []string `json:"zones" doc:"Availability zones, such as \"1\", in the order in which machines fill them. When absent, all that offer the VM size. A list of one empty string means no zone."`
	OSDisk OSDisk   `json:"osDisk" doc:"The operating system's disk. A pool overrides defaultMachinePlatform field by field."`
	// EncryptionAtHost is a pointer so that a false which has no effect can be told from absence.
	EncryptionAtHost   *bool     `json:"encryptionAtHost" doc:"Encrypts temporary disks and disk caches on the VM's host. A pool's false does not undo a true in defaultMachinePlatform."`
	UltraSSDCapability string    `json:"ultraSSDCapability" enum:"Enabled,Disabled" doc:"Whether the machines can attach ultra disks."`
	VMNetworkingType   string    `json:"vmNetworkingType" enum:"Accelerated,Basic" doc:"Kind of network interface. When absent, Accelerated if the VM size offers it."`
	OSImage            Image     `json:"osImage" merge:"whole" doc:"A marketplace image to boot in place of the cluster's own. A pool's replaces that of defaultMachinePlatform whole."`
	Settings           *Settings `json:"settings" doc:"Trusted launch or confidential computing. A pool's replaces that of defaultMachinePlatform whole, so {} clears it."`

	BootDiagnostics BootDiagnostics `json:"bootDiagnostics" doc:"Not supported yet: refused unless empty."`
	Identity        Identity        `json:"identity" doc:"Not supported yet: refused unless empty."`
}

// OSDisk is the disk that a machine boots from.
type OSDisk struct {
	DiskSizeGB        int32                `json:"diskSizeGB" min:"0" doc:"Size in GB. When absent or 0, 1024 for the control plane and 128 for compute. On AzureStackCloud it is 128 for both, and may be 128 to 1023."`
	DiskType          string               `json:"diskType" enum:"Premium_LRS,StandardSSD_LRS,Standard_LRS" default:"Premium_LRS" doc:"Kind of storage. Standard_LRS is allowed in a compute pool only, and AzureStackCloud has no StandardSSD_LRS."`
	DiskEncryptionSet *DiskEncryptionSet   `json:"diskEncryptionSet" doc:"Your own key for the disk."`
	SecurityProfile   *DiskSecurityProfile `json:"securityProfile" doc:"Encryption of a confidential VM's disk. It needs settings in the same section. A pool's replaces that of defaultMachinePlatform whole, so {} clears it."`
}

// DiskSecurityProfile is the encryption of a confidential VM's disk.
type DiskSecurityProfile struct {
	SecurityEncryptionType string             `json:"securityEncryptionType" enum:"VMGuestStateOnly,DiskWithVMGuestState" doc:"Whether the VM's guest state alone is encrypted, or the disk too. The latter needs secure boot, and rules out encryptionAtHost."`
	DiskEncryptionSet      *DiskEncryptionSet `json:"diskEncryptionSet" doc:"Your own key for that encryption."`
}

// A DiskEncryptionSet names a customer's key for disks.
type DiskEncryptionSet struct {
	SubscriptionID string `json:"subscriptionId" required:"true" doc:"UUID of the subscription that holds the set."`
	ResourceGroup  string `json:"resourceGroup" required:"true" doc:"Resource group of the set."`
	Name           string `json:"name" required:"true" doc:"Name of the set."`
}

// An Image is a marketplace image.
type Image struct {
	Publisher string `json:"publisher" doc:"The image's publisher. Required with any other field of osImage."`
	Offer     string `json:"offer" doc:"The image's offer. Required with any other field of osImage."`
	SKU       string `json:"sku" doc:"The image's SKU. Required with any other field of osImage."`
	Version   string `json:"version" doc:"The image's version, or latest. Required with any other field of osImage."`
	Plan      string `json:"plan" enum:"WithPurchasePlan,NoPurchasePlan" default:"WithPurchasePlan" doc:"Whether the image is sold under a purchase plan."`
}

// Settings chooses a machine's security features.
type Settings struct {
	SecurityType   string    `json:"securityType" enum:"ConfidentialVM,TrustedLaunch" doc:"Which of the two blocks beside it applies. ConfidentialVM needs osDisk.securityProfile in the same section."`
	ConfidentialVM *Firmware `json:"confidentialVM" doc:"Required, with its uefiSettings, for securityType: ConfidentialVM, and ignored otherwise."`
	TrustedLaunch  *Firmware `json:"trustedLaunch" doc:"Required for securityType: TrustedLaunch, where {} will do, and ignored otherwise."`
}

// Firmware is the block of one security type.
type Firmware struct {
	UEFISettings *UEFISettings `json:"uefiSettings" doc:"Features of the VM's firmware."`
}

// UEFISettings are the features of a VM's firmware.
type UEFISettings struct {
	SecureBoot string `json:"secureBoot" enum:"Enabled,Disabled" doc:"Whether only signed software may boot. Off when absent."`
	VTPM       string `json:"virtualizedTrustedPlatformModule" enum:"Enabled,Disabled" doc:"Whether the VM has a virtual TPM, which a confidential VM needs. Off when absent."`
}

// BootDiagnostics is newer than OpenShift 4.17.
type BootDiagnostics struct {
	Type               string `json:"type" doc:"Who manages the storage of boot logs."`
	ResourceGroup      string `json:"resourceGroup" doc:"Resource group of the storage account."`
	StorageAccountName string `json:"storageAccountName" doc:"Storage account for the boot logs."`
}

// Identity is newer than OpenShift 4.17.
type Identity struct {
	Type                   string                 `json:"type" enum:"None,UserAssigned" doc:"Kind of identity that the machines get."`
	UserAssignedIdentities []UserAssignedIdentity `json:"userAssignedIdentities" doc:"Existing identities for the machines."`
}

// A UserAssignedIdentity is an entry of [Identity].
type UserAssignedIdentity struct {
	Name          string `json:"name" doc:"Name of the identity."`
	ResourceGroup string `json:"resourceGroup" doc:"Resource group of the identity."`
	Subscription  string `json:"subscription" doc:"Subscription that holds the identity."`
}

// EncryptsAtHost reports whether encryptionAtHost is true.
func (m *Machine) EncryptsAtHost() bool { return m.EncryptionAtHost != nil && *m.EncryptionAtHost }

// SecurityType returns settings.securityType, or "".
func (m *Machine) SecurityType() string {
	if m.Settings == nil {
		return ""
	}
	return m.Settings.SecurityType
}

// UEFI returns the uefiSettings of the block that the security type names, or nil.
func (m *Machine) UEFI() *UEFISettings {
	switch m.SecurityType() {
	case SecurityConfidentialVM:
		return m.Settings.ConfidentialVM.uefi()
	case SecurityTrustedLaunch:
		return m.Settings.TrustedLaunch.uefi()
	}
	return nil
}

func (f *Firmware) uefi() *UEFISettings {
	if f == nil {
		return nil
	}
	return f.UEFISettings
}

// EncryptionType returns securityProfile.securityEncryptionType, or "".
func (d *OSDisk) EncryptionType() string {
	if d.SecurityProfile == nil {
		return ""
	}
	return d.SecurityProfile.SecurityEncryptionType
}

// ID returns the set's resource ID.
func (s *DiskEncryptionSet) ID() string {
	return "/subscriptions/" + s.SubscriptionID + "/resourceGroups/" + s.ResourceGroup +
		"/providers/Microsoft.Compute/diskEncryptionSets/" + s.Name
}

// IsSet reports whether a merged pool boots a marketplace image.
func (i Image) IsSet() bool { return i.Publisher != "" }

// HasPlan reports whether the config says that the image has a purchase plan.
func (i Image) HasPlan() bool { return i.Plan != "NoPurchasePlan" }

// String returns the image's URN, as the az command takes it.
func (i Image) String() string { return i.Publisher + ":" + i.Offer + ":" + i.SKU + ":" + i.Version }
