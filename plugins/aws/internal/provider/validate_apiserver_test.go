package provider_test

import (
	"strings"
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

func TestAPIServerChecks(t *testing.T) {
	t.Parallel()
	tag := func(tag string) cluster { return cluster{Platform: "userTags: {" + tag + "}"} }
	noProxy := func(list string) cluster {
		return cluster{Top: "proxy: {httpProxy: 'http://p', noProxy: '" + list + "'}"}
	}
	badHost := onHosts("h-1")
	badHost.Facts = "zones: [{name: us-east-1a}], dedicatedHosts: [{id: h-1, zone: us-east-1a}]"
	badHost.Worker = "hostPlacement: {affinity: DedicatedHost, dedicatedHost: [{id: h-1}]}"
	harness(t).Check(t, map[string]sdktest.Case{
		"small volume": {
			cluster{Master: "rootVolume: {size: 7}"}, "warning $master.rootVolume.size" + byAPIServer + "; warning $master.rootVolume.size" + risky,
		},
		"no IOPS":      {cluster{Release: "4.21", Master: "rootVolume: {type: io1}"}, "warning $master.rootVolume.iops" + byAPIServer},
		"short type":   {cluster{Master: "type: x"}, "warning $master.type" + byAPIServer + "; warning $master.type" + cannotWork},
		"pool ID":      {cluster{Platform: "publicIpv4Pool: ipv4pool-ec2-0123456789abcdef0"}, ""},
		"long pool ID": {cluster{Platform: "publicIpv4Pool: ipv4pool-ec2-0123456789abcdef01"}, "warning $platform.publicIpv4Pool" + byAPIServer},
		"pool's name":  {cluster{Platform: "publicIpv4Pool: ours"}, "warning $platform.publicIpv4Pool" + byAPIServer},
		"long noProxy": {noProxy(repeat(65, "h%d")), "warning proxy.noProxy" + byAPIServer},
		"final dot":    {noProxy(".example.com,example.org."), "warning proxy.noProxy" + byAPIServer},
		"certificates": {cluster{Top: trustBundle(strings.Repeat(certificate(t), 65))}, "warning additionalTrustBundle" + byAPIServer},
		"host ID":      {badHost, "warning $worker.hostPlacement.dedicatedHost[0].id" + byAPIServer},

		"tag's value":       {tag("a: R&D"), "warning $platform.userTags.a" + byAPIServer},
		"tag's key":         {tag("größe: v"), `warning $platform.userTags["größe"]` + byAPIServer},
		"long tag":          {tag("a: " + strings.Repeat("v", 257)), "warning $platform.userTags.a" + byAPIServer},
		"AWS's tag":         {tag("'aws:team': v"), `warning $platform.userTags["aws:team"]` + byAPIServer},
		"AWS's in capitals": {tag("'AWS:team': v"), `warning $platform.userTags["AWS:team"]` + cannotWork},
		"propagated comma":  {cluster{Release: "4.22", Platform: "userTags: {a: 'b,c'}"}, "warning $platform.userTags.a" + byAPIServer},

		"any tag for the Machine API": {cluster{Platform: "userTags: {a: R&D}", Options: onlyMachineAPI}, ""},
		"two masters":                 {cluster{MasterPool: "replicas: 2"}, "warning controlPlane.replicas" + byAPIServer},
		"two for the Cluster API":     {cluster{MasterPool: "replicas: 2", Options: onlyClusterAPI}, ""},
	})
}
