package provider

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/capigen/capigen/plugins/aws/internal/config"
	"github.com/capigen/capigen/sdk"
)

// A subnetClass is the kind of a subnet, as its zone and routes tell it.
type subnetClass string

const (
	privateSubnet subnetClass = "private"
	publicSubnet  subnetClass = "public"
	edgeSubnet    subnetClass = "edge"
)

func (s subnet) class() subnetClass {
	switch {
	case s.zone.IsEdge():
		return edgeSubnet
	case s.public:
		return publicSubnet
	}
	return privateSubnet
}

func (p *plan) hasSubnet(class subnetClass) bool {
	return slices.ContainsFunc(p.subnets, func(s subnet) bool { return s.class() == class })
}

// nodeClass returns the class of the subnets for masters and workers.
func (p *plan) nodeClass() subnetClass {
	if p.PublicOnly {
		return publicSubnet
	}
	return privateSubnet
}

// exposedClass returns the class of the subnets for what must be reachable wherever the API is.
func (p *plan) exposedClass() subnetClass {
	if p.External() {
		return publicSubnet
	}
	return privateSubnet
}

// A subnetUse is what machines choose an existing subnet by: one of its roles, or
// its class if the config gives no roles. A zone has at most one subnet of each use.
type subnetUse string

func (p *plan) use(role config.Role, class subnetClass) subnetUse {
	if p.HasRoles {
		return subnetUse(role)
	}
	return subnetUse(class)
}

func (p *plan) poolUse(pool string) subnetUse {
	if pool == sdk.PoolEdge {
		return p.use(config.RoleEdgeNode, edgeSubnet)
	}
	return p.use(config.RoleClusterNode, p.nodeClass())
}

// lookUpSubnets finds the facts of the subnets that the config names.
func (p *planner) lookUpSubnets(facts map[string]config.Subnet) {
	if facts == nil {
		return
	}
	p.usable = map[subnetUse]map[string]subnet{}
	vpcs := map[string]bool{}
	for _, named := range p.Subnets {
		fact, found := facts[named.ID]
		if !found {
			p.out.MissingFact(named.Path, p.FactsPath.Child("subnets"),
				fmt.Sprintf("aws:\n  subnets:\n  - {id: %s, vpc: vpc-..., zone: ..., cidr: ..., public: false}", named.ID))
			continue
		}
		p.vpc = fact.VPC
		vpcs[fact.VPC] = true
		if z := p.subnetZone(fact.Zone, named.Path); z != nil {
			p.addSubnet(named, subnet{id: fact.ID, exists: true, zone: z, cidr: fact.CIDR, public: fact.Public != nil && *fact.Public})
		}
	}
	if len(vpcs) > 1 {
		ids := slices.Sorted(maps.Keys(vpcs))
		p.out.Error(p.SubnetsPath, sdk.CodeConflict, "must all be in one VPC, but some are in %s and some in %s", ids[0], ids[1])
	}
	if len(p.subnets) < len(p.Subnets) {
		p.usable, p.subnets = nil, nil
		return
	}
	order := []subnetClass{privateSubnet, publicSubnet, edgeSubnet}
	slices.SortFunc(p.subnets, func(a, b subnet) int {
		byClass := cmp.Compare(slices.Index(order, a.class()), slices.Index(order, b.class()))
		return cmp.Or(byClass, byName(a.zone, b.zone), cmp.Compare(a.id, b.id))
	})
	p.validateSubnetClasses()
	p.validateRoleZones()
}

func (p *planner) addSubnet(named config.NamedSubnet, s subnet) {
	p.subnets = append(p.subnets, s)
	p.validateSubnet(named, s)
	if !p.HasRoles {
		p.addUse(subnetUse(s.class()), s, named.Path)
	}
	for _, role := range named.Roles {
		p.addUse(subnetUse(role), s, named.Entry)
	}
}

func (p *planner) addUse(use subnetUse, s subnet, at sdk.Path) {
	if other, taken := p.usable[use][s.zone.Name]; taken {
		p.out.Error(at, sdk.CodeDuplicate, "%s already has the %s subnet %.64s", s.zone.Name, use, other.id).
			Hint("name one %s subnet for each zone", use)
		return
	}
	if p.usable[use] == nil {
		p.usable[use] = map[string]subnet{}
	}
	p.usable[use][s.zone.Name] = s
}

// subnetZone returns the zone of a subnet, or nil if it is not known.
func (p *planner) subnetZone(name string, at sdk.Path) *zone {
	if p.zones.invalid {
		return nil
	}
	z, seen := p.zones.byName[name]
	if seen {
		return z
	}
	switch {
	case !p.InRegion(name):
		p.out.Error(at, sdk.CodeConflict, "is in %s, which is not in the region %.64s", name, p.Platform.Region)
	case p.Assume:
		z = p.assumeZone(name, at)
	default:
		p.out.MissingFact(at, p.FactsPath.Child("zones"),
			fmt.Sprintf("aws:\n  zones:\n  - {name: %s, type: %s}", name, guessZone(name, p.Platform.Region).Type))
	}
	p.zones.byName[name] = z // even nil, so that each zone is reported once
	return z
}

// subnetZones returns a pool's zones in an existing VPC.
func (p *planner) subnetZones(pool config.Pool) []*zone {
	use, edge := p.poolUse(pool.Name), pool.Name == sdk.PoolEdge
	if edge && p.usable != nil && !p.hasSubnet(edgeSubnet) {
		p.out.Error(pool.Path, sdk.CodeConflict,
			"an edge pool needs a subnet in a Local Zone or Wavelength Zone, and %s has none", p.SubnetsPath)
	}
	all := zonesOf(p.usable[use])
	if len(all) == 0 || len(pool.Platform.Zones) == 0 {
		return all
	}
	hint := fmt.Sprintf("the %s subnets are in %s", use, zoneNames(all))
	if edge && !config.HasOwnZones(pool) {
		hint = "the edge pool inherits these zones: list it in compute with zones of its own, since " + hint
	}
	return p.listedZones(pool, func(name string, at sdk.Path) *zone {
		s, found := p.usable[use][name]
		if !found {
			p.out.Error(at, sdk.CodeConflict, "%s has no %s subnet in %s", name, use, p.SubnetsPath).Hint("%s", hint)
		}
		return s.zone
	})
}

// zonesOf returns the zones of the subnets, sorted.
func zonesOf(subnets map[string]subnet) []*zone {
	var zones []*zone
	for _, name := range slices.Sorted(maps.Keys(subnets)) {
		zones = append(zones, subnets[name].zone)
	}
	return zones
}
