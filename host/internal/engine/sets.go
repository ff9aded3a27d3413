package engine

import (
	"strings"

	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/host/internal/manifest"
)

// markSets tells each MachineSet what a comparison needs, and its content does not say.
func (r *request) markSets(objects []*manifest.Object) {
	var bootImages string
	if r.settings != nil {
		bootImages = r.settings.BootImages
	}
	for _, o := range objects {
		if o.Kind != manifest.KindMachineSet {
			continue
		}
		o.ImageUpdated = r.updatesImages() && o.Group == manifest.MachineAPIGroup
		if o.Pool == "" {
			o.ImagePolicy = machineset.Of(o.Root).ImagePolicy("", bootImages)
		}
		// The installer names a set <infra ID>-<pool>-<suffix>, and no pool of its own has a "-".
		pool, _, _ := strings.Cut(strings.TrimPrefix(o.Name, r.InfraID+"-"), "-")
		if o.Pool == "" && r.base.Pools[pool] != "" {
			o.Pool = pool
		}
	}
}
