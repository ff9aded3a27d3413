package provider

import (
	"slices"

	"github.com/capigen/capigen/plugins/gcp/internal/config"
	"github.com/capigen/capigen/sdk"
)

type poolSet = sdk.PoolSet[config.PoolSettings, machineSpec, config.Facts]

// checkSets reports what a patch loses by replacing a list.
func checkSets(sets []poolSet, out *sdk.Diagnostics) {
	for _, set := range sets {
		code := sdk.CodeNotAsWritten
		if set.Imported {
			code = sdk.CodeRisky // an import writes such a patch for a set that runs without these
		}
		if tag := lostTag(set); tag != "" {
			out.Warning(set.Origin("tags"), code, "drops the tag %s, which firewall rules may match", tag).
				Hint("a list in a patch replaces the base's; the setting tags adds to it")
		}
		hadKey := bootDisk(set.Base).EncryptionKey != nil || set.Settings.OSDisk.EncryptionKey != nil
		if hadKey && bootIndex(set.Spec) >= 0 && bootDisk(set.Spec).EncryptionKey == nil {
			out.Warning(set.Origin("disks"), code, "drops the boot disk's encryptionKey").Hint(replacesDisks)
		}
		if setting := undoneSetting(set); setting != "" {
			out.Warning(set.Origin("disks"), code, "undoes the pool's %s", setting).Hint(replacesDisks)
		}
	}
}

// lostTag returns the workers' tag or one of the pool's own, if the finished spec lacks it.
func lostTag(set poolSet) string {
	wanted := set.Settings.Tags
	// The webhook puts the workers' tag back into an empty list.
	if workers := workerTag(set.InfraID); slices.Contains(set.Base.Tags, workers) && len(set.Spec.Tags) > 0 {
		wanted = append([]string{workers}, wanted...)
	}
	if i := slices.IndexFunc(wanted, func(tag string) bool { return !slices.Contains(set.Spec.Tags, tag) }); i >= 0 {
		return wanted[i]
	}
	return ""
}

// undoneSetting returns a setting of the boot disk that the finished spec does not follow.
func undoneSetting(set poolSet) string {
	switch s, boot := set.Settings, bootDisk(set.Spec); {
	case s.OSDisk.SizeGB != 0 && s.OSDisk.SizeGB != boot.SizeGB:
		return "osDisk.diskSizeGB"
	case s.OSDisk.Type != "" && s.OSDisk.Type != boot.Type:
		return "osDisk.diskType"
	case s.OSImage != nil && s.OSImage.String() != boot.Image:
		return "osImage"
	}
	return ""
}
