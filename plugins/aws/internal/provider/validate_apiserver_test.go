package provider_test

import (
	"strings"
	"testing"

	"github.com/capigen/capigen/plugins/aws/internal/provider"
	"github.com/capigen/capigen/sdk/sdktest"
)

const byAPIServer = " refused-by-api-server"

func TestAPIServerChecks(t *testing.T) {
	t.Parallel()
	tag := func(tag string) cluster { return cluster{platform: "userTags: {" + tag + "}"} }
	noProxy := func(list string) cluster {
		return cluster{top: "proxy: {httpProxy: 'http://p', noProxy: '" + list + "'}"}
	}
	badHost := onHosts("h-1")
	badHost.facts = join(testAMIs, "zones: [{name: us-east-1a}], dedicatedHosts: [{id: h-1, zone: us-east-1a}]")
	badHost.worker = "hostPlacement: {affinity: DedicatedHost, dedicatedHost: [{id: h-1}]}"
	runChecks(t, map[string]check{
		"small volume": {
			cluster{master: "rootVolume: {size: 7}"}, "warning $master.rootVolume.size" + byAPIServer + "; warning $master.rootVolume.size" + risky,
		},
		"no IOPS":      {cluster{release: "4.21", master: "rootVolume: {type: io1}"}, "warning $master.rootVolume.iops" + byAPIServer},
		"short type":   {cluster{master: "type: x"}, "warning $master.type" + byAPIServer + "; warning $master.type" + risky},
		"pool ID":      {cluster{platform: "publicIpv4Pool: ipv4pool-ec2-0123456789abcdef0"}, ""},
		"long pool ID": {cluster{platform: "publicIpv4Pool: ipv4pool-ec2-0123456789abcdef01"}, "warning $aws.publicIpv4Pool" + byAPIServer},
		"pool's name":  {cluster{platform: "publicIpv4Pool: ours"}, "warning $aws.publicIpv4Pool" + byAPIServer},
		"long noProxy": {noProxy(repeat(65, "h%d")), "warning proxy.noProxy" + byAPIServer},
		"final dot":    {noProxy(".example.com,example.org."), "warning proxy.noProxy" + byAPIServer},
		"certificates": {cluster{top: trustBundle(strings.Repeat(certificate(t), 65))}, "warning additionalTrustBundle" + byAPIServer},
		"host ID":      {badHost, "warning $worker.hostPlacement.dedicatedHost[0].id" + byAPIServer},

		"tag's value":       {tag("a: R&D"), "warning $aws.userTags.a" + byAPIServer},
		"tag's key":         {tag("größe: v"), `warning $aws.userTags["größe"]` + byAPIServer},
		"long tag":          {tag("a: " + strings.Repeat("v", 257)), "warning $aws.userTags.a" + byAPIServer},
		"AWS's tag":         {tag("'aws:team': v"), `warning $aws.userTags["aws:team"]` + byAPIServer},
		"AWS's in capitals": {tag("'AWS:team': v"), `warning $aws.userTags["AWS:team"]` + risky},
		"propagated comma":  {cluster{release: "4.22", platform: "userTags: {a: 'b,c'}"}, "warning $aws.userTags.a" + byAPIServer},
	})
}

func TestMachineAPITakesAnyTagText(t *testing.T) {
	t.Parallel()
	in := cluster{platform: "userTags: {a: R&D}"}.input(t)
	in.Only = sdktest.MachineAPI
	sdktest.New(t, provider.New()).Generate(t, in).WantFindings(t)
}
