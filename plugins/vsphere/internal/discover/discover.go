// Package discover checks a config against the inventory of its vCenters, and finds
// out where each port group is. It only reads.
package discover

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/capigen/capigen/plugins/vsphere/internal/config"
	"github.com/capigen/capigen/sdk"
)

// Discover is the provider's [sdk.Provider.Discover].
func Discover(ctx context.Context, req *sdk.DiscoverRequest[config.Platform, config.Pool, config.Facts], out *sdk.DiscoverResponse[config.Facts]) {
	site := config.Resolve(&req.Request, &out.Diagnostics)
	domains := map[*config.VCenter][]*config.Domain{}
	for _, d := range site.Domains {
		domains[d.VCenter] = append(domains[d.VCenter], d)
	}
	used := slices.DeleteFunc(slices.Clone(site.VCenters), func(v *config.VCenter) bool { return domains[v] == nil })
	for _, v := range used {
		v.LoadLogin(req.Env, &out.Diagnostics, "`capigen discover` logs in to vCenter")
	}
	if out.HasErrors() {
		return
	}

	roots := trustedRoots(req.Config.TrustedCertificates())
	found := make([][]config.NetworkFact, len(used))
	var wg sync.WaitGroup
	for i, v := range used {
		// OpenShift needs the tags of regions and zones only to tell several domains apart.
		s := &session{vCenter: v, out: &out.Diagnostics, zoned: len(site.Domains) > 1}
		wg.Go(func() { found[i] = s.run(ctx, roots, domains[v]) })
	}
	wg.Wait()

	// Every fact comes from vCenter, so none of the old ones is kept.
	networks := slices.Concat(found...)
	slices.SortFunc(networks, func(a, b config.NetworkFact) int {
		return cmp.Or(strings.Compare(a.Server, b.Server), strings.Compare(a.ComputeCluster, b.ComputeCluster), strings.Compare(a.Name, b.Name))
	})
	out.Facts.Networks = slices.CompactFunc(networks, func(a, b config.NetworkFact) bool { return a.NetworkKey == b.NetworkKey })
}
