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

type (
	// A Request is a cluster whose facts are wanted.
	Request = sdk.DiscoverRequest[config.Platform, config.Machine, config.Facts]
	// A Response is its facts.
	Response = sdk.DiscoverResponse[config.Facts]
)

// Online replaces the facts with what the vCenters say.
func Online(ctx context.Context, req *Request, out *Response) {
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

	roots := req.Config.RootCAs()
	pools := sdk.PoolsOf[config.PoolSettings](req)
	var discoverers []*discoverer
	var wg sync.WaitGroup
	for _, v := range used {
		d := &discoverer{Cluster: cluster, pools: pools, lacksTemplate: make([]bool, len(pools)), vCenter: v, out: &out.Diagnostics}
		discoverers = append(discoverers, d)
		wg.Go(func() { d.parallel(func() { d.run(ctx, roots, domains[v]) }) })
	}
	wg.Wait()
	reportPoolTemplates(&out.Diagnostics, pools, discoverers)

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
	// pools are those of capigen.yaml.
	pools []sdk.PoolSettings[config.PoolSettings]
	// lacksTemplate says, for each of them, that this vCenter does not have its template.
	lacksTemplate []bool
	vCenter       *config.VCenter
	out           *sdk.Diagnostics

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
	conn := d.newConnection(roots)
	defer conn.CloseIdleConnections()
	if !d.connect(ctx, conn) {
		return
	}
	defer d.logout(ctx)
	d.validateVersion(d.client.ServiceContent.About)

	var checks []func()
	for _, domain := range domains {
		checks = append(checks, func() { d.validateDomain(ctx, domain) })
	}
	for i, pool := range d.pools {
		checks = append(checks, func() { d.lacksTemplate[i] = d.missesTemplate(ctx, pool, domains) })
	}
	d.parallel(checks...)
}

// parallel reports a reply that makes govmomi panic at the vCenter that sent it.
func (d *discoverer) parallel(tasks ...func()) { sdk.Parallel(d.out, d.vCenter.Server.Path, tasks...) }
