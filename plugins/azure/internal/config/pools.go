package config

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/capigen/capigen/sdk"
)

// PoolSettings is platform.azure in a pool of capigen.yaml. What is absent stays as the base has it.
type PoolSettings struct {
	Type    string    `json:"type" doc:"VM size. It must suit the base's image generation and accelerated networking."`
	OSDisk  PoolDisk  `json:"osDisk" doc:"The operating system's disk."`
	OSImage PoolImage `json:"osImage" doc:"A marketplace image. A pool of another architecture than its base's defaults to the fact azure.rhcosImages.<architecture>."`
	Spot    *Spot     `json:"spot" doc:"Spot VMs; {} pays up to the price of a regular VM."`

	UserTags  map[string]string `json:"userTags" doc:"Tags of the machines, beside the base's. One with the key of a base's tag, in any letter case, takes its place."`
	DataDisks []PoolDataDisk    `json:"dataDisks" doc:"Disks beside the base's. One with the nameSuffix of a base's disk changes that disk."`
	Subnet    string            `json:"subnet" doc:"Name of another subnet of the cluster's virtual network."`
}

// PoolDisk is what a pool changes of its base's OS disk.
type PoolDisk struct {
	DiskSizeGB        int32                `json:"diskSizeGB" min:"1" doc:"Size in GB."`
	DiskType          string               `json:"diskType" enum:"Premium_LRS,StandardSSD_LRS,Standard_LRS" doc:"Kind of storage."`
	DiskEncryptionSet *DiskEncryptionSet   `json:"diskEncryptionSet" doc:"Your own key for the disk. A pool's always names its subscriptionId."`
	SecurityProfile   *DiskSecurityProfile `json:"securityProfile" doc:"Encryption of a confidential VM's disk."`
}

// A PoolDataDisk is a new data disk, or what a pool changes of one of its base's.
type PoolDataDisk struct {
	NameSuffix     string          `json:"nameSuffix,omitempty" required:"true" doc:"Ends the disk's name."`
	DiskSizeGB     int32           `json:"diskSizeGB,omitempty" min:"4" doc:"Size in GB. Required for a new disk."`
	LUN            *int32          `json:"lun,omitempty" min:"0" max:"63" doc:"Logical unit number, unique in the machine. A new disk has the lowest free one when absent."`
	CachingType    string          `json:"cachingType,omitempty" enum:"None,ReadOnly,ReadWrite" doc:"How the host caches the disk."`
	DeletionPolicy string          `json:"deletionPolicy,omitempty" enum:"Delete,Detach" doc:"What becomes of the disk when its machine is deleted. A new disk has Delete when absent."`
	ManagedDisk    PoolManagedDisk `json:"managedDisk,omitzero" doc:"The disk's storage and encryption."`
}

// PoolManagedDisk is the storage and encryption of a pool's data disk.
type PoolManagedDisk struct {
	StorageAccountType string           `json:"storageAccountType,omitempty" doc:"Kind of storage, such as Premium_LRS."`
	DiskEncryptionSet  *KeySetReference `json:"diskEncryptionSet,omitempty" doc:"Your own key for the disk."`
}

// A PoolImage is a marketplace image, or another SKU or version of the base's.
type PoolImage struct {
	Publisher string `json:"publisher" doc:"The image's publisher. Without it and offer, the image is another SKU or version of the base's."`
	Offer     string `json:"offer" doc:"The image's offer. Required with publisher."`
	SKU       string `json:"sku" doc:"The image's SKU. Required with offer."`
	Version   string `json:"version" doc:"The image's version, or latest. Required with sku."`
	Plan      string `json:"plan" enum:"WithPurchasePlan,NoPurchasePlan" doc:"Whether the image is sold under a purchase plan. With publisher, WithPurchasePlan when absent."`
}

// Spot is the terms of spot VMs.
type Spot struct {
	MaxPrice string `json:"maxPrice" doc:"Most US dollars for an hour, such as 0.25. By default, or with -1, the price of a regular VM."`
}

// Over returns the image, with the base's fields in place of those that it leaves out before its first.
func (i PoolImage) Over(base Image) Image {
	if i.Publisher != "" {
		return Image(i)
	}
	image := base
	image.Plan = cmp.Or(i.Plan, base.Plan)
	switch {
	case i.Offer != "":
		image.Offer, image.SKU, image.Version = i.Offer, i.SKU, i.Version
	case i.SKU != "":
		image.SKU, image.Version = i.SKU, i.Version
	case i.Version != "":
		image.Version = i.Version
	}
	return image
}

// IsWhole reports whether the image has all four parts of its name.
func (i Image) IsWhole() bool { return i.IsSet() && i.Offer != "" && i.SKU != "" && i.Version != "" }

// Validate checks the settings that need no base.
func (s PoolSettings) Validate(out *sdk.Diagnostics, at sdk.Path) {
	ValidateLength(out, at.Child("type"), s.Type)
	ValidateLength(out, at.Child("subnet"), s.Subnet)
	validatePoolTags(out, at.Child("userTags"), s.UserTags)
	for i, first := range sdk.RepeatsFunc(s.DataDisks, func(disk PoolDataDisk) string { return disk.NameSuffix }) {
		out.Error(at.Child("dataDisks").Index(i).Child("nameSuffix"), sdk.CodeDuplicate, "repeats that of dataDisks[%d]", first)
	}
	validateKeySet(out, at.Child("osDisk", "diskEncryptionSet"), s.OSDisk.DiskEncryptionSet, false)
	if profile := s.OSDisk.SecurityProfile; profile != nil {
		validateKeySet(out, at.Child("osDisk", "securityProfile", "diskEncryptionSet"), profile.DiskEncryptionSet, false)
	}
}

// validatePoolTags applies Azure's own rules. The installer's are stricter.
func validatePoolTags(out *sdk.Diagnostics, at sdk.Path, tags map[string]string) {
	const maxKey, maxValue, forbidden = 512, 256, `<>%&\?/`
	for _, key := range validateTagsDiffer(out, at, tags) {
		if key == "" || utf8.RuneCountInString(key) > maxKey || strings.ContainsAny(key, forbidden) {
			out.Error(at.Child(key), sdk.CodeInvalid, "a tag's key has 1 to %d characters, and none of %s", maxKey, forbidden)
		}
		if utf8.RuneCountInString(tags[key]) > maxValue {
			out.Error(at.Child(key), sdk.CodeInvalid, "a tag's value has at most %d characters", maxValue)
		}
	}
}
