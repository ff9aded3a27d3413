package provider_test

import (
	"strings"
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

// refuses returns a check of platform keys that give one error, written as "field code".
func refuses(keys, finding string) sdktest.Case {
	return sdktest.Case{withPlatform(keys), "error $platform." + finding}
}

func TestCommonFields(t *testing.T) {
	t.Parallel()
	armWorkers := cluster{WorkerPool: "architecture: arm64"}
	harness(t).Check(t, map[string]sdktest.Case{
		"single node": {cluster{MasterPool: "replicas: 1", Platform: roles("")}, "error controlPlane.replicas not-supported"},
		"two nodes": {cluster{MasterPool: "replicas: 2", Platform: roles("", "")},
			"error controlPlane.fencing.credentials conflict"},
		"arm64 workers":           {atRelease("4.21", armWorkers), ""},
		"arm64 workers too early": {atRelease("4.20", armWorkers), "error compute[0].architecture conflict"},
		"arm64 masters":           {cluster{MasterPool: "architecture: arm64"}, "error compute[0].architecture conflict"},
		"empty sections":          {cluster{MasterPool: "platform: {baremetal: {}}", Platform: "defaultMachinePlatform: {}"}, ""},
		"no capability": {cluster{Top: "capabilities: {baselineCapabilitySet: None, additionalEnabledCapabilities: [MachineAPI, Ingress]}"},
			"error capabilities.additionalEnabledCapabilities missing-field"},
		"one list of VIPs": refuses("ingressVIPs: []", "ingressVIPs missing-field"),
		"VIP elsewhere":    refuses("apiVIPs: [192.0.2.5]", "apiVIPs conflict"),
		"own balancer":     {withPlatform("apiVIPs: [192.0.2.5], loadBalancer: {type: UserManaged}"), ""},
		"own DNS, no gate": refuses("dnsRecordsType: External, loadBalancer: {type: UserManaged}", "dnsRecordsType conflict"),
		"time servers": refuses("additionalNTPServers: [ntp.example.com., '2001:db8::1', 'ntp://a']",
			"additionalNTPServers[2] invalid-value"),
	})
}

func TestAssumedVIPs(t *testing.T) {
	t.Parallel()
	h := harness(t)
	in := h.Input(t, withPlatform("apiVIPs: []"))
	in.Assume = true
	result := h.Generate(t, in)
	h.Want(t, result, "warning $platform.apiVIPs assumed")
	sdktest.WantText(t, result.Stderr(), "api.test.example.com")
}

func TestProvisioningNetwork(t *testing.T) {
	t.Parallel()
	const disabled, unmanaged, cidr = "provisioningNetwork: Disabled, ", "provisioningNetwork: Unmanaged, ", "provisioningNetworkCIDR"
	harness(t).Check(t, map[string]sdktest.Case{
		"unknown mode":         refuses("provisioningNetwork: None, clusterProvisioningIP: 10.0.0.3", "provisioningNetwork invalid-value"),
		"overlap":              refuses(cidr+": 10.0.1.0/24", cidr+" conflict"),
		"overlap, disabled":    {withPlatform(disabled + cidr + ": 10.0.1.0/24"), ""},
		"host bits":            refuses(cidr+": 172.22.0.1/24", cidr+" invalid-value"),
		"no network":           refuses(cidr+": x, clusterProvisioningIP: 192.0.2.3", cidr+" invalid-value"),
		"IPv6":                 {withPlatform(cidr + ": 'fd00:1::/64'"), ""},
		"large IPv6":           refuses(cidr+": 'fd00:1::/63'", cidr+" invalid-value"),
		"large IPv6, own DHCP": {withPlatform(unmanaged + cidr + ": 'fd00:1::/63'"), ""},
		"smallest":             {withPlatform(cidr + ": 172.22.0.0/28"), ""},
		"too small":            refuses(cidr+": 172.22.0.0/29", "provisioningDHCPRange missing-field"),
		"default outside": {withPlatform(unmanaged + cidr + ": 172.22.0.0/31, bootstrapProvisioningIP: 172.22.0.1"),
			"error $platform.clusterProvisioningIP conflict"},

		"no address":          refuses("bootstrapProvisioningIP: 172.22.0.2/24", "bootstrapProvisioningIP invalid-value"),
		"outside":             refuses("clusterProvisioningIP: 172.22.1.3", "clusterProvisioningIP conflict"),
		"before the range":    {withPlatform("clusterProvisioningIP: 172.22.0.9"), ""},
		"first of the range":  refuses("clusterProvisioningIP: 172.22.0.10", "clusterProvisioningIP conflict"),
		"last of the range":   refuses("bootstrapProvisioningIP: 172.22.0.254", "bootstrapProvisioningIP conflict"),
		"no range of its own": {withPlatform(unmanaged + "clusterProvisioningIP: 172.22.0.10"), ""},
		"disabled": refuses(disabled+"clusterProvisioningIP: 172.22.0.3, bootstrapProvisioningIP: 10.0.0.2",
			"clusterProvisioningIP conflict"),

		"default in the range": refuses("provisioningDHCPRange: '172.22.0.3,172.22.0.9'", "clusterProvisioningIP conflict"),
		"range with a space":   refuses("provisioningDHCPRange: '172.22.0.10, 172.22.0.20'", "provisioningDHCPRange invalid-value"),
		"range outside":        refuses(unmanaged+"provisioningDHCPRange: '172.22.0.10,172.22.1.20'", "provisioningDHCPRange conflict"),

		"gateway":          {withPlatform("provisioningNetworkGateway: 172.22.0.1"), ""},
		"gateway outside":  refuses("provisioningNetworkGateway: 10.0.0.1", "provisioningNetworkGateway conflict"),
		"gateway in range": refuses("provisioningNetworkGateway: 172.22.0.254", "provisioningNetworkGateway conflict"),
		"gateway taken":    refuses("provisioningNetworkGateway: 172.22.0.3", "provisioningNetworkGateway conflict"),
		"gateway first":    refuses("provisioningNetworkGateway: 172.22.0.0", "provisioningNetworkGateway invalid-value"),
		"gateway last":     refuses("provisioningNetworkGateway: 172.22.0.255", "provisioningNetworkGateway invalid-value"),
		"gateway, unmanaged": {withPlatform(unmanaged + "provisioningNetworkGateway: 172.22.0.1"),
			"warning $platform.provisioningNetworkGateway no-effect"},
		"gateway too early": {atRelease("4.21", withPlatform("provisioningNetworkGateway: 172.22.0.1")),
			"error $platform.provisioningNetworkGateway not-supported"},
	})
}

func TestDeprecatedFields(t *testing.T) {
	t.Parallel()
	const hostIP = "warning $platform.provisioningHostIP deprecated-field"
	const external = "warning $platform.provisioningDHCPExternal deprecated-field"
	const inRange = "provisioningDHCPExternal: true, clusterProvisioningIP: 172.22.0.10"
	image := withPlatform("clusterOSImage: 'http://example.com/a?sha256=" + strings.Repeat("a", 64) + "'")
	harness(t).Check(t, map[string]sdktest.Case{
		"host IP":     {withPlatform("provisioningHostIP: 172.22.1.3"), hostIP + "; error $platform.provisioningHostIP conflict"},
		"both, equal": {withPlatform("provisioningHostIP: 172.22.0.4, clusterProvisioningIP: 172.22.0.4"), hostIP},
		"both, different": {withPlatform("provisioningHostIP: 172.22.0.4, clusterProvisioningIP: 172.22.0.5"),
			hostIP + "; error $platform.provisioningHostIP conflict"},
		"external DHCP": {withPlatform(inRange), external},
		"its successor is set": {withPlatform(inRange + ", provisioningNetwork: Managed"),
			external + "; error $platform.clusterProvisioningIP conflict"},
		"image at 4.21": {atRelease("4.21", image), ""},
		"image":         {image, "warning $platform.clusterOSImage deprecated-field"},
	})
}

func TestBootstrapMachine(t *testing.T) {
	t.Parallel()
	const static = "bootstrapExternalStaticIP: 10.0.0.9, bootstrapExternalStaticGateway: 10.0.0.1"
	image := func(url string) sdktest.Case {
		return sdktest.Case{atRelease("4.21", withPlatform("bootstrapOSImage: '"+url+"'")), "error $platform.bootstrapOSImage invalid-value"}
	}
	harness(t).Check(t, map[string]sdktest.Case{
		"no DNS server": refuses(static, "bootstrapExternalStaticDNS missing-field"),
		"named server":  refuses(static+", bootstrapExternalStaticDNS: ns1", "bootstrapExternalStaticDNS invalid-value"),
		"libvirt":       refuses("libvirtURI: system", "libvirtURI invalid-value"),
		"long MAC":      refuses("externalMACAddress: '02:00:00:00:00:00:00:01'", "externalMACAddress invalid-value"),
		"multicast":     refuses("provisioningMACAddress: '03:00:00:00:00:01'", "provisioningMACAddress invalid-value"),
		"same MAC": refuses("externalMACAddress: '02:00:00:00:00:aa', provisioningMACAddress: '02:00:00:00:00:AA'",
			"provisioningMACAddress duplicate-value"),
		"image by FTP": image("ftp://example.com/a?sha256=" + strings.Repeat("a", 64)),
		"short hash":   image("https://example.com/a?sha256=abc"),
	})
}
