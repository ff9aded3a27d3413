package config

import "strings"

// Machine is a pool's platform.gcp, and defaultMachinePlatform.
type Machine struct {
	Type           string   `json:"type" doc:"Machine type. By default n2-standard-4 (arm64: t2a-standard-4; sovereign cloud: c3-standard-4)."`
	Zones          []string `json:"zones" doc:"Zones, such as us-central1-a, in the order in which they are used. By default the region's that offer the machine type."`
	OSDisk         OSDisk   `json:"osDisk" doc:"The boot disk."`
	OSImage        *OSImage `json:"osImage" doc:"Boot image; it replaces the inherited one whole. By default the fact gcp.images.<architecture>."`
	Tags           []string `json:"tags" merge:"present" doc:"Network tags, which firewall rules can match. [] clears the inherited ones."`
	ServiceAccount string   `json:"serviceAccount" doc:"Address of an existing service account. By default the installer's own, <infra ID>-m or <infra ID>-w."`

	SecureBoot          string `json:"secureBoot" enum:"Enabled,Disabled" doc:"Whether the machines boot only signed software."`
	OnHostMaintenance   string `json:"onHostMaintenance" enum:"Migrate,Terminate" doc:"Whether a machine moves or stops when its host is serviced."`
	ConfidentialCompute string `json:"confidentialCompute" enum:"Disabled,Enabled,AMDEncryptedVirtualization,AMDEncryptedVirtualizationNestedPaging,IntelTrustedDomainExtensions" enumSince:"AMDEncryptedVirtualization=4.19,AMDEncryptedVirtualizationNestedPaging=4.19,IntelTrustedDomainExtensions=4.19" doc:"Encrypts the machines' memory. It needs onHostMaintenance: Terminate, and a machine type that supports it."`
}

// The values of secureBoot, confidentialCompute and onHostMaintenance.
const (
	Enabled  = "Enabled"
	Disabled = "Disabled"

	SEV    = "AMDEncryptedVirtualization"
	SEVSNP = "AMDEncryptedVirtualizationNestedPaging"
	TDX    = "IntelTrustedDomainExtensions"

	Migrate   = "Migrate"
	Terminate = "Terminate"
)

// OSDisk is a machine's boot disk.
type OSDisk struct {
	SizeGB        int64          `json:"diskSizeGB" default:"128" doc:"Size in GB, from 16 to 65536."`
	Type          string         `json:"diskType" enum:"pd-ssd,pd-balanced,hyperdisk-balanced,pd-standard" doc:"Disk type; pd-standard only in a compute pool's own section. By default pd-ssd, or in later releases what the machine type needs."`
	EncryptionKey *EncryptionKey `json:"encryptionKey" merge:"fields" doc:"A key of yours to encrypt it with."`
}

// An EncryptionKey is what a disk is encrypted with.
type EncryptionKey struct {
	KMSKey         *KMSKey `json:"kmsKey" merge:"fields" doc:"The key, in Cloud KMS."`
	ServiceAccount string  `json:"kmsKeyServiceAccount" doc:"Address of the service account that uses the key. By default Compute Engine's own."`
}

// A KMSKey is a key in Cloud KMS.
type KMSKey struct {
	Name      string `json:"name" doc:"Name of the key."`
	KeyRing   string `json:"keyRing" doc:"Name of its key ring."`
	Location  string `json:"location" doc:"Location of the ring. In an install-config of 4.20 or later, the cluster's region by default."`
	ProjectID string `json:"projectID" doc:"Project that holds the ring. By default the cluster's."`
}

// An OSImage is an image of Compute Engine.
type OSImage struct {
	Project string `json:"project" required:"true" doc:"Project that holds the image."`
	Name    string `json:"name" required:"true" doc:"Name of the image."`
}

// String returns the image as objects name it.
func (i OSImage) String() string { return "projects/" + i.Project + "/global/images/" + i.Name }

// ParseImage is the reverse of [OSImage.String].
func ParseImage(s string) (OSImage, bool) {
	parts := strings.Split(s, "/")
	if len(parts) != 5 {
		return OSImage{}, false
	}
	image := OSImage{Project: parts[1], Name: parts[4]}
	return image, image.Project != "" && image.Name != "" && image.String() == s
}
