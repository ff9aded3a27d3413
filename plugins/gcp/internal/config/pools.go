package config

import "github.com/capigen/capigen/sdk"

// PoolSettings is platform.gcp in a pool of capigen.yaml. What is absent stays as the base has it.
type PoolSettings struct {
	Type           string   `json:"type" doc:"Machine type."`
	OSDisk         PoolDisk `json:"osDisk" doc:"The boot disk. Other disks stay as they are."`
	OSImage        *OSImage `json:"osImage" doc:"Boot image. A pool of another architecture than its base's defaults to the fact gcp.images.<architecture>."`
	Tags           []string `json:"tags" doc:"Network tags, which are added to the base's."`
	ServiceAccount string   `json:"serviceAccount" doc:"Address of an existing service account. It keeps the base's scopes."`

	SecureBoot          string `json:"secureBoot" enum:"Enabled,Disabled" doc:"Whether the machines boot only signed software."`
	OnHostMaintenance   string `json:"onHostMaintenance" enum:"Migrate,Terminate" doc:"Whether a machine moves or stops when its host is serviced. One with GPUs cannot move."`
	ConfidentialCompute string `json:"confidentialCompute" enum:"Disabled,Enabled,AMDEncryptedVirtualization,AMDEncryptedVirtualizationNestedPaging,IntelTrustedDomainExtensions" enumSince:"AMDEncryptedVirtualization=4.19,AMDEncryptedVirtualizationNestedPaging=4.19,IntelTrustedDomainExtensions=4.19" doc:"Encrypts the machines' memory. It needs onHostMaintenance: Terminate, and a machine type that supports it."`

	Spot        *Spot `json:"spot" doc:"{} makes Spot VMs. It needs 4.21; before that, use preemptible."`
	Preemptible *bool `json:"preemptible" doc:"Makes preemptible VMs: the older kind of Spot VM, which lives for 24 hours at most."`
	GPUs        *GPUs `json:"gpus" doc:"GPUs to add, for a machine type that takes them, such as one of n1."`
}

// PoolDisk is what a pool changes of its base's boot disk.
type PoolDisk struct {
	SizeGB        int64          `json:"diskSizeGB" doc:"Size in GB, from 16 to 65536."`
	Type          string         `json:"diskType" enum:"pd-ssd,pd-balanced,hyperdisk-balanced,pd-standard" doc:"Disk type."`
	EncryptionKey *EncryptionKey `json:"encryptionKey" doc:"A key of yours to encrypt it with. Each part that is absent stays as the base has it."`
}

// Spot is the terms of Spot VMs, of which there are none to choose.
type Spot struct{}

// GPUs is the GPUs of each machine.
type GPUs struct {
	Type  string `json:"type" required:"true" doc:"Their type, such as nvidia-tesla-t4."`
	Count int32  `json:"count" min:"1" doc:"How many; 1 when absent."`
}

// Validate checks what the checks of the finished provider spec do not.
func (s PoolSettings) Validate(out *sdk.Diagnostics, at sdk.Path) {
	validateNetworkTags(out, at.Child("tags"), s.Tags)
}

// ValidNetworkTag reports whether [PoolSettings.Tags] may have the tag.
func ValidNetworkTag(tag string) bool { return networkTag.Matches(tag) }
