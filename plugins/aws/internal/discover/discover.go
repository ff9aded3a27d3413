// Package discover asks AWS for a cluster's facts, and checks that what the config
// names exists and fits. It is the only code that calls AWS, and it only reads.
package discover

import (
	"context"
	"sync"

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
	return []string{
		"AWS_*", "HOME", config.PublicOnlyVariable,
		"HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "http_proxy", "https_proxy", "no_proxy",
	}
}

// A survey is one look at the cloud on behalf of a cluster. Its steps may run side
// by side, since each writes a fact of its own.
type survey struct {
	*config.Cluster
	clients

	out *Response
	// stream is nil if the user gave no stream metadata.
	stream *stream
}

// newSurvey makes the checks that need no cloud. It does not check the old facts,
// which are about to be replaced.
func newSurvey(req *Request, out *Response) *survey {
	s := &survey{Cluster: config.Read(&req.Request, &out.Diagnostics), out: out}
	s.readStream(req.Stream)
	return s
}

// Online replaces the facts with what AWS says.
func Online(ctx context.Context, req *Request, out *Response) {
	s := newSurvey(req, out)
	if out.HasErrors() || !s.connect(ctx) {
		return
	}

	var zones regionZones
	sideBySide(
		func() { zones = s.describeZones(ctx) },
		func() { out.Facts.Subnets = s.findSubnets(ctx) },
		func() { s.checkInstanceTypes(ctx) },
		func() { s.checkProfiles(ctx) },
	)
	if zones == nil {
		return
	}
	out.Facts.Zones = s.keepZones(zones)
	architectures := s.architecturesWithoutAMI(s.hasEdgeSubnet(zones))
	sideBySide(
		func() { s.findOfferings(ctx) },
		func() { s.findImages(ctx, architectures) },
		func() { s.checkSecurityGroups(ctx) },
		func() { s.checkAddressPool(ctx, zones) },
	)
}

// Offline takes the images from the stream metadata, and leaves the other facts alone.
func Offline(req *Request, out *Response) {
	s := newSurvey(req, out)
	switch {
	case out.HasErrors():
	case s.stream == nil:
		out.Warning(s.PlatformPath, sdk.CodeIgnored, "without stream metadata, no fact can be found offline").Hint(streamHint)
	default:
		// Any existing subnet may turn out to be an edge subnet.
		s.takeStreamImages(s.architecturesWithoutAMI(!s.ManagedVPC()))
	}
}

func sideBySide(steps ...func()) {
	var wg sync.WaitGroup
	for _, step := range steps {
		wg.Go(step)
	}
	wg.Wait()
}
