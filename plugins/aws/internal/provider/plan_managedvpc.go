package provider

import (
	"net/netip"
	"slices"

	"github.com/capigen/capigen/plugins/aws/internal/config"
	"github.com/capigen/capigen/sdk"
)

// managedZones returns a pool's zones in a managed VPC.
func (p *planner) managedZones(pool config.Pool) []*zone {
	edge := pool.Name == sdk.PoolEdge
	switch {
	case p.zones.invalid, edge && !config.HasOwnZones(pool):
		return nil
	case len(pool.Platform.Zones) == 0:
		if len(p.zones.regular) == 0 {
			p.out.Error(p.FactsPath.Child("zones"), sdk.CodeMissingFact,
				"has no availability zone, which a pool that lists no zones needs").
				Hint("run `capigen discover`")
		}
		return p.zones.regular
	}
	return p.listedZones(pool, func(name string, at sdk.Path) *zone {
		z := p.zones.byName[name]
		switch {
		case z == nil && p.zones.complete:
			p.out.Error(at, sdk.CodeNotFound, "%s is not among the facts' zones", name).
				Hint("if it exists, run `capigen discover`, or add it to aws.zones in facts.yaml")
			return nil
		case z == nil && edge:
			z = p.assumeZone(name, at)
		case z == nil:
			z = &zone{Zone: config.Zone{Name: name}, path: at}
		}
		switch {
		case z.IsEdge() == edge:
			return z
		case edge:
			p.out.Error(at, sdk.CodeConflict,
				"%s is an availability zone, but the edge pool takes only Local Zones and Wavelength Zones", name)
		default:
			p.out.Error(at, sdk.CodeConflict, "%s is a %s, which only the edge pool can use", name, z.Type)
		}
		return nil
	})
}

// managedSubnet returns a subnet that Cluster API will create, without its addresses.
func (p *plan) managedSubnet(z *zone, class subnetClass) subnet {
	return subnet{id: p.InfraID + "-subnet-" + string(class) + "-" + z.Name, zone: z, public: class == publicSubnet}
}

// allocateSubnets splits the machine network as the installer does.
func (p *planner) allocateSubnets() {
	regular, edge, ok := p.zonesInUse()
	if !ok || !p.network.Addr().Is4() || p.Invalid(config.NetworkPath()) || !p.External() && !p.Internal() {
		return
	}
	if p.PublicOnly && p.Profile.CompactPublicOnly {
		p.allocatePublicSubnets(regular, edge)
	} else {
		p.allocateSubnetPairs(regular, edge)
	}
	p.validateSubnetSizes(len(regular) + len(edge))
}

// allocatePublicSubnets takes a block for each zone, and one for all edge zones.
func (p *planner) allocatePublicSubnets(regular, edge []*zone) {
	n, e := len(regular), len(edge)
	blockCount, edgeCount := n+1, e+1 // each with one to spare
	if e > 0 {
		blockCount++
	}
	for i, z := range regular {
		p.addManagedSubnet(z, publicSubnet, sdk.Subnet(p.network, blockCount, i))
	}
	for i, z := range edge {
		p.addManagedSubnet(z, publicSubnet, sdk.Subnet(sdk.Subnet(p.network, blockCount, n), edgeCount, i))
	}
}

func (p *planner) addManagedSubnet(z *zone, class subnetClass, cidr netip.Prefix) {
	s := p.managedSubnet(z, class)
	s.cidr = cidr
	p.subnets = append(p.subnets, s)
}

// allocateSubnetPairs takes a block for each zone's private subnet, one for all public
// subnets, and one for the edge zones.
func (p *planner) allocateSubnetPairs(regular, edge []*zone) {
	n, e, external := len(regular), len(edge), p.External()
	blockCount, edgeCount := n+1, e+1 // each with one to spare
	if external {
		blockCount, edgeCount = blockCount+1, edgeCount+e
	}
	if e > 0 {
		blockCount++
	}
	add := func(z *zone, class subnetClass, cidr netip.Prefix) {
		unused := class == publicSubnet && !external || class == privateSubnet && p.PublicOnly && !z.IsEdge()
		if !unused {
			p.addManagedSubnet(z, class, cidr)
		}
	}
	publicBlock, edgeBlock := sdk.Subnet(p.network, blockCount, n), sdk.Subnet(p.network, blockCount, n+1)
	for i, z := range regular {
		add(z, privateSubnet, sdk.Subnet(p.network, blockCount, i))
		add(z, publicSubnet, sdk.Subnet(publicBlock, n, i))
	}
	for i, z := range edge {
		add(z, privateSubnet, sdk.Subnet(edgeBlock, edgeCount, i))
		add(z, publicSubnet, sdk.Subnet(edgeBlock, edgeCount, e+i))
	}
}

// zonesInUse returns the zones that get subnets, sorted, if all are known.
func (p *planner) zonesInUse() (regular, edge []*zone, ok bool) {
	seen := map[string]*zone{}
	for _, pool := range p.pools() {
		if pool.zones == nil {
			return nil, nil, false
		}
		for _, z := range pool.zones {
			switch other := seen[z.Name]; {
			case other == nil && z.IsEdge():
				seen[z.Name], edge = z, append(edge, z)
			case other == nil:
				seen[z.Name], regular = z, append(regular, z)
			case other.IsEdge() != z.IsEdge(): // only without facts, which would have settled it
				p.out.Error(pool.Origin("zones"), sdk.CodeConflict, "%s cannot be a zone of both the edge pool and another", z.Name)
			}
		}
	}
	slices.SortFunc(regular, byName)
	slices.SortFunc(edge, byName)
	return regular, edge, true
}
