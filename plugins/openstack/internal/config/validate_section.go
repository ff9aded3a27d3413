package config

import (
	"strings"

	"github.com/capigen/capigen/sdk"
)

// MinimumDisk is the least disk that the installer takes, in GiB. It is also in the tag of [RootVolume.Size].
const MinimumDisk = 25

// validateSection checks one section as written, before merging.
func (c *Cluster) validateSection(out *sdk.Diagnostics, lengths lengthValidator, section sdk.Layer[Machine]) {
	m := section.Value
	zones := List{Items: m.Zones, Path: section.Path.Child("zones")}
	validateZoneNames(out, zones)
	validateIDs(out, section.Path.Child("additionalNetworkIDs"), m.AdditionalNetworkIDs)
	validateIDs(out, section.Path.Child("additionalSecurityGroupIDs"), m.AdditionalSecurityGroupIDs)

	volume, at := m.RootVolume, section.Path.Child("rootVolume")
	if volume == nil {
		return
	}
	validateVolume(out, volume, at)
	if m.LacksVolumeZones() {
		out.Error(at.Child("zones"), sdk.CodeMissing, "is required, since this section has zones").
			Hint("name one Cinder zone for all machines, or one for each compute zone")
	}
	if volume.Type == "" && len(volume.Types) == 0 && !c.Invalid(at.Child("type")) {
		out.Error(at.Child("types"), sdk.CodeMissing, "is required").
			Hint("every rootVolume names its Cinder volume types: they are not inherited")
	}
	lengths.validate("this section", volumeTypes(volume, at), zones)
}

// validateIDs checks a list of networks or of security groups.
func validateIDs(out *sdk.Diagnostics, at sdk.Path, ids []string) {
	for i, id := range ids {
		validateUUID(out, at.Index(i), id)
	}
	for i, first := range sdk.RepeatsFunc(ids, strings.ToLower) {
		if IsID(ids[i]) {
			out.Warning(at.Index(i), sdk.CodeDuplicate, "repeats entry %d of this list", first)
			return
		}
	}
}

// LacksVolumeZones reports whether a section has zones, and a root volume without any.
func (m *Machine) LacksVolumeZones() bool {
	return m != nil && len(m.Zones) > 0 && m.RootVolume != nil && len(m.RootVolume.Zones) == 0
}

// validateVolume checks what a root volume has, whatever it lacks.
func validateVolume(out *sdk.Diagnostics, volume *RootVolume, at sdk.Path) {
	sdk.CheckDiskSize(out, at.Child("size"), volume.Size)
	validateZoneNames(out, List{Items: volume.Zones, Path: at.Child("zones")})
	old, types := at.Child("type"), at.Child("types")
	if volume.Type != "" {
		out.Deprecated(old, "types")
		if len(volume.Types) > 0 {
			out.Error(old, sdk.CodeConflict, "cannot be set with types").Hint("keep only types")
		}
	}
	for i, name := range volume.Types {
		if name == "" {
			out.Error(types.Index(i), sdk.CodeInvalid, "is empty")
		}
	}
}

func validateZoneNames(out *sdk.Diagnostics, zones List) {
	for i, name := range zones.Items {
		if name == "" && len(zones.Items) > 1 {
			out.Error(zones.ItemPath(i), sdk.CodeInvalid, "is empty").Hint("an empty name, for the default zone, must be alone in its list")
		}
	}
}
