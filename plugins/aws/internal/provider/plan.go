package provider

import (
	"net/netip"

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

// A site is a pool's place in one zone.
type site struct {
	zone         *zone
	subnet       subnet
	instanceType string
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
	// usable holds the existing subnets by class and zone. It is nil in a managed
	// VPC, and when the subnets are not all known.
	usable map[subnetClass]map[string]subnet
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
	subnetFacts := p.indexSubnets()
	if c.ManagedVPC() {
		p.requireZones()
	} else if !c.SubnetsInvalid {
		p.lookUpSubnets(subnetFacts)
	}

	p.controlPlane = p.placePool(c.ControlPlane)
	for _, pool := range c.NamedPools()[1:] {
		p.compute = append(p.compute, p.placePool(pool))
	}
	if edge, ok := c.ImpliedEdgePool(); ok && len(p.usable[edgeSubnet]) > 0 {
		c.ValidatePool(out, edge)
		p.compute = append(p.compute, p.placePool(edge))
	}
	if c.ManagedVPC() {
		p.allocateSubnets()
	}
	p.validate()
	return &p.plan
}

// masterSites returns the site of each control-plane machine.
func (p *plan) masterSites() []site {
	pool := p.controlPlane
	sites := make([]site, pool.Replicas)
	for i := range sites {
		sites[i] = pool.sites[i%len(pool.sites)]
	}
	return sites
}
