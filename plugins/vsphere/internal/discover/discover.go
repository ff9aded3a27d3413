// Package discover checks a config against the inventory of its vCenters, and finds
// out where each port group is. It only reads.
package discover

import (
	"cmp"
	"context"
	"crypto/x509"
	"slices"
	"sync"

	"github.com/vmware/govmomi/vapi/rest"
	"github.com/vmware/govmomi/vapi/tags"
	"github.com/vmware/govmomi/vim25"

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
	discoverers := make([]*discoverer, len(used))
	var wg sync.WaitGroup
	for i, v := range used {
		discoverers[i] = &discoverer{Cluster: cluster, vCenter: v, out: &out.Diagnostics}
		wg.Go(func() { discoverers[i].run(ctx, roots, domains[v]) })
	}
	wg.Wait()

	// Every fact comes from vCenter, so none of the old ones is kept.
	var networks []config.NetworkFact
	for _, d := range discoverers {
		networks = append(networks, d.networks...)
	}
	slices.SortFunc(networks, func(a, b config.NetworkFact) int {
		return cmp.Or(cmp.Compare(a.Server, b.Server), cmp.Compare(a.ComputeCluster, b.ComputeCluster), cmp.Compare(a.Name, b.Name))
	})
	out.Facts.Networks = slices.CompactFunc(networks, func(a, b config.NetworkFact) bool { return a.NetworkKey == b.NetworkKey })
}

// A discoverer does the work on one vCenter.
type discoverer struct {
	*config.Cluster
	vCenter *config.VCenter
	out     *sdk.Diagnostics

	client *vim25.Client
	// user is the name as vCenter spells it, which its permissions use.
	user string
	// rest is the API that has the tags. It needs a login of its own, which
	// tagManager makes when it is first called.
	rest       *rest.Client
	tagManager func() (*tags.Manager, error)
	categories func() ([]tags.Category, error)

	mu       sync.Mutex
	networks []config.NetworkFact
}

// run checks the vCenter's domains, and collects the facts of their networks.
func (d *discoverer) run(ctx context.Context, roots *x509.CertPool, domains []*config.Domain) {
	defer d.recoverBadReply()
	conn := d.connection(roots)
	defer conn.CloseIdleConnections()
	if !d.login(ctx, conn) {
		return
	}
	defer d.logout(ctx)
	d.checkVersion(d.client.ServiceContent.About)

	checks := make([]func(), len(domains))
	for i, domain := range domains {
		checks[i] = func() { d.checkDomain(ctx, domain) }
	}
	d.parallel(checks...)
}

// parallel runs the tasks concurrently, and waits for them.
func (d *discoverer) parallel(tasks ...func()) {
	const maxParallel = 6 // to spare a vCenter with many domains
	var wg sync.WaitGroup
	slots := make(chan struct{}, maxParallel)
	for _, task := range tasks {
		slots <- struct{}{}
		wg.Go(func() {
			defer func() { <-slots }()
			defer d.recoverBadReply()
			task()
		})
	}
	wg.Wait()
}
