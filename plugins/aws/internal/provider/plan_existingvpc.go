package provider

import (
	"fmt"
	"maps"
	"slices"

	"github.com/capigen/capigen/plugins/aws/internal/config"
	"github.com/capigen/capigen/sdk"
)

// A subnetClass says which machines a subnet is for.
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

// classFor returns the class of the subnets that a pool's machines go in.
func (p *plan) classFor(pool string) subnetClass {
	switch {
	case pool == sdk.PoolEdge:
		return edgeSubnet
	case p.PublicOnly:
		return publicSubnet
	}
	return privateSubnet
}

// indexSubnets returns the fact aws.subnets by ID, or nil if it is invalid.
func (p *planner) indexSubnets() map[string]config.Subnet {
	at, facts := p.FactsPath.Child("subnets"), p.Facts.Subnets
	invalid := p.Invalid(at)
	for i, first := range sdk.RepeatsFunc(facts, func(s config.Subnet) string { return s.ID }) {
		if facts[i].ID != "" {
			invalid = true
			p.out.Error(at.Index(i).Child("id"), sdk.CodeDuplicate, "%s is already listed, at %s", facts[i].ID, at.Index(first))
		}
	}
	if invalid {
		return nil
	}
	byID := make(map[string]config.Subnet, len(facts))
	for _, fact := range facts {
		byID[fact.ID] = fact
	}
	return byID
}

// lookUpSubnets looks up the subnets that the config names, and checks that a
// cluster can live in them.
func (p *planner) lookUpSubnets(facts map[string]config.Subnet) {
	if facts == nil {
		return
	}
	usable := map[subnetClass]map[string]subnet{privateSubnet: {}, publicSubnet: {}, edgeSubnet: {}}
	vpcs, complete := map[string]bool{}, true
	networkKnown := p.network.Addr().Is4() && !p.Invalid(sdk.Field("networking", "machineNetwork"))
	for _, named := range p.Subnets {
		fact, found := facts[named.ID]
		if !found {
			complete = false
			p.out.MissingFact(named.Path, p.FactsPath.Child("subnets"),
				fmt.Sprintf("aws:\n  subnets:\n  - {id: %s, vpc: vpc-..., zone: ..., cidr: ..., public: false}", named.ID))
			continue
		}
		p.vpc, vpcs[fact.VPC] = fact.VPC, true
		s := subnet{id: fact.ID, exists: true, cidr: fact.CIDR, public: fact.Public != nil && *fact.Public}
		if s.zone = p.subnetZone(fact.Zone, named.Path); s.zone == nil {
			complete = false
			continue
		}
		class := s.class()
		if other, taken := usable[class][fact.Zone]; taken {
			p.out.Error(named.Path, sdk.CodeDuplicate, "%s already has the %s subnet %.64s", fact.Zone, class, other.id).
				Hint("name one %s subnet for each zone", class)
		} else {
			usable[class][fact.Zone] = s
		}
		if class != edgeSubnet && networkKnown && !p.Config.Networking.InMachineNetwork(s.cidr.Masked().Addr()) {
			p.out.Error(named.Path, sdk.CodeConflict, "%s is %s, which is in no machine network", s.id, s.cidr).
				Hint("add the VPC's range to networking.machineNetwork")
		}
		if class == privateSubnet && p.PublicOnly {
			p.out.Error(named.Path, sdk.CodeConflict, "%s is private, but %s is set", s.id, config.PublicOnlyVariable)
		}
	}
	if len(vpcs) > 1 {
		ids := slices.Sorted(maps.Keys(vpcs))
		p.out.Error(p.SubnetsPath, sdk.CodeConflict, "must all be in one VPC, but some are in %s and some in %s", ids[0], ids[1])
	}
	if complete {
		p.usable = usable
		p.subnets = slices.Concat(sortedByZone(usable[privateSubnet]), sortedByZone(usable[publicSubnet]), sortedByZone(usable[edgeSubnet]))
		p.validateSubnetClasses()
	}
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
	class := p.classFor(pool.Name)
	usable := p.usable[class]
	if len(usable) == 0 {
		if p.usable != nil && class == edgeSubnet {
			p.out.Error(pool.Path, sdk.CodeConflict,
				"an edge pool needs a subnet in a Local Zone or Wavelength Zone, and %s has none", p.SubnetsPath)
		}
		return nil
	}
	var all []*zone
	for _, s := range sortedByZone(usable) {
		all = append(all, s.zone)
	}
	if len(pool.Platform.Zones) == 0 {
		return all
	}
	hint := fmt.Sprintf("the %s subnets are in %s", class, zoneNames(all))
	if class == edgeSubnet && !config.HasOwnZones(pool) {
		hint = "the edge pool inherits these zones: list it in compute with zones of its own, since " + hint
	}
	return p.listedZones(pool, func(name string, at sdk.Path) *zone {
		s, found := usable[name]
		if !found {
			p.out.Error(at, sdk.CodeConflict, "%s has no %s subnet in %s", name, class, p.SubnetsPath).Hint("%s", hint)
		}
		return s.zone
	})
}

func sortedByZone(subnets map[string]subnet) []subnet {
	return slices.SortedFunc(maps.Values(subnets), func(a, b subnet) int { return byName(a.zone, b.zone) })
}
