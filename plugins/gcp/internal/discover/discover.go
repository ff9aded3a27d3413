// Package discover asks Google Cloud for a cluster's facts, and checks that what the config
// names exists and fits. It is the only code that calls Google Cloud, and it only reads.
package discover

import (
	"context"
	"slices"

	"github.com/capigen/capigen/plugins/gcp/internal/config"
	"github.com/capigen/capigen/sdk"
)

type (
	// A Request is a cluster whose facts are wanted.
	Request = sdk.DiscoverRequest[config.Platform, config.Machine, config.Facts]
	// A Response is its facts.
	Response = sdk.DiscoverResponse[config.Facts]
)

// Env returns the variables that [Online] reads, by itself or through Google's login library.
func Env() []string {
	return slices.Concat(loginVariables(), sdk.ProxyEnv(), []string{
		"HOME", noMetadataVariable, metadataHostVariable, overridePrefix + "*", "GOOGLE_EXTERNAL_ACCOUNT_ALLOW_EXECUTABLES",
	})
}

// A discoverer queries Google Cloud for one cluster. Its steps may run in parallel,
// since each writes a fact of its own.
type discoverer struct {
	*config.Cluster

	req *Request
	out *Response
	// pools are those of the install-config, and then those of capigen.yaml.
	pools []pool
	// client is nil until connect has run.
	client *client
	// zones are those of the region that machines can use, sorted, once findZones has run.
	zones []string
}

// newDiscoverer makes the checks that need no cloud. It does not check the old facts,
// which are about to be replaced.
func newDiscoverer(req *Request, out *Response) *discoverer {
	cluster := config.Resolve(&req.Request, &out.Diagnostics)
	return &discoverer{Cluster: cluster, req: req, out: out, pools: allPools(cluster, sdk.PoolsOf[config.PoolSettings](req))}
}

// Online replaces the facts with what Google Cloud says.
func Online(ctx context.Context, req *Request, out *Response) {
	d := newDiscoverer(req, out)
	d.updateImages()
	if out.HasErrors() || !d.connect(ctx) || !d.findZones(ctx) {
		return
	}
	sdk.Parallel(&out.Diagnostics, d.PlatformPath,
		func() { out.Facts.MachineTypes = d.findMachineTypes(ctx); d.validateDiskTypes(ctx) },
		func() { out.Facts.Subnets = d.findSubnets(ctx) },
		func() { out.Facts.FirewallPermissions = d.findFirewallPermissions(ctx) },
		func() { d.validateImages(ctx) },
		func() { d.validateEndpoint(ctx) },
	)
}

// Offline takes the images from the stream metadata, and leaves the other facts alone.
func Offline(req *Request, out *Response) { newDiscoverer(req, out).updateImages() }
