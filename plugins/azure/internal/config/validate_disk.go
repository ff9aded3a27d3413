package config

import (
	"cmp"

	"k8s.io/utils/ptr"

	"github.com/capigen/capigen/sdk"
)

func (c *Cluster) validateOSDisk(out *sdk.Diagnostics, layer sdk.Layer[Machine]) {
	const smallestOnStack, largestOnStack = 128, 1023
	disk, at := layer.Value.OSDisk, layer.Path.Child("osDisk")
	if size := disk.DiskSizeGB; c.Platform.OnStack() && size != 0 && (size < smallestOnStack || size > largestOnStack) {
		out.Error(at.Child("diskSizeGB"), sdk.CodeInvalid, "must be from %d to %d on %s", smallestOnStack, largestOnStack, CloudStack)
	}
	if disk.DiskType == DiskStandard && c.reachesControlPlane(layer) {
		out.Error(at.Child("diskType"), sdk.CodeInvalid, "%s is too slow for the control plane", DiskStandard).
			Hint("it can be set only in a compute pool's own section")
	}
	validateKeySet(out, at.Child("diskEncryptionSet"), disk.DiskEncryptionSet, c.Profile.DefaultKeySubscription)
	if disk.SecurityProfile != nil {
		validateKeySet(out, at.Child("securityProfile", "diskEncryptionSet"), disk.SecurityProfile.DiskEncryptionSet, false)
	}
}

func validateKeySet(out *sdk.Diagnostics, at sdk.Path, set *DiskEncryptionSet, defaultSubscription bool) {
	if set == nil {
		return
	}
	if set.SubscriptionID != "" || !defaultSubscription {
		uuidFormat.validate(out, at.Child("subscriptionId"), set.SubscriptionID)
	}
	groupFormat.validate(out, at.Child("resourceGroup"), set.ResourceGroup)
	keySetFormat.validate(out, at.Child("name"), set.Name)
}

// validateDataDisks checks the pool's own disks, and that each entry of diskSetup has one.
func (c *Cluster) validateDataDisks(out *sdk.Diagnostics, pool Pool) {
	const luns = 64
	disks, at, setups := pool.Platform.DataDisks, pool.Origin("dataDisks"), pool.DiskSetup
	if len(disks) > 0 {
		c.RequireGate(out, at, "", c.Profile.DataDisksGate)
	}
	if inherited := at == c.Defaults.Path.Child("dataDisks"); inherited || !ValidateCount(out, at, len(disks), luns) {
		return
	}
	if len(disks) > 0 && c.Platform.OnStack() {
		out.Warning(at, sdk.CodeCannotWork, "machines on %s cannot have data disks, though the installer takes them", CloudStack)
	}
	if len(disks) < len(setups) {
		out.Error(at, sdk.CodeMissing, "needs a disk for each entry of diskSetup, which has %d", len(setups)).Hint(pairedByPosition)
	}
	for i, disk := range disks {
		at := at.Index(i)
		ValidateLength(out, at.Child("nameSuffix"), disk.NameSuffix)
		if i < len(setups) && !c.Invalid(pool.Path.Child("diskSetup").Index(i)) {
			if named, _ := setups[i].Disk(); named != nil && named.PlatformDiskID != disk.NameSuffix {
				out.Error(at.Child("nameSuffix"), sdk.CodeConflict, "must be %q, the platformDiskID of diskSetup[%d]", named.PlatformDiskID, i).
					Hint(pairedByPosition)
			}
		}
		if disk.DiskSizeGB <= 0 {
			out.Error(at.Child("diskSizeGB"), sdk.CodeInvalid, "must be at least 1")
		}
		if disk.LUN == nil && len(setups) > 0 {
			out.Error(at.Child("lun"), sdk.CodeMissing, "is required in a pool with a diskSetup")
		}
		if disk.ManagedDisk != nil {
			c.validateManagedDisk(out, at.Child("managedDisk"), disk.ManagedDisk)
		}
	}
	c.validateLUNs(out, at, disks)
}

const pairedByPosition = "dataDisks and diskSetup pair by position"

func (c *Cluster) validateLUNs(out *sdk.Diagnostics, at sdk.Path, disks []DataDisk) {
	const absent = -1
	lunOf := func(disk DataDisk) int32 { return ptr.Deref(disk.LUN, absent) }
	for i, first := range sdk.RepeatsFunc(disks, lunOf) {
		if lunOf(disks[i]) != absent {
			out.Error(at.Index(i).Child("lun"), sdk.CodeDuplicate, "repeats the lun of dataDisks[%d]", first)
		}
	}
	for i, first := range sdk.RepeatsFunc(disks, func(disk DataDisk) int32 { return max(lunOf(disk), 0) }) {
		if (disks[i].LUN == nil || disks[first].LUN == nil) && !c.Invalid(at) && c.Wanted.MachineAPI {
			out.Warning(at.Index(i).Child("lun"), sdk.CodeRefusedByAPIServer,
				"is 0 in the Machine API objects, as is that of dataDisks[%d], which an API server refuses", first).
				Hint("give each disk a lun of its own")
		}
	}
}

func (c *Cluster) validateManagedDisk(out *sdk.Diagnostics, at sdk.Path, disk *ManagedDisk) {
	ValidateLength(out, at.Child("storageAccountType"), disk.StorageAccountType)
	at = at.Child("diskEncryptionSet")
	if disk.SecurityProfile == nil {
		if disk.DiskEncryptionSet != nil {
			out.Error(at, sdk.CodeConflict, "needs securityProfile beside it, without which the installer crashes").
				Hint("name the same set in securityProfile.diskEncryptionSet")
		}
		return
	}
	own, profile := cmp.Or(disk.DiskEncryptionSet, &KeySetReference{}), cmp.Or(disk.SecurityProfile.DiskEncryptionSet, &KeySetReference{})
	if *own != *profile && c.Wanted.MachineAPI {
		out.Warning(at, sdk.CodeNotAsWritten, "differs from securityProfile.diskEncryptionSet").
			Hint("Machine API objects get the latter, and only if the former is present: name one set in both")
	}
}
