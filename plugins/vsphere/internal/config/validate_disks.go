package config

import (
	"slices"

	"github.com/capigen/capigen/sdk"
)

var diskName = sdk.NewFormat(`^[[:alnum:]]([-\w]{0,78}[[:alnum:]])?$`,
	`up to 80 letters, digits, "-" and "_", with a letter or digit at each end`)

func (c *Cluster) validateDataDisks(out *sdk.Diagnostics, layer sdk.Layer[Machine]) {
	const maxDisks = 29
	at, disks := layer.Path.Child("dataDisks"), layer.Value.DataDisks
	if len(disks) == 0 {
		return
	}
	if gate := c.Profile.MultiDisk; layer.Path != c.Defaults.Path {
		c.RequireGate(out, at, "", gate)
	} else if !c.Config.GateOn(gate) && !c.Invalid(sdk.Field("featureSet"), sdk.Field("featureGates")) {
		out.Warning(at, sdk.CodeRefusedByAPIServer, "the Machine API rejects data disks while the feature gate %s is off", gate.Name).
			Hint("turn it on, or remove the disks")
	}
	if len(disks) > maxDisks {
		out.Error(at, sdk.CodeInvalid, "has %d disks, and may have %d at most", len(disks), maxDisks)
	}
	for i, disk := range disks {
		diskName.Check(out, at.Index(i).Child("name"), disk.Name)
	}
	for i, first := range sdk.RepeatsFunc(disks, func(d DataDisk) string { return d.Name }) {
		out.Error(at.Index(i).Child("name"), sdk.CodeDuplicate, "is also the name of dataDisks[%d]", first)
	}
}

// validateDiskSetup warns of an entry that the installer drops.
func (c *Cluster) validateDiskSetup(out *sdk.Diagnostics, pool Pool) {
	if c.Invalid(pool.Own.Path.Child("dataDisks")) {
		return
	}
	var own []DataDisk
	if pool.Own.Value != nil {
		own = pool.Own.Value.DataDisks
	}
	for i, setup := range pool.DiskSetup {
		disk, key := setup.Disk()
		if disk != nil && !slices.ContainsFunc(own, func(d DataDisk) bool { return d.Name == disk.PlatformDiskID }) {
			at := pool.Path.Child("diskSetup").Index(i).Child(key, "platformDiskID")
			out.Warning(at, sdk.CodeNotAsWritten, "is not the name of one of the pool's own dataDisks, so the installer drops this entry").
				Hint("list the disk in %s: defaultMachinePlatform does not count", pool.Own.Path.Child("dataDisks"))
		}
	}
}
