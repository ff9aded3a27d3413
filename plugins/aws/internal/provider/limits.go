package provider

import (
	"encoding/json"
	"slices"
	"strings"

	capa "sigs.k8s.io/cluster-api-provider-aws/v2/api/v1beta2"

	"github.com/capigen/capigen/sdk"
)

// checkLimits reports what is too much for the host or for an API server.
func (p *plan) checkLimits(out *sdk.Diagnostics) {
	p.checkOutputSize(out)
	if p.Wanted.ClusterAPI {
		p.checkCRDLimits(out)
	}
}

// checkOutputSize refuses, before it is built, output that the host would not take.
// Every machine repeats its pool's settings, so a small config can ask for gigabytes.
func (p *plan) checkOutputSize(out *sdk.Diagnostics) {
	const maxBytes = 32 << 20 // half of a message, since the estimate leaves out all that is constant
	objects, size := 0, 0
	for _, pool := range p.pools {
		n := len(pool.sites)
		if pool.IsControlPlane() {
			n = 2 * int(pool.Replicas) // one for each API family
		}
		longest := 0
		for _, s := range pool.sites {
			longest = max(longest, len(s.zone.Name)+len(s.subnet.id))
		}
		settings := pool.Platform
		settings.Zones, settings.AMIID = nil, pool.ami
		repeated, _ := json.Marshal([]any{settings, p.Platform.UserTags}) // text and numbers always encode
		objects, size = objects+n, size+n*(len(repeated)+longest)
	}
	if objects > sdk.MaxObjects {
		out.Error(p.PlatformPath, sdk.CodeLimitExceeded, "the pools have so many zones that the cluster is over the limit of 5,000 objects")
	} else if size > maxBytes {
		out.Error(p.PlatformPath, sdk.CodeLimitExceeded, "the tags and settings that each machine repeats come to more than the limit of 32 MiB")
	}
}

// checkCRDLimits warns of values that the installer passes on, but the schemas of
// AWSCluster and AWSMachine do not allow.
func (p *plan) checkCRDLimits(out *sdk.Diagnostics) {
	warn := func(broken bool, at sdk.Path, limit string) {
		if broken {
			out.Warning(at, sdk.CodeRefusedByAPIServer, "an API server takes only %s here", limit)
		}
	}
	master := p.pools[0]
	warn(master.Platform.RootVolume.Size < 8, master.Origin("rootVolume", "size"), "a size of at least 8 GiB")
	warn(len(master.Platform.Type) == 1, master.Origin("type"), "a name of at least 2 characters")
	warn(len(p.Platform.PublicIPv4Pool) > 30, p.PlatformPath.Child("publicIpv4Pool"), "an ID of at most 30 characters")
	if proxy := p.Config.Proxy; proxy != nil {
		warn(strings.Count(proxy.NoProxy, ",") >= 64, sdk.Field("proxy", "noProxy"), "up to 64 items")
	}
	authorities := p.certificateAuthorities()
	tooLong := slices.ContainsFunc(authorities, func(source capa.IgnitionCASource) bool { return len(source) > 65536 })
	warn(len(authorities) > 64 || tooLong, sdk.Field("additionalTrustBundle"), "up to 64 certificates of under 48 KiB each")
}
