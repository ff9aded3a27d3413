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

	NoPurchasePlan = "NoPurchasePlan"

	IdentityNone = "None"

	DiagnosticsManaged     = "Managed"
	DiagnosticsUserManaged = "UserManaged"
)

// Machine is a pool's platform.azure, or platform.azure.defaultMachinePlatform.
type Machine struct {
	Type   string   `json:"type" doc:"VM size. When absent, Standard_D8as_v5 for the control plane and Standard_D4as_v5 for compute; before 4.23, Standard_D8s_v3 and Standard_D4s_v3; on arm64, Standard_D8ps_v5 and Standard_D4ps_v5; on AzureStackCloud, Standard_DS4_v2 and Standard_DS3_v2."`
	Zones  []string `json:"zones" doc:"Availability zones, such as \"1\", in the order in which machines fill them. When absent, all that offer the VM size. A list of one empty string means no zone."`
	OSDisk OSDisk   `json:"osDisk" doc:"The operating system's disk. A pool overrides defaultMachinePlatform field by field."`
	// EncryptionAtHost is a pointer so that a false which has no effect can be told from absence.
	EncryptionAtHost   *bool     `json:"encryptionAtHost" doc:"Encrypts temporary disks and disk caches on the VM's host. A pool's false does not undo a true in defaultMachinePlatform."`
	UltraSSDCapability string    `json:"ultraSSDCapability" enum:"Enabled,Disabled" doc:"Whether the machines can attach ultra disks."`
	VMNetworkingType   string    `json:"vmNetworkingType" enum:"Accelerated,Basic" doc:"Kind of network interface. When absent, Accelerated if the VM size offers it."`
	OSImage            Image     `json:"osImage" merge:"whole" doc:"A marketplace image to boot in place of the cluster's own. A pool's replaces that of defaultMachinePlatform whole."`
	Settings           *Settings `json:"settings" doc:"Trusted launch or confidential computing. A pool's replaces that of defaultMachinePlatform whole, so {} clears it."`

	DataDisks       []DataDisk       `json:"dataDisks" since:"4.20" doc:"More disks for each machine, in a pool's own section only. They need the feature gate AzureMultiDisk, and pair with the pool's diskSetup by position."`
	BootDiagnostics *BootDiagnostics `json:"bootDiagnostics" since:"4.19" allowEmpty:"true" doc:"Where Azure keeps boot logs. When absent, the control plane's are in managed storage and workers have none. A pool's replaces that of defaultMachinePlatform whole."`
	Identity        *Identity        `json:"identity" since:"4.19" allowEmpty:"true" doc:"The machines' managed identity. When absent, the one that the installer creates; on AzureStackCloud, none. A pool's replaces that of defaultMachinePlatform whole."`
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
	SecurityType   string    `json:"securityType" enum:"ConfidentialVM,TrustedLaunch" doc:"Which of the two blocks beside it applies. ConfidentialVM needs osDisk.securityProfile; before 4.21, in the same section."`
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

// BootDiagnostics says where a machine's boot logs go.
type BootDiagnostics struct {
	Type               string `json:"type" enum:"Disabled,Managed,UserManaged" doc:"Who manages the storage of boot logs; required. AzureStackCloud has no Managed."`
	ResourceGroup      string `json:"resourceGroup" doc:"Resource group of the storage account. Required for UserManaged, and invalid otherwise."`
	StorageAccountName string `json:"storageAccountName" doc:"Storage account for the boot logs. Required for UserManaged, and invalid otherwise."`
}

// Identity is a machine's managed identity.
type Identity struct {
	Type                   string                 `json:"type" enum:"None,UserAssigned" doc:"Kind of identity; required. UserAssigned with no list is the one that the installer creates."`
	UserAssignedIdentities []UserAssignedIdentity `json:"userAssignedIdentities" doc:"Existing identities. Machine API objects get only the first. Outside a compute pool, more than one needs the feature gate MachineAPIMigration."`
}

// A UserAssignedIdentity is an entry of [Identity].
type UserAssignedIdentity struct {
	Name          string `json:"name" required:"true" doc:"Name of the identity."`
	ResourceGroup string `json:"resourceGroup" required:"true" doc:"Resource group of the identity."`
	Subscription  string `json:"subscription" required:"true" doc:"Subscription that holds the identity."`
}

// ID returns the identity's resource ID.
func (i UserAssignedIdentity) ID() string {
	return ResourceID(i.Subscription, i.ResourceGroup, "Microsoft.ManagedIdentity/userAssignedIdentities/"+i.Name)
}

// Identities returns identity.userAssignedIdentities.
func (m *Machine) Identities() []UserAssignedIdentity {
	if m.Identity == nil {
		return nil
	}
	return m.Identity.UserAssignedIdentities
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

func (f *Firmware) enablesAny() bool {
	uefi := f.uefi()
	return uefi != nil && (uefi.SecureBoot == Enabled || uefi.VTPM == Enabled)
}

// IsSet reports whether a merged pool boots a marketplace image.
func (i Image) IsSet() bool { return i.Publisher != "" }

// HasPlan reports whether the config says that the image has a purchase plan.
func (i Image) HasPlan() bool { return i.Plan != NoPurchasePlan }

// String returns the image's URN, as the az command takes it.
func (i Image) String() string { return i.Publisher + ":" + i.Offer + ":" + i.SKU + ":" + i.Version }
