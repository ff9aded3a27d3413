package provider

import (
	"cmp"
	"maps"
	"strconv"

	machinev1beta1 "github.com/openshift/api/machine/v1beta1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/capigen/capigen/plugins/azure/internal/config"
	"github.com/capigen/capigen/sdk"
)

type (
	poolRequest = sdk.PoolRequest[config.PoolSettings, config.Facts]
	machineSpec = machinev1beta1.AzureMachineProviderSpec
)

// pools returns the provider's part in the machine pools of capigen.yaml.
func pools() sdk.Pools[config.PoolSettings, machineSpec, config.Facts] {
	return sdk.Pools[config.PoolSettings, machineSpec, config.Facts]{
		Apply:     applySettings,
		Image:     applyImage,
		Check:     checkSpec,
		CheckSets: checkDisksKept,

		ZoneFields:            []string{"/location", "/zone"},
		BootImageFields:       []string{"/image"},
		SizeFields:            []string{"/vmSize"},
		PoolOnlyFields:        []string{"/spotVMOptions", "/capacityReservationGroupID"},
		ClusterOwnsBootImages: "4.22",
		Controllers: sdk.Controllers{
			CountGPUs:       true,
			NameComputers:   true,
			KeepImageFields: []string{"/securityProfile/settings/securityType"},
			KeepImagesWhere: map[string]string{"cloudName": "AzureStackCloud"},
		},

		Zone:    func(_ *sdk.LiveCluster, spec *machineSpec) string { return spec.Zone },
		Traits:  traitsOf,
		Lift:    liftSettings,
		Default: defaultSpec,
	}
}

func applySettings(req *poolRequest, spec *machineSpec, out *sdk.Diagnostics) {
	s := req.Settings
	s.Validate(out, req.Path)

	spec.VMSize = cmp.Or(s.Type, spec.VMSize)
	spec.Subnet = cmp.Or(s.Subnet, spec.Subnet)
	spec.Tags = withTags(spec.Tags, s.UserTags)
	applyDisk(s.OSDisk, &spec.OSDisk)
	applyDataDisks(req, spec, out)
	if s.OSImage != (config.PoolImage{}) {
		applyOSImage(req, spec, out)
	}
	if s.Spot != nil {
		spec.SpotVMOptions = cmp.Or(spec.SpotVMOptions, &machinev1beta1.SpotVMOptions{})
		if s.Spot.MaxPrice != "" {
			spec.SpotVMOptions.MaxPrice = parsePrice(s.Spot.MaxPrice, req.Path.Child("spot", "maxPrice"), out)
		}
	}
}

// withTags returns the base's tags and the pool's. Azure takes keys that differ only in letter case for one.
func withTags(base, own map[string]string) map[string]string {
	tags := map[string]string{}
	for key, value := range base {
		if _, replaced := config.FindKey(own, key); !replaced {
			tags[key] = value
		}
	}
	maps.Copy(tags, own)
	return tags
}

func applyDisk(d config.PoolDisk, disk *machinev1beta1.OSDisk) {
	managed := &disk.ManagedDisk
	disk.DiskSizeGB = cmp.Or(d.DiskSizeGB, disk.DiskSizeGB)
	managed.StorageAccountType = cmp.Or(d.DiskType, managed.StorageAccountType)
	if d.DiskEncryptionSet != nil {
		managed.DiskEncryptionSet = &machinev1beta1.DiskEncryptionSetParameters{ID: d.DiskEncryptionSet.ID()}
	}
	if written, profile := d.SecurityProfile, &managed.SecurityProfile; written != nil {
		encryption := machinev1beta1.SecurityEncryptionTypes(written.SecurityEncryptionType)
		profile.SecurityEncryptionType = cmp.Or(encryption, profile.SecurityEncryptionType)
		if written.DiskEncryptionSet != nil {
			profile.DiskEncryptionSet.ID = written.DiskEncryptionSet.ID()
		}
	}
}

func applyOSImage(req *poolRequest, spec *machineSpec, out *sdk.Diagnostics) {
	written, at := req.Settings.OSImage, req.Path.Child("osImage")
	image := written.Over(osImage(spec.Image))
	if !image.IsWhole() {
		config.ValidateImage(out, at, image)
		return
	}
	if written.Publisher != "" && !req.Imported {
		image = spellAsPlan(image, at.Child("publisher"), req.Facts.MarketplaceImages, req.FactsPath.Child("marketplaceImages"), out)
	}
	spec.Image = marketplaceImage(image)
}

// osImage returns a spec's marketplace image in the install-config's terms, if it has one.
func osImage(image machinev1beta1.Image) config.Image {
	if image.Publisher == "" {
		return config.Image{}
	}
	written := config.Image{Publisher: image.Publisher, Offer: image.Offer, SKU: image.SKU, Version: image.Version}
	if image.Type != machinev1beta1.AzureImageTypeMarketplaceWithPlan {
		written.Plan = config.NoPurchasePlan
	}
	return written
}

func parsePrice(text string, at sdk.Path, out *sdk.Diagnostics) *resource.Quantity {
	const regularPrice = -1
	number, err := strconv.ParseFloat(text, 32) // a quantity may also have a unit, and 5m is no price
	if err == nil && (number > 0 || number == regularPrice) {
		if price, err := resource.ParseQuantity(text); err == nil {
			return &price
		}
	}
	out.Error(at, sdk.CodeInvalid, "must be a number of US dollars above 0, such as 0.25, or -1")
	return nil
}

func applyImage(req *poolRequest, spec *machineSpec, out *sdk.Diagnostics) {
	at, fact := req.ArchitecturePath, req.FactsPath.Child("rhcosImages", string(req.Architecture))
	assumptions := config.AssumedImagesAt(req.Release)
	assumed, supported := assumptions.Images[req.Architecture]
	switch urn := req.Facts.RHCOSImages[string(req.Architecture)].V2; {
	case !supported:
		out.Error(at, sdk.CodeUnsupported, "Azure has no %s machines", req.Architecture)
	case urn != "":
		req.CheckImage(out, req.Facts.BootImages(), req.Architecture)
		spec.Image = marketplaceImage(parseRHCOS(urn, fact.Child("V2"), out))
	case req.Assume && generationIn(assumptions.Images, osImage(spec.Image).String()) != "": // the base's is assumed too
		out.Warning(at, sdk.CodeAssumed, "without the fact %s, assuming %s", fact, assumptions.Describe(req.Architecture)).Hint(fromStream)
		spec.Image = marketplaceImage(parseRHCOS(assumed.V2, fact, out))
	default:
		reportMissingRHCOS(out, at, fact.Child("V2"), req.Architecture).Hint("or name the image as platform.azure.osImage in this pool")
	}
}

// generationIn returns V1 or V2 if the image is among these, and else "".
func generationIn[K comparable](images map[K]config.RHCOSImage, urn string) (generation string) {
	for _, image := range images {
		switch urn {
		case image.V2:
			return "V2"
		case image.V1:
			generation = "V1"
		}
	}
	return generation
}
