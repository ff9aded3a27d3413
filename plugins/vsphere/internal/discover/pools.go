package discover

import (
	"context"
	"slices"

	"github.com/vmware/govmomi/find"

	"github.com/capigen/capigen/plugins/vsphere/internal/config"
	"github.com/capigen/capigen/sdk"
)

// missesTemplate reports whether the template of a pool of capigen.yaml is known to be in
// no datacenter of the vCenter's domains.
func (d *discoverer) missesTemplate(ctx context.Context, pool sdk.PoolSettings[config.PoolSettings], domains []*config.Domain) bool {
	if pool.Settings.Template == "" {
		return false
	}
	for _, domain := range domains {
		finder := find.NewFinder(d.client, false)
		datacenter, err := finder.Datacenter(ctx, domain.Datacenter.Value)
		if err != nil {
			return false // an error of the domain's
		}
		_, err = finder.SetDatacenter(datacenter).VirtualMachine(ctx, pool.Settings.Template)
		if err == nil {
			return false
		}
		if !isNotFound(err) {
			d.checkFailed(ctx, pool.Path.Child("template"), "look up the template", err)
			return false
		}
	}
	return true
}

// reportPoolTemplates reports an error for a template that no vCenter has. If only some lack it,
// that is a warning, since the provider is not told a pool's zones.
func reportPoolTemplates(out *sdk.Diagnostics, pools []sdk.PoolSettings[config.PoolSettings], discoverers []*discoverer) {
	for i, pool := range pools {
		lacking := slices.DeleteFunc(slices.Clone(discoverers), func(d *discoverer) bool { return !d.lacksTemplate[i] })
		report := out.Warning
		if len(lacking) == len(discoverers) {
			report = out.Error
		}
		for _, d := range lacking {
			report(pool.Path.Child("template"), sdk.CodeNotFound, "%s has no template %q that the user can see",
				d.vCenter.Server.Value, pool.Settings.Template)
		}
	}
}
