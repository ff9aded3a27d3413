package provider

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	capa "sigs.k8s.io/cluster-api-provider-aws/v2/api/v1beta2"

	"github.com/capigen/capigen/plugins/aws/internal/config"
	"github.com/capigen/capigen/sdk"
)

// The prefix lengths that AWS allows a VPC or a subnet.
const (
	shortestPrefix = 16
	longestPrefix  = 28
)

func (p *planner) validate() {
	for _, pool := range p.compute {
		p.validateLabels(pool)
		if len(pool.sites) > sdk.MaxObjects {
			p.out.Error(pool.Origin("zones"), sdk.CodeLimitExceeded, "gives more than %d MachineSets", sdk.MaxObjects)
		}
	}
	if p.Wanted.ClusterAPI {
		p.validateCRDLimits()
	}
}

// validateLabels reports text that cannot go into a MachineSet's name and labels.
func (p *planner) validateLabels(pool placedPool) {
	listed := pool.Origin("zones")
	for i, s := range pool.sites {
		at := s.zone.path
		if len(pool.Platform.Zones) > 0 {
			at = listed.Index(i)
		}
		if name := p.machineSetName(pool.Name, s.zone); !sdk.IsDNSName(name) || len(name) > validation.LabelValueMaxLength {
			p.out.Error(at, sdk.CodeInvalid, "gives a MachineSet the name %q, which is not a DNS name of at most %d characters",
				name, validation.LabelValueMaxLength)
			continue
		}
		if !s.zone.IsEdge() {
			continue
		}
		for _, value := range []string{s.zone.Group, s.zone.Parent} {
			if len(validation.IsValidLabelValue(value)) > 0 {
				p.out.Error(s.zone.path, sdk.CodeInvalid,
					"the zone's group and parent become labels, and %q is not a valid label value", value)
			}
		}
	}
}

func (p *planner) validateSubnetSizes(zones int) {
	at, longest := config.NetworkPath(), 0
	for _, s := range p.subnets {
		if !s.cidr.IsValid() {
			p.out.Error(at, sdk.CodeInvalid, "%s is too small for the subnets of %d zones", p.network, zones).
				Hint("use a larger network, up to a /%d", shortestPrefix)
			return
		}
		longest = max(longest, s.cidr.Bits())
	}
	if p.network.Bits() < shortestPrefix {
		p.out.Warning(at, sdk.CodeRisky, "AWS creates no VPC larger than a /%d", shortestPrefix)
	}
	if longest > longestPrefix {
		p.out.Warning(at, sdk.CodeRisky, "gives subnets as small as a /%d, and AWS creates none smaller than a /%d",
			longest, longestPrefix).Hint("use a larger network, or fewer zones")
	}
}

// validateCRDLimits warns of values that the installer passes on, but the schemas of
// AWSCluster and AWSMachine do not allow.
func (p *planner) validateCRDLimits() {
	warn := func(broken bool, at sdk.Path, limit string) {
		if broken {
			p.out.Warning(at, sdk.CodeRefusedByAPIServer, "an API server takes only %s here", limit)
		}
	}
	master := p.controlPlane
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
