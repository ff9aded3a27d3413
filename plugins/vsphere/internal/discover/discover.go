// Package discover checks a config against the inventory of its vCenters, and finds
// out where each port group is. It only reads.
package discover

import (
	"cmp"
	"context"
	"crypto/x509"
	"slices"
	"sync"

	"github.com/capigen/capigen/plugins/vsphere/internal/config"
	"github.com/capigen/capigen/sdk"
)

// Env returns the variables that [Online] reads.
func Env() []string { return []string{config.UserVariable, config.PasswordVariable} }

type (
	request  = sdk.DiscoverRequest[config.Platform, config.Machine, config.Facts]
	response = sdk.DiscoverResponse[config.Facts]
)

// Online is the provider's [sdk.Provider.Discover].
func Online(ctx context.Context, req *request, out *response) {
	cluster := config.Resolve(&req.Request, &out.Diagnostics)
	domains := map[*config.VCenter][]*config.Domain{}
	for _, d := range cluster.Domains {
		domains[d.VCenter] = append(domains[d.VCenter], d)
	}
	used := slices.DeleteFunc(slices.Clone(cluster.VCenters), func(v *config.VCenter) bool { return domains[v] == nil })
	for _, v := range used {
		v.LoadLogin(req.Env, &out.Diagnostics, "`capigen discover` logs in to vCenter")
	}
	if out.HasErrors() {
		return
	}

	roots, err := x509.SystemCertPool()
	if err != nil {
		roots = x509.NewCertPool()
	}
	roots.AppendCertsFromPEM([]byte(req.Config.AdditionalTrustBundle))
	found := make([][]config.NetworkFact, len(used))
	var wg sync.WaitGroup
	for i, v := range used {
		// OpenShift needs the tags of regions and zones only to tell several domains apart.
		d := &discoverer{vCenter: v, out: &out.Diagnostics, zoned: len(cluster.Domains) > 1}
		wg.Go(func() { found[i] = d.run(ctx, roots, domains[v]) })
	}
	wg.Wait()

	// Every fact comes from vCenter, so none of the old ones is kept.
	networks := slices.Concat(found...)
	slices.SortFunc(networks, func(a, b config.NetworkFact) int {
		return cmp.Or(cmp.Compare(a.Server, b.Server), cmp.Compare(a.ComputeCluster, b.ComputeCluster), cmp.Compare(a.Name, b.Name))
	})
	out.Facts.Networks = slices.CompactFunc(networks, func(a, b config.NetworkFact) bool { return a.NetworkKey == b.NetworkKey })
}
