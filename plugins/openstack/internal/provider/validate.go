package provider

import (
	"github.com/capigen/capigen/plugins/openstack/internal/config"
	"github.com/capigen/capigen/sdk"
)

// These bound memory. Each object of a pool repeats all of its additional IDs, and
// copies its zone into a server group's name.
const (
	maxIDs        = 1 << 17
	maxZoneLength = 4096
)

func (p *plan) validate(out *sdk.Diagnostics) {
	p.controlPlane.validateSize(out, int(p.controlPlane.Replicas))
	p.validateDomains(out, p.controlPlane)
	for _, pool := range p.compute {
		pool.validateSize(out, len(pool.domains))
		p.validateDomains(out, pool)
	}
	p.validateControlPlane(out)
}

func (pool placedPool) validateSize(out *sdk.Diagnostics, objects int) {
	ids := len(pool.Platform.AdditionalNetworkIDs) + len(pool.Platform.AdditionalSecurityGroupIDs)
	if objects > sdk.MaxObjects || objects*ids > maxIDs {
		out.Error(pool.Path, sdk.CodeLimitExceeded, "needs %d objects with %d additional IDs each", objects, ids).
			Hint("the limits are %d objects, and %d IDs in all", sdk.MaxObjects, maxIDs)
	}
	for i, zone := range pool.Platform.Zones {
		if len(zone) > maxZoneLength {
			out.Error(pool.Origin("zones").Index(i), sdk.CodeLimitExceeded, "is longer than %d bytes", maxZoneLength)
		}
	}
}

// validateDomains warns of the first failure domain that is listed twice. A zone alone may
// be, to pair it with several volume zones or types.
func (p *plan) validateDomains(out *sdk.Diagnostics, pool placedPool) {
	lists := p.Placement(pool.Pool)
	for i, first := range sdk.Repeats(pool.domains) {
		for _, list := range []config.List{lists.Zones, lists.VolumeZones, lists.VolumeTypes} {
			if len(list.Items) == len(pool.domains) && !lists.Invalid {
				out.Warning(list.ItemPath(i), sdk.CodeDuplicate, "makes the same failure domain as entry %d, which so gets more machines", first)
				return
			}
		}
	}
}
