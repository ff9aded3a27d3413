package provider

import (
	"cmp"
	"maps"
	"regexp"
	"slices"

	machinev1beta1 "github.com/openshift/api/machine/v1beta1"

	"github.com/capigen/capigen/plugins/aws/internal/config"
	"github.com/capigen/capigen/sdk"
)

type (
	poolRequest = sdk.PoolRequest[config.PoolSettings, config.Facts]
	poolSet     = sdk.PoolSet[config.PoolSettings, machineSpec, config.Facts]
	machineSpec = machinev1beta1.AWSMachineProviderConfig
)

// pools returns the provider's part in the machine pools of capigen.yaml.
func pools() sdk.Pools[config.PoolSettings, machineSpec, config.Facts] {
	return sdk.Pools[config.PoolSettings, machineSpec, config.Facts]{
		Apply:     applySettings,
		Image:     applyImage,
		Check:     checkSpec,
		CheckSets: checkSets,

		ZoneFields:            []string{"/placement/region", "/placement/availabilityZone", "/subnet"},
		SizeFields:            []string{"/instanceType"},
		BootImageFields:       []string{"/ami"},
		PoolOnlyFields:        []string{"/spotMarketOptions", "/marketType", "/capacityReservationId"},
		ClusterOwnsBootImages: "4.19",
		Controllers:           sdk.Controllers{CountGPUs: true},

		Zone:    func(_ *sdk.LiveCluster, spec *machineSpec) string { return spec.Placement.AvailabilityZone },
		Traits:  func(_, spec *machineSpec) sdk.Traits { return traitsOf(spec.InstanceType) },
		Lift:    liftSettings,
		Default: defaultSpec,
	}
}

func applySettings(req *poolRequest, spec *machineSpec, out *sdk.Diagnostics) {
	s := req.Settings
	s.Validate(out, req.Path)
	validateAMI(out, req.Path.Child("amiID"), s.AMIID, req.Architecture, req.Facts.AMIs)
	validateSecurityGroups(out, req.Path.Child("additionalSecurityGroupIDs"), s.SecurityGroups)

	spec.InstanceType = cmp.Or(s.Type, spec.InstanceType)
	if s.AMIID != "" {
		spec.AMI = withID(s.AMIID)
	}
	if s.RootVolume != (config.PoolVolume{}) {
		applyVolume(s.RootVolume, ensureRootVolume(spec))
	}
	applyDataVolumes(s.DataVolumes, spec)
	applyTags(s.UserTags, spec)
	if s.Subnet != "" {
		spec.Subnet = subnetReference(s.Subnet)
	}
	if authentication := s.MetadataService.Authentication; authentication != "" {
		spec.MetadataServiceOptions.Authentication = machinev1beta1.MetadataServiceAuthentication(authentication)
	}
	for _, id := range slices.Sorted(slices.Values(s.SecurityGroups)) {
		if !hasGroup(spec, id) {
			spec.SecurityGroups = append(spec.SecurityGroups, withID(id))
		}
	}
	if s.Spot != nil {
		spec.SpotMarketOptions = cmp.Or(spec.SpotMarketOptions, &machinev1beta1.SpotMarketOptions{})
		if s.Spot.MaxPrice != "" {
			spec.SpotMarketOptions.MaxPrice = &s.Spot.MaxPrice
		}
	}
}

// applyTags replaces the spec's tags of the same keys in place, and appends the others in order.
func applyTags(tags map[string]string, spec *machineSpec) {
	for _, key := range slices.Sorted(maps.Keys(tags)) {
		if i := tagIndex(spec, key); i >= 0 {
			spec.Tags[i].Value = tags[key]
		} else {
			spec.Tags = append(spec.Tags, machinev1beta1.TagSpecification{Name: key, Value: tags[key]})
		}
	}
}

func tagIndex(spec *machineSpec, key string) int {
	return slices.IndexFunc(spec.Tags, func(tag machinev1beta1.TagSpecification) bool { return tag.Name == key })
}

var subnetID = regexp.MustCompile(`^subnet-[0-9a-f]+$`)

func subnetReference(idOrName string) machinev1beta1.AWSResourceReference {
	if subnetID.MatchString(idOrName) {
		return withID(idOrName)
	}
	return withName(idOrName)
}

// subnetOf returns the ID of a spec's subnet, or the one name by which it is found, or "".
func subnetOf(spec *machineSpec) string {
	subnet := spec.Subnet
	if subnet.ID != nil { // which wins over filters
		return *subnet.ID
	}
	if len(subnet.Filters) == 1 && subnet.Filters[0].Name == nameFilter && len(subnet.Filters[0].Values) == 1 {
		return subnet.Filters[0].Values[0]
	}
	return ""
}

func applyImage(req *poolRequest, spec *machineSpec, out *sdk.Diagnostics) {
	id, fact := *req.Facts.AMIs.For(req.Architecture), req.FactsPath.Child("amis", string(req.Architecture))
	switch {
	case !config.Supports(req.Architecture):
		out.Error(req.ArchitecturePath, sdk.CodeUnsupported, "AWS has no %s machines", req.Architecture)
	case id == "":
		out.MissingFact(req.ArchitecturePath, fact, imageExample(req.Architecture)).
			Hint("or name the image as platform.aws.amiID in this pool")
	default:
		validateAMI(out, fact, id, req.Architecture, req.Facts.AMIs)
		req.CheckImage(out, req.Facts.BootImages(spec.Placement.Region), req.Architecture)
		spec.AMI = withID(id)
	}
}

func hasGroup(spec *machineSpec, id string) bool {
	return slices.ContainsFunc(spec.SecurityGroups, func(g machinev1beta1.AWSResourceReference) bool { return g.ID != nil && *g.ID == id })
}
