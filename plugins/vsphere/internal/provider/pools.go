package provider

import (
	"cmp"

	machinev1beta1 "github.com/openshift/api/machine/v1beta1"

	"github.com/capigen/capigen/plugins/vsphere/internal/config"
	"github.com/capigen/capigen/sdk"
)

type (
	poolRequest = sdk.PoolRequest[config.PoolSettings, config.Facts]
	machineSpec = machinev1beta1.VSphereMachineProviderSpec
)

// pools returns the provider's part in the machine pools of capigen.yaml.
func pools() sdk.Pools[config.PoolSettings, machineSpec, config.Facts] {
	return sdk.Pools[config.PoolSettings, machineSpec, config.Facts]{
		Apply: applySettings,
		Check: checkSpec,

		ZoneFields: []string{
			"/workspace/server", "/workspace/datacenter", "/workspace/resourcePool", "/workspace/datastore", "/workspace/vmGroup",
		},
		BootImageFields:       []string{"/template"},
		SizeFields:            []string{"/numCPUs", "/memoryMiB"},
		ClusterOwnsBootImages: "4.22",
		Controllers:           sdk.Controllers{NameComputers: true, FindImagesByZone: true},

		Zone:    failureDomainOf,
		Lift:    liftSettings,
		Default: defaultSpec,

		Capacity: func(spec *machineSpec) (cpus, memoryMiB int) { return int(spec.NumCPUs), int(spec.MemoryMiB) },
	}
}

func applySettings(req *poolRequest, spec *machineSpec, _ *sdk.Diagnostics) {
	s := req.Settings
	spec.NumCPUs = cmp.Or(s.CPUs, spec.NumCPUs)
	spec.NumCoresPerSocket = cmp.Or(s.CoresPerSocket, spec.NumCoresPerSocket)
	spec.MemoryMiB = cmp.Or(s.MemoryMB, spec.MemoryMiB)
	spec.DiskGiB = cmp.Or(s.OSDisk.DiskSizeGB, spec.DiskGiB)
	spec.Template = cmp.Or(s.Template, spec.Template)
}
