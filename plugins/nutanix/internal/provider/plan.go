package provider

import (
	"github.com/capigen/capigen/plugins/nutanix/internal/config"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/kube"
)

// A plan says where every machine goes. Both API families are built from it.
type plan struct {
	*config.Cluster
	masters []*machineSpec
	// sets is empty if the Machine API's objects are not wanted.
	sets []kube.MachineSet
}

func place(c *config.Cluster, out *sdk.Diagnostics) *plan {
	c.ValidateFacts(out)
	p, b := &plan{Cluster: c}, specBuilder{c, out}
	places := c.PlacesOf(c.ControlPlane)
	for i := range int(c.ControlPlane.Replicas) {
		p.masters = append(p.masters, b.spec(c.ControlPlane, places[i%len(places)]))
	}
	if c.Wanted.MachineAPI {
		for _, pool := range c.Compute {
			p.sets = append(p.sets, b.machineSets(pool)...)
		}
	}
	return p
}

func (b specBuilder) machineSets(pool config.Pool) (sets []kube.MachineSet) {
	domains := b.DomainsOf(pool)
	if len(domains) == 0 {
		name := b.InfraID + "-" + pool.Name
		return []kube.MachineSet{{Name: name, Pool: pool.Name, Replicas: pool.Replicas, ProviderSpec: b.spec(pool, b.Home)}}
	}
	for i, replicas := range sdk.Spread(pool.Replicas, len(domains)) {
		if replicas == 0 { // and so have all the later ones
			b.out.Warning(pool.Path.Child("replicas"), sdk.CodeIgnored, "leaves %d of the pool's %d failure domains without a MachineSet",
				len(domains)-i, len(domains)).Hint("the installer writes no empty set, and pools of capigen.yaml start from the sets that it writes")
			break
		}
		sets = append(sets, kube.MachineSet{
			Name:         kube.MachineName(b.InfraID, pool.Name, i),
			Pool:         pool.Name,
			Replicas:     replicas,
			ProviderSpec: b.spec(pool, domains[i]),
			Zone:         domains[i].Name,
		})
	}
	return sets
}
