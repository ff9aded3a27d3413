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
	// pools are the control plane and then the compute pools, an implied one included.
	pools []placedPool
}

// A placedPool is a pool with its image and zones settled.
type placedPool struct {
	config.Pool

	// ami is "" for an image that the installer has yet to copy into the region.
	ami string
	// zones are those that get subnets in a managed VPC, whether or not they offer
	// the instance type. It is nil if a mistake keeps the pool from being placed.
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

// A planner makes a plan. It goes on after a mistake, to find the others, but
// skips each step that depends on one.
type planner struct {
	plan
	out *sdk.Diagnostics

	zones zoneIndex
	// usable holds the existing subnets by class and zone. It is nil in a managed
	// VPC, and when the subnets are not all known.
	usable map[subnetClass]map[string]subnet
}

func place(c *config.Cluster, out *sdk.Diagnostics) *plan {
	p := &planner{plan: plan{Cluster: c, network: c.Config.Networking.MachineNetwork[0].CIDR.Masked()}, out: out}
	p.indexZones()
	subnetFacts := p.indexSubnets()
	if c.ManagedVPC() {
		p.requireZones()
	} else if !c.SubnetsRefused {
		p.resolveSubnets(subnetFacts)
	}

	pools := c.Pools
	if edge, ok := c.ImpliedEdgePool(); ok && len(p.usable[edgeSubnet]) > 0 {
		c.CheckPool(out, edge)
		pools = append(slices.Clip(pools), edge)
	}
	for _, pool := range pools {
		p.pools = append(p.pools, p.placePool(pool))
	}
	p.chooseImages()
	if c.ManagedVPC() {
		p.carveSubnets()
	}
	return &p.plan
}

// chooseImages gives each pool its image, and reports a missing fact once.
func (p *planner) chooseImages() {
	reported := map[sdk.Architecture]bool{}
	for i := range p.pools {
		pool := &p.pools[i]
		pool.ami = pool.Platform.AMIID
		if !p.LacksAMI(pool.Pool) || !p.HasPublishedAMIs() || !p.KnownArchitecture(pool.PoolSpec) {
			continue
		}
		pool.ami = *p.Facts.AMIs.For(pool.Architecture)
		fact := p.FactsPath.Child("amis", string(pool.Architecture))
		if pool.ami != "" || reported[pool.Architecture] || p.Invalid(fact) {
			continue
		}
		reported[pool.Architecture] = true
		p.reportMissingImage(pool.Pool, fact)
	}
}

func (p *planner) reportMissingImage(pool config.Pool, fact sdk.Path) {
	const source = "`openshift-install coreos print-stream-json` lists the images"
	at := pool.Origin("amiID")
	if !p.Assume {
		p.out.MissingFact(at, fact, "aws:\n  amis:\n    "+string(pool.Architecture)+": ami-...").Hint(source)
		return
	}
	p.out.Warning(at, sdk.CodeAssumed, "without the fact %s, assuming that the installer copies an image to %s",
		fact, p.copiedImageName())
	if pool.IsControlPlane() || p.Wanted.MachineAPI {
		p.out.Warning(at, sdk.CodeIncomplete, "the %s machines cannot be applied without an image ID: "+
			"the installer copies no image into a region that has one", pool.Architecture).
			Hint("set amiID, or the fact %s", fact).Hint(source)
	}
}

// masterSites returns the site of each control-plane machine.
func (p *plan) masterSites() []site {
	pool := p.pools[0]
	sites := make([]site, pool.Replicas)
	for i := range sites {
		sites[i] = pool.sites[i%len(pool.sites)]
	}
	return sites
}
