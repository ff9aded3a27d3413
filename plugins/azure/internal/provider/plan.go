package provider

import (
	"slices"

	"github.com/capigen/capigen/plugins/azure/internal/config"
	"github.com/capigen/capigen/sdk"
)

// A plan is a cluster with every choice made. Both API families are built from it.
type plan struct {
	*config.Cluster
	controlPlane placedPool
	compute      []placedPool
	// vnet is empty for a new network.
	vnet config.VirtualNetwork
}

type placedPool struct {
	sdk.PoolSpec
	config.Machine

	// zones is never empty. The zone "" stands for none.
	zones       []string
	subnet      string
	image       config.Image
	gen2        bool
	accelerated bool
}

// zoneOf returns the zone of the pool's machine i.
func (p placedPool) zoneOf(i int) string { return p.zones[i%len(p.zones)] }

func place(c *config.Cluster, out *sdk.Diagnostics) *plan {
	p := &plan{Cluster: c}
	p.controlPlane = p.placePool(c.ControlPlane, out)
	for _, pool := range c.Compute {
		p.compute = append(p.compute, p.placePool(pool, out))
	}
	if c.Wanted.ClusterAPI = p.writesClusterAPI(out); c.Wanted.ClusterAPI {
		p.vnet = p.lookUpNetwork(out)
		p.validateCluster(out)
	}
	return p
}

func (p *plan) placePool(pool config.Pool, out *sdk.Diagnostics) placedPool {
	m, size := pool.Platform, p.lookUpSize(pool, out)
	accelerated := m.VMNetworkingType == config.NetworkingAccelerated
	if accelerated && size.inFacts && !size.AcceleratedNetworking && !p.InvalidSetting(pool.PoolSpec, "vmNetworkingType") {
		out.Error(pool.Origin("vmNetworkingType"), sdk.CodeConflict, "the facts say that %s has no accelerated networking", m.Type).
			Hint("use Basic, or another VM size")
	}
	return placedPool{
		PoolSpec:    pool.PoolSpec,
		Machine:     m,
		zones:       p.chooseZones(pool, size, out),
		subnet:      p.subnetOf(pool.Name),
		image:       p.lookUpImage(pool, out),
		gen2:        slices.Contains(size.HyperVGenerations, "V2") && !p.Platform.OnStack(),
		accelerated: accelerated || m.VMNetworkingType == "" && size.AcceleratedNetworking,
	}
}

func (p *plan) chooseZones(pool config.Pool, size size, out *sdk.Diagnostics) []string {
	offered := slices.Compact(slices.Sorted(slices.Values(size.Zones)))
	if listed, at := pool.Platform.Zones, pool.Origin("zones"); len(listed) > 0 {
		if p.validateZones(pool, listed, at, out) && size.inFacts {
			validateOffered(pool, offered, out)
		}
		return listed
	}
	if len(offered) == 0 {
		none := []string{""}
		p.validateZones(pool, none, pool.Origin("zones"), out)
		return none
	}
	p.validateZones(pool, size.Zones, size.fact.Child("zones"), out)
	return offered
}
