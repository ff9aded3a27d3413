package provider

import (
	"cmp"
	"slices"

	machinev1alpha1 "github.com/openshift/api/machine/v1alpha1"

	"github.com/capigen/capigen/plugins/openstack/internal/config"
	"github.com/capigen/capigen/sdk"
)

type (
	poolRequest = sdk.PoolRequest[config.PoolSettings, config.Facts]
	machineSpec = machinev1alpha1.OpenstackProviderSpec
)

// pools returns the provider's part in the machine pools of capigen.yaml. The Machine
// API's webhook neither defaults nor checks an OpenStack spec.
func pools() sdk.Pools[config.PoolSettings, machineSpec, config.Facts] {
	return sdk.Pools[config.PoolSettings, machineSpec, config.Facts]{
		Apply: applySettings,
		Check: checkSpec,

		ZoneFields:      []string{"/availabilityZone", "/rootVolume/availabilityZone"},
		BootImageFields: []string{"/image", "/rootVolume/sourceUUID"},
		SizeFields:      []string{"/flavor"},

		Zone: func(_ *sdk.LiveCluster, spec *machineSpec) string { return spec.AvailabilityZone },
		Lift: liftSettings,
	}
}

func applySettings(req *poolRequest, spec *machineSpec, out *sdk.Diagnostics) {
	s := req.Settings
	s.Validate(out, req.Path)

	spec.Flavor = cmp.Or(s.Type, spec.Flavor)
	if s.RootVolume != nil && spec.RootVolume == nil {
		addRootVolume(req, spec, out)
	}
	if s.RootVolume != nil {
		applyVolume(req, spec.RootVolume, out)
	}
	*imageOf(spec) = cmp.Or(s.Image, *imageOf(spec))
	for _, id := range s.AdditionalNetworkIDs {
		if !hasNetwork(spec, id) {
			spec.Networks = append(spec.Networks, additionalNetwork(id))
		}
	}
	for _, id := range s.AdditionalSecurityGroupIDs {
		if !hasGroup(spec, id) {
			spec.SecurityGroups = append(spec.SecurityGroups, machinev1alpha1.SecurityGroupParam{UUID: id})
		}
	}
}

// addRootVolume makes machines boot from a volume of their image.
func addRootVolume(req *poolRequest, spec *machineSpec, out *sdk.Diagnostics) {
	spec.RootVolume, spec.Image = &machinev1alpha1.RootVolume{SourceUUID: spec.Image}, ""
	// The host would take the image's move for another image.
	if req.Architecture != req.BaseArchitecture && req.Settings.Image == "" && !req.Patches("rootVolume.sourceUUID") {
		out.Error(req.Path.Child("image"), sdk.CodeMissing, "is required, since the base's image is %s", req.BaseArchitecture)
	}
}

func applyVolume(req *poolRequest, volume *machinev1alpha1.RootVolume, out *sdk.Diagnostics) {
	written := req.Settings.RootVolume
	types, zones := written.Lists(req.Path.Child("rootVolume"))
	volume.Size = cmp.Or(written.Size, volume.Size)
	setForZone(&volume.VolumeType, types, req, out)
	setForZone(&volume.Zone, zones, req, out)
}

// setForZone sets a field from a list that has no item, one for all machines, or one for each zone.
func setForZone(field *string, list config.List, req *poolRequest, out *sdk.Diagnostics) {
	switch n := len(list.Items); {
	case n == 1:
		*field = list.Items[0]
	case n > 1 && n == req.ZoneCount:
		*field = list.Items[req.ZoneIndex]
	case n > 1:
		out.Error(list.Path, sdk.CodeConflict, "has %d entries, but they pair up with the pool's zones, which are %d", n, req.ZoneCount).
			Hint("give one entry for all machines, or one for each zone")
	}
}

// checkSpec checks a pool's finished spec.
func checkSpec(req *poolRequest, spec *machineSpec, out *sdk.Diagnostics) {
	require := func(ok bool, field string, setting ...string) {
		if !ok {
			out.Error(req.Origin(field, setting...), sdk.CodeMissing, "is required")
		}
	}
	require(spec.Flavor != "", "flavor")
	if volume := spec.RootVolume; volume != nil {
		require(volume.SourceUUID != "", "rootVolume.sourceUUID")
		require(volume.Size > 0, "rootVolume.diskSize", "rootVolume", "size")
		if req.Patches("image") && spec.Image != "" && spec.Image != volume.SourceUUID {
			out.Warning(req.Origin("image"), sdk.CodeNotAsWritten, "is ignored, since machines boot from a root volume").
				Hint("use the setting image")
		}
	} else {
		require(spec.Image != "", "image")
	}
}

// imageOf returns the field that names the image. With a root volume, the Machine API reads no other.
func imageOf(spec *machineSpec) *string {
	if spec.RootVolume != nil {
		return &spec.RootVolume.SourceUUID
	}
	return &spec.Image
}

func hasNetwork(spec *machineSpec, id string) bool {
	return slices.ContainsFunc(spec.Networks, func(n machinev1alpha1.NetworkParam) bool { return n.UUID == id })
}

func hasGroup(spec *machineSpec, id string) bool {
	return slices.ContainsFunc(spec.SecurityGroups, func(g machinev1alpha1.SecurityGroupParam) bool { return g.UUID == id })
}
