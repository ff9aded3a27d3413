package discover

import (
	"slices"

	"github.com/capigen/capigen/plugins/aws/internal/config"
	"github.com/capigen/capigen/sdk"
)

// poolTypes returns the instance types that the pools of capigen.yaml name.
func (d *discoverer) poolTypes() (names []string) {
	for _, pool := range d.pools {
		if pool.Settings.Type != "" {
			names = append(names, pool.Settings.Type)
		}
	}
	return names
}

// validatePoolTypes reports a type that no zone offers, once the offerings are known.
func (d *discoverer) validatePoolTypes() {
	for _, pool := range d.pools {
		name := pool.Settings.Type
		offers := func(z config.Zone) bool { return z.InstanceTypes == nil || slices.Contains(z.InstanceTypes, name) }
		if name != "" && !slices.ContainsFunc(d.out.Facts.Zones, offers) {
			d.out.Error(pool.Path.Child("type"), sdk.CodeNotFound, "no zone of %s offers %s", d.Platform.Region, name)
		}
	}
}
