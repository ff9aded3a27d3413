package engine

import (
	"strings"

	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/host/internal/manifest"
)

// markSets tells each MachineSet what a comparison needs, and its content does not say.
func (r *request) markSets(objects []*manifest.Object) {
	for _, o := range objects {
		if o.Kind != manifest.KindMachineSet {
			continue
		}
		o.ImageUpdated = r.updatesImages() && o.Group == manifest.MachineAPIGroup
		if o.Pool == "" {
			o.ImagePolicy = r.imagePolicy(machineset.Of(o.Root))
		}
		// The installer names a set <infra ID>-<pool>-<suffix>, and no pool of its own has a "-".
		pool, _, _ := strings.Cut(strings.TrimPrefix(o.Name, r.InfraID+"-"), "-")
		if o.Pool == "" && r.base.Pools[pool] != "" {
			o.Pool = pool
		}
	}
}

// annotator returns what a controller writes into the sets of the provider's platform. Hosts that exist already have no
// such controller, and neither has a platform whose provider knows no pools. A platform with no provider is taken for a cloud.
func (p *Provider) annotator() machineset.Annotator {
	createsMachines := p.pools != nil && len(p.pools.GetHostSelectorFields()) == 0
	return machineset.Annotator{Size: createsMachines || !p.Exists(), GPUs: p.pools.GetControllers().GetCountGpus()}
}
