package provider

import (
	"math"
	"reflect"
	"slices"

	machinev1 "github.com/openshift/api/machine/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/utils/ptr"

	"github.com/capigen/capigen/plugins/nutanix/internal/config"
	"github.com/capigen/capigen/sdk"
)

// liftSettings returns the settings that take base as near to spec as settings can.
// A field that the webhook would refuse is no valid setting, and is left to a patch.
func liftSettings(base, spec *machineSpec) config.PoolSettings {
	refused := map[string]bool{}
	for _, r := range refusals(spec) {
		refused[r.topField()] = true
	}
	s := config.PoolSettings{
		CPUs:           max(0, sdk.Changed(base.VCPUSockets, spec.VCPUSockets)),
		CoresPerSocket: max(0, sdk.Changed(base.VCPUsPerSocket, spec.VCPUsPerSocket)),
		MemoryMiB:      sdk.Changed(count(base.MemorySize, mebibyte), count(spec.MemorySize, mebibyte)),
		OSDisk:         config.PoolOSDisk{DiskSizeGiB: sdk.Changed(count(base.SystemDiskSize, gibibyte), count(spec.SystemDiskSize, gibibyte))},
	}
	if !refused["bootType"] {
		s.BootType = string(sdk.Changed(base.BootType, spec.BootType))
	}
	if !refused["image"] {
		s.Image = changedIdentifier(base.Image, spec.Image)
	}
	if !refused["project"] {
		s.Project = changedIdentifier(base.Project, spec.Project)
	}
	for _, c := range spec.Categories {
		if !refused["categories"] && !slices.Contains(base.Categories, c) {
			s.Categories = append(s.Categories, config.Category(c))
		}
	}
	if !refused["gpus"] {
		s.GPUs = changedList(base.GPUs, spec.GPUs, liftGPU)
	}
	if !refused["dataDisks"] {
		s.DataDisks = changedList(base.DataDisks, spec.DataDisks, liftDisk)
	}
	return s
}

// count returns a size in whole units, or 0 if no setting can say it.
func count(size resource.Quantity, unit int64) int32 {
	bytes := size.Value()
	n := bytes / unit
	if n < 0 || n > math.MaxInt32 || bytes%unit != 0 {
		return 0
	}
	return int32(n)
}

// changedList returns nil if the list is the base's.
func changedList[Item, Setting any](base, list []Item, lift func(Item) Setting) []Setting {
	settings := convert(list, lift)
	if reflect.DeepEqual(convert(base, lift), settings) {
		return nil
	}
	return settings
}

func changedIdentifier(base, id identifier) *config.Identifier {
	changed := sdk.Changed(liftIdentifier(base), liftIdentifier(id))
	if changed.Type == "" {
		return nil
	}
	return &changed
}

// liftIdentifier keeps only the key that the type names.
func liftIdentifier(id identifier) config.Identifier {
	if id.Type == machinev1.NutanixIdentifierName {
		return config.Identifier{Type: config.ByName, Name: ptr.Deref(id.Name, "")}
	}
	return config.Identifier{Type: string(id.Type), UUID: ptr.Deref(id.UUID, "")}
}

func liftGPU(g machinev1.NutanixGPU) config.GPU {
	return config.GPU{Type: string(g.Type), Name: ptr.Deref(g.Name, ""), DeviceID: g.DeviceID}
}

func liftDisk(d machinev1.NutanixVMDisk) config.PoolDisk {
	disk := config.PoolDisk{Disk: config.Disk{DiskSize: d.DiskSize.String()}}
	if p := d.DeviceProperties; p != nil {
		disk.DeviceProperties = &config.DeviceProperties{
			DeviceType: string(p.DeviceType), AdapterType: string(p.AdapterType), DeviceIndex: p.DeviceIndex,
		}
	}
	if storage := d.StorageConfig; storage != nil {
		disk.StorageConfig = &config.PoolStorage{DiskMode: string(storage.DiskMode)}
		if storage.StorageContainer != nil {
			disk.StorageConfig.StorageContainer = &config.PoolContainer{UUID: ptr.Deref(storage.StorageContainer.UUID, "")}
		}
	}
	if d.DataSource != nil {
		image := liftIdentifier(*d.DataSource)
		disk.DataSourceImage = &config.PoolImage{UUID: image.UUID, Name: image.Name}
	}
	return disk
}
