// Package discover asks AWS for a cluster's facts, and checks that what the config
// names exists and fits. It is the only code that calls AWS, and it only reads.
package discover

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"
	"github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/coreos/stream-metadata-go/stream"

	"github.com/capigen/capigen/plugins/aws/internal/config"
	"github.com/capigen/capigen/sdk"
)

type (
	// A Request is a cluster whose facts are wanted.
	Request = sdk.DiscoverRequest[config.Platform, config.Machine, config.Facts]
	// A Response is its facts.
	Response = sdk.DiscoverResponse[config.Facts]
)

// Env returns the variables that [Online] reads, by itself or through the AWS SDK.
func Env() []string {
	return append([]string{"AWS_*", "HOME", config.PublicOnlyVariable}, sdk.ProxyEnv()...)
}

// A discoverer queries AWS for one cluster. Its steps may run in parallel,
// since each writes a fact of its own.
type discoverer struct {
	*config.Cluster
	ec2 *ec2.Client
	iam *iam.Client

	req *Request
	out *Response
	// pools are those of capigen.yaml that have settings or another architecture.
	pools []sdk.PoolSettings[config.PoolSettings]
	// stream is nil if the user gave no stream metadata.
	stream *stream.Stream
	// subnets are those that the config names, by ID, once findSubnets has run.
	subnets map[string]types.Subnet
}

// newDiscoverer makes the checks that need no cloud. It does not check the old facts,
// which are about to be replaced.
func newDiscoverer(req *Request, out *Response) *discoverer {
	return &discoverer{
		Cluster: config.Resolve(&req.Request, &out.Diagnostics),
		req:     req,
		out:     out,
		pools:   sdk.PoolsOf[config.PoolSettings](req),
		stream:  req.ParsedStream(&out.Diagnostics),
	}
}

// Online replaces the facts with what AWS says.
func Online(ctx context.Context, req *Request, out *Response) {
	d := newDiscoverer(req, out)
	if out.HasErrors() || !d.connect(ctx) {
		return
	}

	var zones regionZones
	sdk.Parallel(&out.Diagnostics, d.PlatformPath,
		func() { zones = d.describeZones(ctx) },
		func() { out.Facts.Subnets = d.findSubnets(ctx) },
		func() { out.Facts.Hosts = d.findHosts(ctx) },
		func() { d.validateInstanceTypes(ctx) },
		func() { d.validateBootModes(ctx) },
		func() { d.validateProfiles(ctx) },
	)
	if zones == nil {
		return
	}
	out.Facts.Zones = d.keepZones(zones)
	d.validateIPv6Ranges(zones)
	architectures := d.architecturesWithoutAMI(d.hasEdgeSubnet(zones))
	search := func(architecture sdk.Architecture) string { return d.searchImage(ctx, architecture) }
	sdk.Parallel(&out.Diagnostics, d.PlatformPath,
		func() { d.findOfferings(ctx); d.validatePoolTypes() },
		func() { d.updateImages(architectures, search) },
		func() { d.validateUntaggedSubnets(ctx) },
		func() { d.validateOwners(ctx) },
		func() { d.validateSecurityGroups(ctx) },
		func() { d.validateAddressPool(ctx, zones) },
	)
}

// Offline takes the images from the stream metadata, and leaves the other facts alone.
func Offline(req *Request, out *Response) {
	d := newDiscoverer(req, out)
	if out.HasErrors() {
		return
	}
	if d.stream == nil {
		out.Warning(d.PlatformPath, sdk.CodeIgnored, "without stream metadata, no fact can be found offline").Hint(sdk.StreamHint)
		return
	}
	// Any existing subnet may turn out to be an edge subnet.
	d.updateImages(d.architecturesWithoutAMI(!d.ManagedVPC()), nil)
}
