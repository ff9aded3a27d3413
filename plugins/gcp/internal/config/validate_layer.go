package config

import "github.com/capigen/capigen/sdk"

// The limits of a disk's size.
const (
	MinDiskGB = 16
	MaxDiskGB = 65536
)

var networkTag = sdk.NewFormat(`^[a-z]([a-z0-9-]{0,61}[a-z0-9])?$`,
	`1 to 63 lowercase letters, digits and "-", with a letter first and no "-" last`)

// validateLayer checks one section as it was written, even where a later one overrides it.
func (c *Cluster) validateLayer(out *sdk.Diagnostics, layer sdk.Layer[Machine]) {
	m, at := layer.Value, layer.Path
	for i, zone := range m.Zones {
		if !InRegion(zone, c.Platform.Region) {
			out.Error(at.Child("zones").Index(i), sdk.CodeInvalid, "is not a zone of %s", c.Platform.Region).
				Hint("write the full name, such as %s-b", c.Platform.Region)
		}
	}
	if !ValidDiskSize(m.OSDisk.SizeGB) {
		out.Error(at.Child("osDisk", "diskSizeGB"), sdk.CodeInvalid, "must be from %d to %d", MinDiskGB, MaxDiskGB)
	}
	validateNetworkTags(out, at.Child("tags"), m.Tags)
	if m.OSDisk.Type == PDStandard && (at == c.Defaults.Path || at == c.ControlPlane.Own.Path) {
		out.Error(at.Child("osDisk", "diskType"), sdk.CodeInvalid, "pd-standard is too slow for a control plane").
			Hint("only a compute pool's own section may have it")
	}
	if c.Profile.ConfidentialLayers && m.ConfidentialCompute == Enabled && m.OnHostMaintenance != Terminate {
		out.Error(at.Child("onHostMaintenance"), sdk.CodeConflict, "must be Terminate with confidentialCompute")
	}
}

// ValidDiskSize reports whether a disk can have the size. 0 leaves it to a default.
func ValidDiskSize(gb int64) bool { return gb == 0 || MinDiskGB <= gb && gb <= MaxDiskGB }

func validateNetworkTags(out *sdk.Diagnostics, list sdk.Path, tags []string) {
	for i, tag := range tags {
		networkTag.Check(out, list.Index(i), tag)
	}
}
