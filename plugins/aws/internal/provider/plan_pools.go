package provider

import (
	"slices"

	"github.com/capigen/capigen/plugins/aws/internal/config"
	"github.com/capigen/capigen/sdk"
)

// placePool chooses the image, zone, subnet and instance type of a pool's machines.
func (p *planner) placePool(pool config.Pool) placedPool {
	placed := placedPool{Pool: pool, ami: p.image(pool), zones: p.poolZones(pool)}
	if placed.zones != nil && p.typeKnown(pool) {
		placed.sites = p.chooseSites(placed)
	}
	p.assignHosts(placed)
	return placed
}

// chooseSites gives the pool a subnet and an instance type in each zone that it keeps.
func (p *planner) chooseSites(pool placedPool) []site {
	// Only zones that the user did not choose, by name or by subnet, may be dropped.
	narrow := p.ManagedVPC() && len(pool.Platform.Zones) == 0
	shared := chooseType(pool.Pool, pool.zones)
	var lacking []*zone
	for _, z := range pool.zones {
		s := site{zone: z, subnet: p.subnetFor(pool.Name, z), instanceType: shared}
		if pool.Name == sdk.PoolEdge { // edge zones offer few types, and seldom the same
			s.instanceType = chooseType(pool.Pool, []*zone{z})
		}
		if !z.offers(s.instanceType) {
			lacking = append(lacking, z)
			if narrow {
				continue
			}
		}
		pool.sites = append(pool.sites, s)
	}
	if len(lacking) > 0 {
		p.reportLacking(pool, lacking)
	}
	return pool.sites
}

// placeBootstrap gives the bootstrap machine the first master's settings, in a
// subnet that can be reached wherever the API can.
func (p *planner) placeBootstrap() {
	if len(p.controlPlane.sites) == 0 {
		return
	}
	s := p.controlPlane.sites[0]
	if p.ManagedVPC() {
		s.subnet = p.managedSubnet(s.zone, p.exposedClass())
		p.bootstrap = s
		return
	}
	subnets := p.usable[p.use(config.RoleBootstrapNode, p.exposedClass())]
	if p.Profile.IndependentBootstrap && len(subnets) > 0 {
		s.zone = zonesOf(subnets)[0]
	}
	if !s.zone.offers(s.instanceType) && !s.zone.IsEdge() && !slices.Contains(p.controlPlane.zones, s.zone) {
		p.out.Warning(p.controlPlane.Origin("type"), sdk.CodeCannotWork,
			"%s is not offered in %s, where the bootstrap machine will not start", s.instanceType, s.zone.Name)
	}
	s.subnet = subnets[s.zone.Name]
	p.bootstrap = s
}

// poolZones returns nil after an error.
func (p *planner) poolZones(pool config.Pool) []*zone {
	if p.Platform.Region == "" || p.InvalidSetting(pool.PoolSpec, "zones") {
		return nil
	}
	if p.ManagedVPC() {
		return p.managedZones(pool)
	}
	return p.subnetZones(pool)
}

// listedZones looks up the zones that a pool lists. It returns nil unless all are found.
func (p *planner) listedZones(pool config.Pool, find func(name string, at sdk.Path) *zone) []*zone {
	at, zones := pool.Origin("zones"), make([]*zone, len(pool.Platform.Zones))
	for i, name := range pool.Platform.Zones {
		if p.InRegion(name) { // else it has been reported
			zones[i] = find(name, at)
		}
	}
	if slices.Contains(zones, nil) {
		return nil
	}
	return zones
}

func (p *planner) subnetFor(pool string, z *zone) subnet {
	if p.ManagedVPC() {
		return p.managedSubnet(z, p.nodeClass())
	}
	return p.usable[p.poolUse(pool)][z.Name]
}

// typeKnown reports whether all that decides the pool's instance type is valid.
func (p *planner) typeKnown(pool config.Pool) bool {
	if p.InvalidSetting(pool.PoolSpec, "type") {
		return false
	}
	return pool.Platform.Type != "" ||
		p.KnownArchitecture(pool.PoolSpec) && (!pool.IsControlPlane() || !p.Invalid(pool.Path.Child("replicas")))
}

// chooseType returns the pool's type; else the first candidate that all the zones
// offer; else, like the installer, the first candidate.
func chooseType(pool config.Pool, zones []*zone) string {
	if pool.Platform.Type != "" {
		return pool.Platform.Type
	}
	if best, offering := mostOffered(pool, zones); offering == len(zones) {
		return best
	}
	return config.Candidates(pool.PoolSpec)[0]
}

// mostOffered returns the first of the candidates that most zones offer, and how many do.
func mostOffered(pool config.Pool, zones []*zone) (best string, offering int) {
	for _, candidate := range config.Candidates(pool.PoolSpec) {
		n := 0
		for _, z := range zones {
			if z.offers(candidate) {
				n++
			}
		}
		if n > offering {
			best, offering = candidate, n
		}
	}
	return best, offering
}

// reportLacking reports the zones that do not offer the pool's instance type.
func (p *planner) reportLacking(pool placedPool, lacking []*zone) {
	at, what := pool.Origin("type"), pool.Platform.Type
	if pool.Platform.Type == "" && pool.Name == sdk.PoolEdge && p.Profile.StrictEdgeTypes {
		p.out.Error(at, sdk.CodeMissing, "is required, since no default type is offered in %s", zoneNames(lacking)).
			Hint("if the facts are out of date, run `capigen discover`")
		return
	}
	if pool.Platform.Type == "" {
		what = "no default type is offered in every zone, and the first, " + config.Candidates(pool.PoolSpec)[0] + ","
	}
	var d sdk.Diagnostic
	switch len(pool.sites) {
	case 0:
		d = p.out.Error(at, sdk.CodeDoesNotFit, "%s is offered in none of the region's zones", what)
	case len(pool.zones):
		d = p.out.Warning(at, lackingCode(pool), "%s is not offered in %s, where the %s pool's machines will not start",
			what, zoneNames(lacking), pool.Name)
	default:
		d = p.out.Warning(at, sdk.CodeRisky, "%s is not offered in %s, which the %s pool therefore leaves out",
			what, zoneNames(lacking), pool.Name)
	}
	if best, offering := mostOffered(pool.Pool, pool.zones); offering > len(pool.zones)-len(lacking) {
		d.Hint("%s is offered in %d of the %d zones", best, offering, len(pool.zones))
	}
	if pool.Platform.Type != "" || len(pool.sites) == 0 {
		d.Hint("if the facts are older than this type, run `capigen discover`")
	}
}

// lackingCode tells a machine that is certain to fail from a zone that has none yet.
func lackingCode(pool placedPool) sdk.Code {
	for i, replicas := range pool.shares() {
		if s := pool.sites[i]; replicas > 0 && !s.zone.offers(s.instanceType) {
			return sdk.CodeCannotWork
		}
	}
	return sdk.CodeRisky
}
