package config

import (
	"cmp"

	"github.com/capigen/capigen/sdk"
)

// PoolSettings is platform.azure in a pool of capigen.yaml. What is absent stays as the base has it.
type PoolSettings struct {
	Type    string    `json:"type" doc:"VM size. It must suit the base's image generation and accelerated networking."`
	OSDisk  PoolDisk  `json:"osDisk" doc:"The operating system's disk."`
	OSImage PoolImage `json:"osImage" doc:"A marketplace image. A pool of another architecture than its base's defaults to the fact azure.rhcosImages.<architecture>."`
	Spot    *Spot     `json:"spot" doc:"Spot VMs; {} pays up to the price of a regular VM."`
}

// PoolDisk is what a pool changes of its base's OS disk.
type PoolDisk struct {
	DiskSizeGB        int32                `json:"diskSizeGB" min:"1" doc:"Size in GB."`
	DiskType          string               `json:"diskType" enum:"Premium_LRS,StandardSSD_LRS,Standard_LRS" doc:"Kind of storage."`
	DiskEncryptionSet *DiskEncryptionSet   `json:"diskEncryptionSet" doc:"Your own key for the disk. A pool's always names its subscriptionId."`
	SecurityProfile   *DiskSecurityProfile `json:"securityProfile" doc:"Encryption of a confidential VM's disk."`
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
	validateKeySet(out, at.Child("osDisk", "diskEncryptionSet"), s.OSDisk.DiskEncryptionSet, false)
	if profile := s.OSDisk.SecurityProfile; profile != nil {
		validateKeySet(out, at.Child("osDisk", "securityProfile", "diskEncryptionSet"), profile.DiskEncryptionSet, false)
	}
}
