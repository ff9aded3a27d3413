package provider

import (
	"slices"

	"github.com/capigen/capigen/plugins/baremetal/internal/config"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/kube"
)

// A plan is a cluster, with the pool and the Machine of each host.
type plan struct {
	*config.Cluster
	// hosts are in the order of their files.
	hosts []placedHost
}

type placedHost struct {
	*config.Host
	pool sdk.PoolSpec
	// machine is the name of its Machine, or "" for a host that waits for a MachineSet's.
	machine string
}

// roleOrder is the order of the hosts' files. Within a role it is that of the config.
var roleOrder = []string{sdk.PoolMaster, sdk.PoolArbiter, sdk.PoolWorker, ""}

func place(c *config.Cluster, out *sdk.Diagnostics) *plan {
	p := &plan{Cluster: c}
	workers := c.Workers()
	for _, h := range c.Hosts {
		p.hosts = append(p.hosts, placedHost{Host: h, pool: workers})
	}
	slices.SortStableFunc(p.hosts, func(a, b placedHost) int { return slices.Index(roleOrder, a.Role) - slices.Index(roleOrder, b.Role) })
	p.fill(c.ControlPlane.PoolSpec)
	p.fill(c.Arbiter())
	p.validateRoles(out)
	return p
}

// fill gives each Machine of the pool the first free host that has its role, or none.
func (p *plan) fill(pool sdk.PoolSpec) {
	filled := 0
	for i, h := range p.hosts {
		if filled < int(pool.Replicas) && h.machine == "" && (h.Role == pool.Name || h.Role == "") {
			p.hosts[i].pool = pool
			p.hosts[i].machine = kube.MachineName(p.InfraID, pool.Name, filled)
			filled++
		}
	}
}
