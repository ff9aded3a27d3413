package provider

import (
	"cmp"

	"github.com/capigen/capigen/plugins/openstack/internal/config"
	"github.com/capigen/capigen/sdk"
)

// A plan is where every machine goes. Both API families are built from it.
type plan struct {
	*config.Cluster

	controlPlane placedPool
	compute      []placedPool
	image        string
	networkID    string // of the existing network, or ""
	configDrive  *bool  // nil in releases whose objects lack the field
}

type placedPool struct {
	config.Pool

	domains []domain // at least one; a compute pool has a MachineSet in each
}

// A domain is a failure domain. An empty field leaves the choice to the cloud.
type domain struct{ zone, volumeZone, volumeType string }

func place(c *config.Cluster, out *sdk.Diagnostics) *plan {
	p := &plan{Cluster: c, controlPlane: placePool(c.ControlPlane), networkID: networkID(c, out)}
	p.image = cmp.Or(c.GlanceImage(), p.name("rhcos"))
	if c.Profile.IPv6Machines {
		p.configDrive = new(c.ConfigDrive())
	}
	for _, pool := range c.Compute {
		p.compute = append(p.compute, placePool(pool))
	}
	p.validate(out)
	return p
}

func placePool(pool config.Pool) placedPool {
	zones, volume := pool.Platform.Zones, cmp.Or(pool.Platform.RootVolume, &config.RootVolume{})
	domains := make([]domain, max(1, len(zones), len(volume.Zones), len(volume.Types)))
	for i := range domains {
		domains[i] = domain{cycle(zones, i), cycle(volume.Zones, i), cycle(volume.Types, i)}
	}
	return placedPool{pool, domains}
}

// cycle returns item i of a list that repeats, or the zero value if it is empty.
func cycle[T any](items []T, i int) (item T) {
	if len(items) > 0 {
		item = items[i%len(items)]
	}
	return item
}
