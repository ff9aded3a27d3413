package provider

import (
	machinev1 "github.com/openshift/api/machine/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/capigen/capigen/plugins/nutanix/internal/config"
)

// This file turns settings into the parts of a provider spec, for the pools of both files.

type (
	machineSpec = machinev1.NutanixMachineProviderConfig
	identifier  = machinev1.NutanixResourceIdentifier
)

const (
	mebibyte = 1 << 20
	gibibyte = 1 << 30
)

// convert returns nil for no items.
func convert[From, To any](items []From, f func(From) To) (converted []To) {
	for _, item := range items {
		converted = append(converted, f(item))
	}
	return converted
}

func quantity(n int32, unit int64) resource.Quantity {
	return *resource.NewQuantity(int64(n)*unit, resource.BinarySI)
}

func byUUID(uuid string) identifier {
	return identifier{Type: machinev1.NutanixIdentifierUUID, UUID: &uuid}
}

func byName(name string) identifier {
	return identifier{Type: machinev1.NutanixIdentifierName, Name: &name}
}

func storageContainer(uuid string) *machinev1.NutanixStorageResourceIdentifier {
	return &machinev1.NutanixStorageResourceIdentifier{Type: machinev1.NutanixIdentifierUUID, UUID: &uuid}
}

func category(c config.Category) machinev1.NutanixCategory { return machinev1.NutanixCategory(c) }

func gpu(g config.GPU) machinev1.NutanixGPU {
	converted := machinev1.NutanixGPU{Type: machinev1.NutanixGPUIdentifierType(g.Type), DeviceID: g.DeviceID}
	if g.Name != "" {
		converted.Name = &g.Name
	}
	return converted
}

// attachedDisk returns a disk with no storage and no source.
func attachedDisk(d config.Disk) machinev1.NutanixVMDisk {
	size, _ := d.Size() // has been checked
	disk := machinev1.NutanixVMDisk{DiskSize: size}
	if p := d.DeviceProperties; p != nil {
		disk.DeviceProperties = &machinev1.NutanixVMDiskDeviceProperties{
			DeviceType:  machinev1.NutanixDiskDeviceType(p.DeviceType),
			AdapterType: machinev1.NutanixDiskAdapterType(p.AdapterType),
			DeviceIndex: p.DeviceIndex,
		}
	}
	return disk
}
