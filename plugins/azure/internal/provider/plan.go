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
	network      network
}

type placedPool struct {
	sdk.PoolSpec
	config.Machine

	// zones is never empty. The zone "" stands for none.
	zones []string
	// sets is empty for the control plane.
	sets []machineSet
	// image is unset for the image that the installer uploads.
	image       config.Image
	gen2        bool
	accelerated bool
	// sizeKnown is false after an error about the size, when zones may be wrong.
	sizeKnown bool
}

// zoneOf returns the zone of the pool's machine i.
func (p placedPool) zoneOf(i int) string { return p.zones[i%len(p.zones)] }

func place(c *config.Cluster, out *sdk.Diagnostics) *plan {
	p := &plan{Cluster: c}
	c.Wanted.ClusterAPI = p.writesClusterAPI(out)
	p.placeNetwork(out)

	masterSize := p.lookUpSize(c.ControlPlane, out)
	p.controlPlane = p.placePool(c.ControlPlane, masterSize, p.chooseZones(c.ControlPlane, masterSize, out), out)
	for _, pool := range c.Compute {
		size := p.lookUpSize(pool, out)
		p.compute = append(p.compute, p.placePool(pool, size, p.chooseComputeZones(pool, size, masterSize, out), out))
	}

	p.validateRegion(out)
	p.validateSubnetRoom(out)
	if c.Wanted.ClusterAPI {
		p.validateClusterAPI(out)
	}
	if c.Wanted.MachineAPI {
		p.validateMachineAPI(out)
	}
	return p
}

func (p *plan) placePool(pool config.Pool, size size, zones []string, out *sdk.Diagnostics) placedPool {
	m := pool.Platform
	accelerated := m.VMNetworkingType == config.NetworkingAccelerated
	if accelerated && size.inFacts && !size.AcceleratedNetworking && !p.InvalidSetting(pool.PoolSpec, "vmNetworkingType") {
		out.Error(pool.Origin("vmNetworkingType"), sdk.CodeConflict, "the facts say that %s has no accelerated networking", m.Type).
			Hint("use Basic, or another VM size")
	}
	placed := placedPool{
		PoolSpec:    pool.PoolSpec,
		Machine:     m,
		zones:       zones,
		sizeKnown:   size.known(),
		image:       p.chooseImage(pool, size, out),
		gen2:        size.gen2() && !p.Platform.OnStack(),
		accelerated: accelerated || m.VMNetworkingType == "" && size.AcceleratedNetworking,
	}
	if !pool.IsControlPlane() {
		placed.sets = p.placeSets(placed, out)
	}
	p.validateMachine(pool, size, zones, out)
	p.validateDataDisks(pool, placed, out)
	return placed
}

func (p *plan) chooseZones(pool config.Pool, size size, out *sdk.Diagnostics) []string {
	offered := config.SortedSet(size.Zones)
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

func (p *plan) chooseComputeZones(pool config.Pool, size, masterSize size, out *sdk.Diagnostics) []string {
	if !p.Profile.SharedZones {
		return p.chooseZones(pool, size, out)
	}
	if len(pool.Platform.Zones) > 0 || len(p.ControlPlane.Platform.Zones) > 0 || len(masterSize.Zones) == 0 {
		return slices.Sorted(slices.Values(p.chooseZones(pool, size, out)))
	}
	zones, offered := p.chooseZones(pool, masterSize, out), config.SortedSet(size.Zones)
	if size.known() && !slices.Equal(zones, offered) && !p.InvalidSetting(p.ControlPlane.PoolSpec, "zones") {
		code := sdk.CodeRisky
		if size.inFacts && masterSize.inFacts && slices.ContainsFunc(zones, func(zone string) bool { return !slices.Contains(offered, zone) }) {
			code = sdk.CodeCannotWork
		}
		out.Warning(pool.Origin("zones"), code, "are those of the control plane's size, %s, but %.256s has %s",
			listZones(zones), pool.Platform.Type, listZones(offered)).
			Hint("the installer does so when neither pool lists its zones: list this pool's")
	}
	return zones
}

// hasIdentity reports whether the pool's machines get a managed identity.
func (p *plan) hasIdentity(pool placedPool) bool {
	if pool.Identity == nil {
		return !p.Platform.OnStack()
	}
	return pool.Identity.Type != config.IdentityNone
}
