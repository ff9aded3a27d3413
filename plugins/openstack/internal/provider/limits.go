package provider

import (
	"github.com/capigen/capigen/plugins/openstack/internal/config"
	"github.com/capigen/capigen/sdk"
)

// Every machine repeats its pool's settings, so a config of long lists could ask
// for gigabytes. The host would refuse such a reply, but only once it was built.
const maxRepeated = 8 << 20 // bytes, for each pool

func (p *plan) checkSize(out *sdk.Diagnostics) {
	check := func(pool config.Pool, machines []config.Domain) {
		if len(machines) > sdk.MaxObjects {
			out.Error(pool.Path, sdk.CodeLimitExceeded, "has %d failure domains, and each is a MachineSet: the limit is 5,000 objects", len(machines))
		} else if p.repeatedBytes(pool, machines) > maxRepeated {
			out.Error(pool.Path, sdk.CodeLimitExceeded, "its settings, repeated in %d objects, come to more than the limit of %d MiB", len(machines), maxRepeated>>20)
		}
	}
	check(p.Master, p.masters)
	check(p.Worker, p.sets)
}

// repeatedBytes estimates how much of the user's text the machines hold in all.
func (p *plan) repeatedBytes(pool config.Pool, machines []config.Domain) int {
	const bytesPerID = 80
	each := len(pool.Flavor.Value) + len(p.image) + len(p.networkID) + bytesPerID*(len(pool.Networks.Items)+len(pool.SecurityGroups.Items))
	if p.Network != nil {
		each += len(p.Network.Name)
		for _, subnet := range p.Network.Subnets {
			each += len(subnet.Name)
		}
	}
	total := 0
	for _, domain := range machines {
		total += each + len(domain.Zone) + len(domain.VolumeZone) + len(domain.VolumeType)
	}
	return total
}
