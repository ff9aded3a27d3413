package provider

import (
	"slices"

	"github.com/capigen/capigen/plugins/vsphere/internal/config"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/kube"
)

// A placement says where every machine goes. Both API families are built from it.
type placement struct {
	bootstrap machine
	masters   []machine
	sets      []machineSet
	// workers is empty unless addresses are static: the sets make the workers otherwise.
	workers []machine
}

// A machine is one virtual machine, or the pattern for those of a set.
type machine struct {
	name   string
	pool   string
	size   config.Pool
	domain *config.Domain
	// static is nil for a machine that uses DHCP.
	static *config.NetworkDevice
}

type machineSet struct {
	machine
	replicas int32
}

func place(req *config.Request, site *config.Site) placement {
	hosts := map[config.Role][]config.Host{}
	for _, host := range req.Platform.Hosts {
		hosts[host.Role] = append(hosts[host.Role], host)
	}
	var p placement
	p.masters = placeMachines(req.InfraID, site, req.ControlPlane, hosts[config.RoleControlPlane])
	p.bootstrap = p.masters[0]
	p.bootstrap.name = req.InfraID + "-bootstrap"

	workers := req.Compute[0] // the only one: vSphere has no edge pool
	inSets := workers.Replicas
	var setDevice *config.NetworkDevice
	if len(hosts) > 0 {
		p.bootstrap.static = &hosts[config.RoleBootstrap][0].NetworkDevice
		p.workers, inSets = placeMachines(req.InfraID, site, workers, hosts[config.RoleCompute]), 0
		// A machine that a set adds later claims one address, which is not known yet.
		setDevice = &config.NetworkDevice{IPAddrs: make([]string, 1)}
		if len(p.workers) > 0 {
			setDevice.Nameservers = p.workers[0].static.Nameservers
		}
	}
	zones := site.Zones(workers)
	for k, replicas := range sdk.Spread(inSets, len(zones)) {
		pattern := newMachine(req.InfraID, workers, k, zones[k])
		pattern.static = setDevice
		p.sets = append(p.sets, machineSet{pattern, replicas})
	}
	return p
}

// placeMachines takes a host for each replica, or none. A host that names its
// failure domain still uses up a turn of the zones.
func placeMachines(infraID string, site *config.Site, pool sdk.Pool[config.Pool], hosts []config.Host) []machine {
	zones := site.Zones(pool)
	machines := make([]machine, pool.Replicas)
	for i := range machines {
		machines[i] = newMachine(infraID, pool, i, zones[i%len(zones)])
	}
	for i, host := range hosts {
		machines[i].static = &host.NetworkDevice
		if host.FailureDomain != "" {
			machines[i].domain = site.Domain(host.FailureDomain)
		}
	}
	return machines
}

func newMachine(infraID string, pool sdk.Pool[config.Pool], i int, domain *config.Domain) machine {
	return machine{name: kube.MachineName(infraID, pool.Name, i), pool: pool.Name, size: pool.Platform, domain: domain}
}

// masterDomains returns the failure domains that hold a master, in order of first use.
func (p placement) masterDomains() []*config.Domain {
	var domains []*config.Domain
	for _, m := range p.masters {
		if !slices.Contains(domains, m.domain) {
			domains = append(domains, m.domain)
		}
	}
	return domains
}

// lastMaster is the one that the ControlPlaneMachineSet is modelled on.
func (p placement) lastMaster() machine { return p.masters[len(p.masters)-1] }

// check reports what shows only once the machines are placed.
func (p placement) check(req *config.Request, out *sdk.Diagnostics) {
	hosts := req.PlatformPath.Child("hosts")
	for i, host := range req.Platform.Hosts {
		if actual := p.bootstrap.domain.Name.Value; host.Role == config.RoleBootstrap && host.FailureDomain != "" && host.FailureDomain != actual {
			out.Warning(hosts.Index(i).Child("failureDomain"), sdk.CodeIgnored, "the bootstrap machine joins the first control-plane machine, in %q", actual)
		}
	}

	last := p.lastMaster().domain
	for _, d := range p.masterDomains() {
		if !sameTags(d.TagIDs, last.TagIDs) {
			out.Warning(d.TagsPath(), sdk.CodeRisky, "differs from the tags of %q, which the ControlPlaneMachineSet gives to every master", last.Name.Value).
				Hint("give all failure domains of the control plane the same tags")
		}
	}

	// The host would refuse these too, but only after they had all been built.
	const mostAddresses = 2500 // two objects each
	addresses := 0
	for _, m := range p.withStaticAddresses() {
		addresses += len(m.static.IPAddrs)
	}
	if addresses > mostAddresses {
		out.Error(hosts, sdk.CodeInvalid, "has %d addresses, whose objects are more than the limit of 5,000", addresses)
	}
}

// withStaticAddresses returns the Machine API machines that claim addresses.
func (p placement) withStaticAddresses() []machine {
	if p.bootstrap.static == nil {
		return nil
	}
	return slices.Concat(p.masters, p.workers)
}

func sameTags(a, b []string) bool {
	set := func(ids []string) []string { return slices.Compact(slices.Sorted(slices.Values(ids))) }
	return slices.Equal(set(a), set(b))
}
