package provider

import (
	"cmp"
	"fmt"
	"slices"

	machinev1beta1 "github.com/openshift/api/machine/v1beta1"
	"k8s.io/utils/ptr"

	"github.com/capigen/capigen/plugins/azure/internal/config"
	"github.com/capigen/capigen/sdk"
)

type dataDisk = machinev1beta1.DataDisk

func indexOfDisk(disks []dataDisk, nameSuffix string) int {
	return slices.IndexFunc(disks, func(disk dataDisk) bool { return disk.NameSuffix == nameSuffix })
}

// applyDataDisks changes the base's disks that the settings name, and appends the others.
func applyDataDisks(req *poolRequest, spec *machineSpec, out *sdk.Diagnostics) {
	const luns = 64
	written, at := req.Settings.DataDisks, req.Path.Child("dataDisks")
	if !config.ValidateCount(out, at, len(written), luns) {
		return
	}
	for i, w := range written {
		if place := indexOfDisk(spec.DataDisks, w.NameSuffix); place >= 0 {
			changeDataDisk(&spec.DataDisks[place], w)
			continue
		}
		disk := dataDisk{
			NameSuffix: w.NameSuffix, Lun: freeLUN(spec.DataDisks, written), DeletionPolicy: machinev1beta1.DiskDeletionPolicyTypeDelete,
		}
		changeDataDisk(&disk, w)
		if disk.DiskSizeGB == 0 {
			out.Error(at.Index(i).Child("diskSizeGB"), sdk.CodeMissing, "is required, since the base has no disk of this nameSuffix")
			continue
		}
		spec.DataDisks = append(spec.DataDisks, disk)
	}
}

func changeDataDisk(disk *dataDisk, w config.PoolDataDisk) {
	disk.DiskSizeGB = cmp.Or(w.DiskSizeGB, disk.DiskSizeGB)
	disk.CachingType = cmp.Or(machinev1beta1.CachingTypeOption(w.CachingType), disk.CachingType)
	disk.DeletionPolicy = cmp.Or(machinev1beta1.DiskDeletionPolicyType(w.DeletionPolicy), disk.DeletionPolicy)
	disk.Lun = ptr.Deref(w.LUN, disk.Lun)
	managed := &disk.ManagedDisk
	managed.StorageAccountType = cmp.Or(machinev1beta1.StorageAccountType(w.ManagedDisk.StorageAccountType), managed.StorageAccountType)
	if set := w.ManagedDisk.DiskEncryptionSet; set != nil {
		managed.DiskEncryptionSet = &machinev1beta1.DiskEncryptionSetParameters{ID: set.ID}
	}
}

// freeLUN returns the lowest that no disk has, and no setting asks for.
func freeLUN(disks []dataDisk, written []config.PoolDataDisk) (lun int32) {
	for slices.ContainsFunc(disks, func(disk dataDisk) bool { return disk.Lun == lun }) ||
		slices.ContainsFunc(written, func(w config.PoolDataDisk) bool { return w.LUN != nil && *w.LUN == lun }) {
		lun++
	}
	return lun
}

// liftDataDisks returns nothing unless the disks start with the base's, which no setting can remove or reorder.
func liftDataDisks(base, disks []dataDisk) []config.PoolDataDisk {
	sameName := func(a, b dataDisk) bool { return a.NameSuffix == b.NameSuffix }
	if len(disks) < len(base) || !slices.EqualFunc(base, disks[:len(base)], sameName) {
		return nil
	}
	var lifted []config.PoolDataDisk
	for i, disk := range disks {
		was := dataDisk{Lun: -1, DeletionPolicy: machinev1beta1.DiskDeletionPolicyTypeDelete}
		if i < len(base) {
			was = base[i]
		}
		if w := liftDataDisk(was, disk); w != (config.PoolDataDisk{NameSuffix: disk.NameSuffix}) {
			lifted = append(lifted, w)
		}
	}
	return lifted
}

func liftDataDisk(base, disk dataDisk) config.PoolDataDisk {
	w := config.PoolDataDisk{
		NameSuffix:     disk.NameSuffix,
		DiskSizeGB:     sdk.Changed(base.DiskSizeGB, disk.DiskSizeGB),
		CachingType:    string(sdk.Changed(base.CachingType, disk.CachingType)),
		DeletionPolicy: string(sdk.Changed(base.DeletionPolicy, disk.DeletionPolicy)),
	}
	if disk.Lun != base.Lun {
		w.LUN = &disk.Lun
	}
	w.ManagedDisk.StorageAccountType = string(sdk.Changed(base.ManagedDisk.StorageAccountType, disk.ManagedDisk.StorageAccountType))
	if id := sdk.Changed(keySetID(base.ManagedDisk.DiskEncryptionSet), keySetID(disk.ManagedDisk.DiskEncryptionSet)); id != "" {
		w.ManagedDisk.DiskEncryptionSet = &config.KeySetReference{ID: id}
	}
	return w
}

func keySetID(set *machinev1beta1.DiskEncryptionSetParameters) string {
	if set == nil {
		return ""
	}
	return set.ID
}

// dataDiskOrigin returns where the pool sets a field of the spec's data disk i, given its keys.
func dataDiskOrigin(req *poolRequest, spec *machineSpec, i int, keys ...string) sdk.Path {
	place := slices.IndexFunc(req.Settings.DataDisks, func(w config.PoolDataDisk) bool { return w.NameSuffix == spec.DataDisks[i].NameSuffix })
	if place >= 0 && !req.Patches("dataDisks") {
		return req.Path.Child("dataDisks").Index(place).Child(keys...)
	}
	return req.Origin(fmt.Sprintf("dataDisks[%d]", i)).Child(keys...)
}

// checkDisksKept reports a disk that a patch has lost by listing others. An empty list, or null, removes them on purpose.
func checkDisksKept(sets []sdk.PoolSet[config.PoolSettings, machineSpec, config.Facts], out *sdk.Diagnostics) {
	for _, set := range sets {
		if len(set.Spec.DataDisks) == 0 || !set.Patches("dataDisks") {
			continue
		}
		var expected []string
		for _, disk := range set.Base.DataDisks {
			expected = append(expected, disk.NameSuffix)
		}
		for _, disk := range set.Settings.DataDisks {
			expected = append(expected, disk.NameSuffix)
		}
		if i := slices.IndexFunc(expected, func(name string) bool { return indexOfDisk(set.Spec.DataDisks, name) < 0 }); i >= 0 {
			out.Warning(set.Origin("dataDisks"), sdk.CodeNotAsWritten, "replaces the whole list, so the machines lose the disk %q", expected[i]).
				Hint("the setting dataDisks, beside providerSpec, adds to the base's")
		}
	}
}
