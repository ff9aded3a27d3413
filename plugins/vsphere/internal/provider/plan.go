package provider

import (
	"cmp"
	"slices"

	"github.com/capigen/capigen/plugins/vsphere/internal/config"
	"github.com/capigen/capigen/sdk"
)

// A plan says where every machine goes. Both API families are built from it.
type plan struct {
	*config.Cluster
	controlPlane placedPool
	compute      []placedPool
	bootstrap    placedMachine
	// networks is the facts' path of each port group.
	networks map[config.NetworkKey]string
}

type placedPool struct {
	config.Pool
	zones []*config.Domain
	// machines is empty for a compute pool that uses DHCP: its MachineSets make them.
	machines []placedMachine
}

// A placedMachine is one virtual machine, or the pattern for those of a set.
type placedMachine struct {
	domain *config.Domain
	// static is nil for a machine that uses DHCP.
	static *config.NetworkDevice
}

func place(c *config.Cluster, out *sdk.Diagnostics) *plan {
	p := &plan{Cluster: c, networks: map[config.NetworkKey]string{}}
	for _, fact := range c.Facts.Networks {
		p.networks[fact.NetworkKey] = fact.Path
	}
	p.controlPlane = p.placePool(c.ControlPlane)
	for _, pool := range c.Compute {
		p.compute = append(p.compute, p.placePool(pool))
	}
	if masters := p.controlPlane.machines; len(masters) > 0 {
		p.bootstrap.domain = masters[0].domain
	}
	for _, host := range p.hosts(config.RoleBootstrap) {
		p.bootstrap.static = &host.NetworkDevice
	}
	p.validate(out)
	return p
}

func (p *plan) placePool(pool config.Pool) placedPool {
	placed := placedPool{Pool: pool, zones: p.Zones(pool)}
	if len(placed.zones) == 0 { // Resolve has reported why
		return placed
	}
	zone := func(i int) *config.Domain { return placed.zones[i%len(placed.zones)] }
	// A host that names its failure domain still uses up a turn of the zones.
	for i, host := range p.hosts(config.RoleOf(pool)) {
		placed.machines = append(placed.machines, placedMachine{cmp.Or(p.Domain(host.FailureDomain), zone(i)), &host.NetworkDevice})
	}
	if pool.IsControlPlane() && !p.staticAddresses() {
		for i := range int(pool.Replicas) {
			placed.machines = append(placed.machines, placedMachine{domain: zone(i)})
		}
	}
	return placed
}

func (p *plan) staticAddresses() bool { return p.Platform.Hosts != nil }

func (p *plan) hosts(role config.Role) []config.Host {
	return slices.DeleteFunc(slices.Clone(p.Platform.Hosts), func(h config.Host) bool { return h.Role != role })
}

// domains returns the failure domains that hold a machine, in order of first use.
func (pool placedPool) domains() (domains []*config.Domain) {
	for _, m := range pool.machines {
		if !slices.Contains(domains, m.domain) {
			domains = append(domains, m.domain)
		}
	}
	return domains
}

// lastMaster is the model of the ControlPlaneMachineSet.
func (p *plan) lastMaster() placedMachine {
	return p.controlPlane.machines[len(p.controlPlane.machines)-1]
}
