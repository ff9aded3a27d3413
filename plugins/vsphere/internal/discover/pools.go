package discover

import (
	"context"

	"github.com/vmware/govmomi/find"

	"github.com/capigen/capigen/plugins/vsphere/internal/config"
	"github.com/capigen/capigen/sdk"
)

// validatePoolTemplate warns if no datacenter of the vCenter's domains has the template of a
// pool of capigen.yaml. It cannot ask for more, since it is not told the pool's zones.
func (d *discoverer) validatePoolTemplate(ctx context.Context, pool sdk.PoolSettings[config.PoolSettings], domains []*config.Domain) {
	name, at := pool.Settings.Template, pool.Path.Child("template")
	if name == "" {
		return
	}
	for _, domain := range domains {
		finder := find.NewFinder(d.client, false)
		datacenter, err := finder.Datacenter(ctx, domain.Datacenter.Value)
		if err != nil {
			return // an error of the domain's
		}
		if _, err = finder.SetDatacenter(datacenter).VirtualMachine(ctx, name); err == nil {
			return
		} else if !isNotFound(err) {
			d.checkFailed(ctx, at, "look up the template", err)
			return
		}
	}
	d.out.Warning(at, sdk.CodeNotFound, "%s has no template %q that the user can see", d.vCenter.Server.Value, name)
}
