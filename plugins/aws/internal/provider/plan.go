package provider

import (
	"net/netip"
	"slices"

	"github.com/capigen/capigen/plugins/aws/internal/config"
	"github.com/capigen/capigen/sdk"
)

// A plan is where everything goes. It is complete only if there was no error.
type plan struct {
	*config.Cluster

	// network is the first machine network.
	network netip.Prefix
	// vpc is the ID of the existing VPC, or "".
	vpc string
	// subnets are all of the cluster's, in the AWSCluster's order.
	subnets []subnet

	controlPlane placedPool
	// compute includes an implied edge pool.
	compute []placedPool
	// bootstrap is the site of the bootstrap machine.
	bootstrap site
}

// A placedPool is a pool with its image and zones settled.
type placedPool struct {
	config.Pool

	// ami is "" if it is assumed.
	ami string
	// zones are those that get subnets in a managed VPC, whether or not they offer
	// the instance type. It is nil if an error keeps the pool from being placed.
	zones []*zone
	// sites are where the machines go, in order.
	sites []site
}

// shares returns the number of machines at each site.
func (pool placedPool) shares() []int32 {
	if pool.Name == sdk.PoolEdge && pool.Replicas == 0 { // the installer cannot tell 0 from absent here
		return slices.Repeat([]int32{1}, len(pool.sites))
	}
	return sdk.Spread(pool.Replicas, len(pool.sites))
}

// A site is a pool's place in one zone.
type site struct {
	zone         *zone
	subnet       subnet
	instanceType string
	// host is the ID of a Dedicated Host, or "".
	host string
}

// A subnet is an existing one, or one that Cluster API will create.
type subnet struct {
	// id is the name of a subnet that does not exist yet.
	id     string
	exists bool
	zone   *zone
	cidr   netip.Prefix
	public bool
}

// A planner makes a plan. It continues after an error, to find the others, but
// skips each step that depends on one.
type planner struct {
	plan
	out *sdk.Diagnostics

	zones zoneIndex
	// hostFacts is aws.dedicatedHosts by ID, or nil if that is invalid.
	hostFacts map[string]config.Host
	// usable holds the existing subnets by use and zone. It is nil in a managed
	// VPC, and when the subnets are not all known.
	usable map[subnetUse]map[string]subnet
	// missingImages are the architectures whose missing image has been reported.
	missingImages map[sdk.Architecture]bool
}

func place(c *config.Cluster, out *sdk.Diagnostics) *plan {
	p := &planner{
		plan:          plan{Cluster: c, network: c.Config.Networking.MachineNetwork[0].CIDR.Masked()},
		out:           out,
		missingImages: map[sdk.Architecture]bool{},
	}
	p.indexZones()
	p.hostFacts = indexFacts(p, "dedicatedHosts", c.Facts.Hosts, func(h config.Host) string { return h.ID })
	subnetFacts := indexFacts(p, "subnets", c.Facts.Subnets, func(s config.Subnet) string { return s.ID })
	if c.ManagedVPC() {
		p.requireZones()
	} else if !c.SubnetsInvalid {
		p.lookUpSubnets(subnetFacts)
	}

	p.controlPlane = p.placePool(c.ControlPlane)
	for _, pool := range c.NamedPools()[1:] {
		p.compute = append(p.compute, p.placePool(pool))
	}
	if edge, ok := c.ImpliedEdgePool(); ok && p.hasSubnet(edgeSubnet) {
		c.ValidatePool(out, edge)
		p.compute = append(p.compute, p.placePool(edge))
	}
	if c.ManagedVPC() {
		p.allocateSubnets()
	}
	p.placeBootstrap()
	p.validate()
	return &p.plan
}

// indexFacts returns a list of the facts by ID, or nil if it is invalid.
func indexFacts[T any](p *planner, key string, facts []T, idOf func(T) string) map[string]T {
	at := p.FactsPath.Child(key)
	invalid := p.Invalid(at)
	for i, first := range sdk.RepeatsFunc(facts, idOf) {
		invalid = true
		p.out.Error(at.Index(i).Child("id"), sdk.CodeDuplicate, "%s is already listed, at %s", idOf(facts[i]), at.Index(first))
	}
	if invalid {
		return nil
	}
	byID := make(map[string]T, len(facts))
	for _, fact := range facts {
		byID[idOf(fact)] = fact
	}
	return byID
}

// pools returns the control plane, and then the compute pools.
func (p *plan) pools() []placedPool { return append([]placedPool{p.controlPlane}, p.compute...) }

// masterSites returns the site of each control-plane machine.
func (p *plan) masterSites() []site {
	pool := p.controlPlane
	sites := make([]site, pool.Replicas)
	for i := range sites {
		sites[i] = pool.sites[i%len(pool.sites)]
	}
	return sites
}
