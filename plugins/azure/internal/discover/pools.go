package discover

import (
	"github.com/capigen/capigen/plugins/azure/internal/config"
	"github.com/capigen/capigen/sdk"
)

// addedPools returns the pools of capigen.yaml that have settings or another architecture,
// each as the worker pool with its settings on top.
func addedPools(c *config.Cluster, req *Request) (pools []config.Pool) {
	for _, written := range sdk.PoolsOf[config.PoolSettings](req) {
		s, worker := written.Settings, c.Compute[0].Platform
		own := sdk.Layer[config.Machine]{Path: written.Path, Value: &config.Machine{Type: s.Type}}
		own.Value.OSDisk = config.OSDisk{
			DiskType: s.OSDisk.DiskType, DiskEncryptionSet: s.OSDisk.DiskEncryptionSet, SecurityProfile: s.OSDisk.SecurityProfile,
		}
		for _, disk := range s.DataDisks {
			own.Value.DataDisks = append(own.Value.DataDisks,
				config.DataDisk{ManagedDisk: &config.ManagedDisk{DiskEncryptionSet: disk.ManagedDisk.DiskEncryptionSet}})
		}
		// What the workers name is checked as theirs.
		worker.OSDisk.DiskEncryptionSet, worker.OSDisk.SecurityProfile = nil, nil
		worker.DataDisks, worker.BootDiagnostics, worker.Identity = nil, nil, nil
		if written.Architecture != written.BaseArchitecture {
			worker.OSImage = config.Image{}
		}
		if image := s.OSImage.Over(worker.OSImage); image.IsWhole() {
			own.Value.OSImage = image
		}
		pool := config.Pool{PoolSpec: sdk.PoolSpec{Name: sdk.PoolWorker, Architecture: written.Architecture, Path: written.Path}, Own: own}
		pools = append(pools, pool.Merge(sdk.Layer[config.Machine]{Path: written.Path, Value: &worker}, own))
	}
	return pools
}

// addedSubnets returns the subnets that the pools of capigen.yaml name.
func addedSubnets(req *Request) (subnets []config.NamedSubnet) {
	for _, written := range sdk.PoolsOf[config.PoolSettings](req) {
		if name := written.Settings.Subnet; name != "" {
			subnets = append(subnets, config.NamedSubnet{Subnet: config.Subnet{Name: name}, Path: written.Path.Child("subnet")})
		}
	}
	return subnets
}

// lacksImage reports whether a pool of capigen.yaml has another architecture than its base, and names no image for it.
func lacksImage(c *config.Cluster, pool config.Pool) bool {
	return !pool.IsControlPlane() && pool.Architecture != c.Compute[0].Architecture && !pool.Platform.OSImage.IsSet()
}
