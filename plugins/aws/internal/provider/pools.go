package provider

import (
	"cmp"
	"slices"

	machinev1beta1 "github.com/openshift/api/machine/v1beta1"
	"k8s.io/utils/ptr"

	"github.com/capigen/capigen/plugins/aws/internal/config"
	"github.com/capigen/capigen/sdk"
)

type (
	poolRequest = sdk.PoolRequest[config.PoolSettings, config.Facts]
	machineSpec = machinev1beta1.AWSMachineProviderConfig
)

// pools returns the provider's part in the machine pools of capigen.yaml.
func pools() sdk.Pools[config.PoolSettings, machineSpec, config.Facts] {
	return sdk.Pools[config.PoolSettings, machineSpec, config.Facts]{
		Apply: applySettings,
		Image: applyImage,
		Check: checkSpec,

		ZoneFields:            []string{"/placement/region", "/placement/availabilityZone", "/subnet"},
		SizeFields:            []string{"/instanceType"},
		BootImageFields:       []string{"/ami"},
		PoolOnlyFields:        []string{"/spotMarketOptions", "/marketType"},
		ClusterOwnsBootImages: "4.19",

		Zone:    func(_ *sdk.LiveCluster, spec *machineSpec) string { return spec.Placement.AvailabilityZone },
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

func applyVolume(v config.PoolVolume, ebs *machinev1beta1.EBSBlockDeviceSpec) {
	if v.Type != "" {
		ebs.VolumeType = &v.Type
	}
	if v.Size != 0 {
		ebs.VolumeSize = &v.Size
	}
	ebs.Iops = cmp.Or(v.IOPS, ebs.Iops)
	ebs.ThroughputMib = cmp.Or(v.Throughput, ebs.ThroughputMib)
	if v.Throughput != nil && *v.Throughput == 0 {
		ebs.ThroughputMib = nil
	}
	if v.KMSKeyARN != "" {
		ebs.Encrypted, ebs.KMSKey = new(true), machinev1beta1.AWSResourceReference{ARN: &v.KMSKeyARN}
	}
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

// rootDevice returns the index of the root disk, which has no device name or that of RHCOS's root, or -1.
func rootDevice(spec *machineSpec) int {
	return slices.IndexFunc(spec.BlockDevices, func(d machinev1beta1.BlockDeviceMappingSpec) bool {
		return d.DeviceName == nil || *d.DeviceName == "/dev/xvda"
	})
}

// ensureRootVolume returns the root disk's volume, and adds one to a spec that leaves it to the image.
func ensureRootVolume(spec *machineSpec) *machinev1beta1.EBSBlockDeviceSpec {
	if rootDevice(spec) < 0 {
		spec.BlockDevices = append(spec.BlockDevices, machinev1beta1.BlockDeviceMappingSpec{})
	}
	root := &spec.BlockDevices[rootDevice(spec)]
	root.EBS = cmp.Or(root.EBS, &machinev1beta1.EBSBlockDeviceSpec{})
	return root.EBS
}

// rootVolume returns the root disk in the install-config's terms.
func rootVolume(spec *machineSpec) config.RootVolume {
	i := rootDevice(spec)
	if i < 0 || spec.BlockDevices[i].EBS == nil {
		return config.RootVolume{}
	}
	ebs := spec.BlockDevices[i].EBS
	return config.RootVolume{
		Type:       ptr.Deref(ebs.VolumeType, ""),
		Size:       ptr.Deref(ebs.VolumeSize, 0),
		IOPS:       ptr.Deref(ebs.Iops, 0),
		Throughput: ebs.ThroughputMib,
		KMSKeyARN:  ptr.Deref(ebs.KMSKey.ARN, ""),
	}
}

func hasGroup(spec *machineSpec, id string) bool {
	return slices.ContainsFunc(spec.SecurityGroups, func(g machinev1beta1.AWSResourceReference) bool { return g.ID != nil && *g.ID == id })
}
