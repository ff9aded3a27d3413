// Package discover checks a config against Prism Central, and finds the UUIDs of what it
// gives by name. It only reads, and never calls a Prism Element.
package discover

import (
	"context"
	"maps"
	"slices"

	"github.com/capigen/capigen/plugins/nutanix/internal/config"
	"github.com/capigen/capigen/sdk"
)

type (
	// A Request is a cluster whose facts are wanted.
	Request = sdk.DiscoverRequest[config.Platform, config.Machine, config.Facts]
	// A Response is its facts.
	Response = sdk.DiscoverResponse[config.Facts]
)

// Online replaces the facts with what Prism Central says.
func Online(ctx context.Context, req *Request, out *Response) {
	cluster := config.Resolve(&req.Request, &out.Diagnostics)
	login := cluster.LoadLogin(&out.Diagnostics, "`capigen discover` logs in to Prism Central")
	pools := sdk.PoolsOf[config.PoolSettings](req)
	for _, pool := range pools {
		pool.Settings.Validate(&out.Diagnostics, pool.Path)
	}
	if out.HasErrors() {
		return
	}

	d := &discoverer{Cluster: cluster, out: &out.Diagnostics, projects: uuids{}, images: uuids{}}
	d.client = newClient(req.Platform.PrismCentral.Endpoint, login, req.Config.RootCAs())
	defer d.client.close()
	d.validateConfig(ctx)
	// Every fact comes from Prism Central, so none of the old ones is kept. The pools of capigen.yaml need none.
	out.Facts = config.Facts{Projects: d.projects.facts(), Images: d.images.facts()}
	for _, pool := range pools {
		d.validateSettings(ctx, pool)
	}
}

// A discoverer makes one call at a time, so that it can stop at the first that rejects the login.
type discoverer struct {
	*config.Cluster
	out     *sdk.Diagnostics
	client  *client
	stopped bool

	projects, images uuids
	// gpus are those of each Prism Element. It is nil until the hosts have been read.
	gpus map[string][]device
}

// uuids has the UUID of each name that has been found.
type uuids map[string]string

func (u uuids) facts() (facts []config.Named) {
	for _, name := range slices.Sorted(maps.Keys(u)) {
		facts = append(facts, config.Named{Name: name, UUID: u[name]})
	}
	return facts
}
