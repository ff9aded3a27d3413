package discover

import (
	"github.com/capigen/capigen/plugins/gcp/internal/config"
	"github.com/capigen/capigen/sdk"
)

// A pool is what Discover needs to know of a pool, in either file. An empty field is one
// that a pool of capigen.yaml leaves as its base has it.
type pool struct {
	sdk.PoolSpec

	machineType, diskType string
	zones                 []string
	image                 *config.OSImage
	// bootsRHCOS is set if the pool needs the fact images.
	bootsRHCOS bool
	// origin returns where the user wrote a setting.
	origin func(keys ...string) sdk.Path
}

func allPools(cluster *config.Cluster, added []sdk.PoolSettings[config.PoolSettings]) (pools []pool) {
	for _, p := range cluster.Pools() {
		m := p.Platform
		pools = append(pools, pool{
			PoolSpec: p.PoolSpec, machineType: m.Type, diskType: m.OSDisk.Type, zones: m.Zones,
			image: m.OSImage, bootsRHCOS: m.OSImage == nil, origin: p.Origin,
		})
	}
	for _, p := range added {
		s := p.Settings
		pools = append(pools, pool{
			PoolSpec: sdk.PoolSpec{Architecture: p.Architecture}, machineType: s.Type, diskType: s.OSDisk.Type,
			image: s.OSImage, bootsRHCOS: s.OSImage == nil && p.Architecture != p.BaseArchitecture, origin: p.Path.Child,
		})
	}
	return pools
}
