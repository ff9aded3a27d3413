package provider

import (
	"regexp"
	"slices"
	"strings"

	capa "sigs.k8s.io/cluster-api-provider-aws/v2/api/v1beta2"

	"github.com/capigen/capigen/plugins/aws/internal/config"
	"github.com/capigen/capigen/sdk"
)

// refuseIf warns of a value that the installer passes on, but that an API server does not
// take, by an object's schema or its webhook.
func (p *planner) refuseIf(broken bool, at sdk.Path, limit string) {
	if broken {
		p.out.Warning(at, sdk.CodeRefusedByAPIServer, "an API server takes only %s here", limit)
	}
}

var longHostID = regexp.MustCompile(`^h-[0-9a-f]{17}$`)

// validateClusterAPISpec checks a pool's AWSMachines, or its templates.
func (p *planner) validateClusterAPISpec(pool placedPool) {
	p.refuseIf(pool.Platform.RootVolume.Size < 8, pool.Origin("rootVolume", "size"), "a size of at least 8 GiB")
	p.refuseIf(len(pool.Platform.Type) == 1, pool.Origin("type"), "a name of at least 2 characters")
	p.validateThroughputType(pool)
	for _, host := range config.NamedHosts(pool.Pool) {
		p.refuseIf(!longHostID.MatchString(host.ID), host.Path.Child("id"), `"h-" and 17 lowercase hex digits`)
	}
}

// validateClusterAPI checks the AWSCluster and the bootstrap machine.
func (p *planner) validateClusterAPI() {
	if id := p.Platform.PublicIPv4Pool; id != "" && !p.Internal() {
		p.refuseIf(len(id) > 30 || !strings.HasPrefix(id, "ipv4pool-ec2-"), p.PlatformPath.Child("publicIpv4Pool"),
			`an ID that starts with "ipv4pool-ec2-" and has at most 30 characters`)
	}
	if proxy := p.Config.Proxy; proxy != nil {
		at, items := sdk.Field("proxy", "noProxy"), strings.Split(proxy.NoProxy, ",")
		p.refuseIf(len(items) > 64, at, "up to 64 items")
		p.refuseIf(slices.ContainsFunc(items, func(item string) bool { return strings.HasSuffix(item, ".") }), at,
			"domains with no final dot")
	}
	authorities := p.certificateAuthorities()
	tooLong := slices.ContainsFunc(authorities, func(source capa.IgnitionCASource) bool { return len(source) > 65536 })
	p.refuseIf(len(authorities) > 64 || tooLong, sdk.Field("additionalTrustBundle"), "up to 64 certificates of under 48 KiB each")
}

var hostID = regexp.MustCompile(`^h-([0-9a-f]{8}|[0-9a-f]{17})$`)

// validateMachineAPI checks a pool's provider spec.
func (p *planner) validateMachineAPI(pool placedPool) {
	p.validateThroughputType(pool)
	for _, host := range config.NamedHosts(pool.Pool) {
		p.refuseIf(!hostID.MatchString(host.ID), host.Path.Child("id"), `"h-" and 8 or 17 lowercase hex digits`)
	}
}

// validateThroughputType checks the letter case, which the installer ignores and both webhooks do not.
func (p *planner) validateThroughputType(pool placedPool) {
	volume := pool.Platform.RootVolume
	p.refuseIf(volume.Throughput != nil && volume.Type != "gp3" && strings.EqualFold(volume.Type, "gp3"),
		pool.Origin("rootVolume", "type"), "gp3, in lowercase, with a throughput")
}
