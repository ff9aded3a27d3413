package provider

import (
	"github.com/capigen/capigen/plugins/vsphere/internal/config"
	"github.com/capigen/capigen/sdk"
)

// checkSpec checks a pool's finished spec.
func checkSpec(req *poolRequest, spec *machineSpec, out *sdk.Diagnostics) {
	checkWebhook(req.Webhook(out), spec)
	if req.Architecture != req.BaseArchitecture {
		config.ValidateArchitecture(out, req.ArchitecturePath, req.Architecture)
	}

	fields := map[string]string{"cpus": "numCPUs", "coresPerSocket": "numCoresPerSocket", "memoryMB": "memoryMiB", "osDisk": "diskGiB"}
	origin := func(setting ...string) sdk.Path { return req.Origin(fields[setting[0]], setting...) }
	size := config.Machine{CPUs: spec.NumCPUs, MemoryMB: spec.MemoryMiB, OSDisk: config.OSDisk{DiskSizeGB: spec.DiskGiB}}
	config.ValidateSize(out, sdk.PoolSpec{}, size, origin)

	if cpus, cores := spec.NumCPUs, spec.NumCoresPerSocket; cores > 0 && cpus%cores != 0 {
		at := origin("coresPerSocket")
		if req.Settings.CPUs != 0 || req.Patches("numCPUs") {
			at = origin("cpus")
		}
		out.Error(at, sdk.CodeConflict, "machines would get %d cpus, which is not a multiple of their %d coresPerSocket", cpus, cores).
			Hint("write both cpus and coresPerSocket: one that is absent is the base's")
	}
}
