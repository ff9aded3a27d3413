package engine

import (
	"strings"

	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/sdk/unstable/release"
)

// markSets tells each MachineSet what a comparison needs, and its content does not say.
func (r *request) markSets(objects []*manifest.Object) {
	updated := r.provider.updatesImages(r.release)
	for _, o := range objects {
		if o.Kind != manifest.KindMachineSet {
			continue
		}
		o.ImageUpdated = updated && o.Group == manifest.MachineAPIGroup
		// The installer names a set <infra ID>-<pool>-<suffix>, and no pool of its own has a "-".
		pool, _, _ := strings.Cut(strings.TrimPrefix(o.Name, r.InfraID+"-"), "-")
		if o.Pool == "" && r.base.Pools[pool] != "" {
			o.Pool = pool
		}
	}
}

// updatesImages reports whether a cluster of that release writes new boot images into its MachineSets by default.
func (p *Provider) updatesImages(v release.Version) bool {
	since, _ := release.Parse(p.pools.GetClusterOwnsBootImages()) // zero if it never does
	if p.pools == nil {
		since = firstToUpdateImages
	}
	return !since.IsZero() && !v.Before(since)
}
