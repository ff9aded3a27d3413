package provider

import (
	"cmp"
	"slices"

	machinev1 "github.com/openshift/api/machine/v1"

	"github.com/capigen/capigen/plugins/nutanix/internal/config"
	"github.com/capigen/capigen/sdk"
)

type poolRequest = sdk.PoolRequest[config.PoolSettings, config.Facts]

// pools returns the provider's part in the machine pools of capigen.yaml.
func pools() sdk.Pools[config.PoolSettings, machineSpec, config.Facts] {
	return sdk.Pools[config.PoolSettings, machineSpec, config.Facts]{
		Apply: applySettings,
		Check: checkSpec,

		ZoneFields:      []string{"/failureDomain/name", "/cluster", "/subnets"},
		SizeFields:      []string{"/vcpuSockets", "/vcpusPerSocket", "/memorySize", "/systemDiskSize"},
		BootImageFields: []string{"/image"},
		PoolOnlyFields:  []string{"/gpus"},
		Controllers:     sdk.Controllers{NameComputers: true},

		Zone:     failureDomainOf,
		Capacity: capacity,
		Traits:   func(_, spec *machineSpec) sdk.Traits { return sdk.Traits{GPUs: len(spec.GPUs) > 0} },
		Lift:     liftSettings,
		Default:  defaultSpec,
	}
}

func failureDomainOf(_ *sdk.LiveCluster, spec *machineSpec) string {
	if spec.FailureDomain == nil {
		return ""
	}
	return spec.FailureDomain.Name
}

func capacity(spec *machineSpec) (cpus, memoryMiB int) {
	return int(spec.VCPUSockets) * int(spec.VCPUsPerSocket), int(spec.MemorySize.Value() / mebibyte)
}

func applySettings(req *poolRequest, spec *machineSpec, out *sdk.Diagnostics) {
	s := req.Settings
	s.Validate(out, req.Path)

	spec.VCPUSockets = cmp.Or(s.CPUs, spec.VCPUSockets)
	spec.VCPUsPerSocket = cmp.Or(s.CoresPerSocket, spec.VCPUsPerSocket)
	spec.BootType = cmp.Or(machinev1.NutanixBootType(s.BootType), spec.BootType)
	if s.MemoryMiB != 0 {
		spec.MemorySize = quantity(s.MemoryMiB, mebibyte)
	}
	if s.OSDisk.DiskSizeGiB != 0 {
		spec.SystemDiskSize = quantity(s.OSDisk.DiskSizeGiB, gibibyte)
	}
	if s.Image != nil {
		spec.Image = asWritten(*s.Image)
	}
	if s.Project != nil {
		spec.Project = asWritten(*s.Project)
	}
	for _, c := range convert(s.Categories, category) {
		if !slices.Contains(spec.Categories, c) {
			spec.Categories = append(spec.Categories, c)
		}
	}
	if s.GPUs != nil {
		spec.GPUs = convert(s.GPUs, gpu)
	}
	if s.DataDisks != nil {
		spec.DataDisks = convert(s.DataDisks, poolDisk)
	}
}

// asWritten keeps a name, which the Machine API looks up by itself.
func asWritten(id config.Identifier) identifier {
	if id.Type == config.ByName {
		return byName(id.Name)
	}
	return byUUID(id.UUID)
}

func poolDisk(d config.PoolDisk) machinev1.NutanixVMDisk {
	disk := attachedDisk(d.Disk)
	if storage := d.StorageConfig; storage != nil {
		disk.StorageConfig = &machinev1.NutanixVMStorageConfig{DiskMode: machinev1.NutanixDiskMode(storage.DiskMode)}
		if storage.StorageContainer != nil {
			disk.StorageConfig.StorageContainer = storageContainer(storage.StorageContainer.UUID)
		}
	}
	switch image := d.DataSourceImage; {
	case image == nil:
	case image.UUID != "":
		disk.DataSource = new(byUUID(image.UUID))
	default:
		disk.DataSource = new(byName(image.Name))
	}
	return disk
}
