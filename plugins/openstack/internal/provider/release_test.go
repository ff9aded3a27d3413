package provider_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/capigen/capigen/plugins/openstack/internal/provider"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/sdktest"
)

const (
	ipv6Machines = `networking: {machineNetwork: [{cidr: "2001:db8::/64"}]}` // with IPv4 services
	ownBalancer  = "loadBalancer: {type: UserManaged}"
	ownVIPs      = ownBalancer + ", apiVIPs: [192.0.2.1], ingressVIPs: [192.0.2.2]"
	techPreview  = "featureSet: TechPreviewNoUpgrade"
)

var twoIPv6Networks = strings.Replace(ipv6Only, `/64"}]`, `/64"}, {cidr: "2001:db8:1::/64"}]`, 1)

// eachRelease generates the cluster at every release, and says whether that is since or later.
func eachRelease(t *testing.T, c cluster, since string, check func(t *testing.T, result sdktest.Result, changed bool)) {
	t.Helper()
	h, releases := sdktest.New(t, provider.New()), sdk.Releases()
	first := slices.Index(releases, sdktest.Release(t, since))
	for i, release := range releases {
		t.Run(release.String(), func(t *testing.T) {
			in := c.input()
			in.Release = release
			check(t, h.Generate(t, in), i >= first)
		})
	}
}

func TestDiagnosticsByRelease(t *testing.T) {
	t.Parallel()
	const (
		noMetadata   = "warning networking.machineNetwork risky-setting"
		otherFamily  = "warning networking.machineNetwork[0].cidr risky-setting"
		oneFamily    = "warning P.controlPlanePort risky-setting"
		noDNSRecords = "error P.dnsRecordsType not-supported"
		badMode      = "error credentialsMode not-supported"
	)
	for name, c := range map[string]struct {
		in                   cluster
		since, before, after string
	}{
		"IPv6 alone":         {cluster{top: ipv6Only}, "4.18", noMetadata, ""},
		"IPv6 machines":      {cluster{top: ipv6Machines}, "4.18", noMetadata + "; " + otherFamily, otherFamily},
		"two IPv6 networks":  {cluster{top: twoIPv6Networks, platform: "externalNetwork: x"}, "4.18", noMetadata, noMetadata},
		"IPv6 with a router": {cluster{top: ipv6Only, platform: "externalNetwork: x"}, "4.18", noMetadata, "error P.externalNetwork conflict"},
		"own balancer":       {cluster{platform: ownVIPs}, "4.18", "", ""},
		"own balancer, no VIPs": {
			cluster{platform: ownBalancer}, "4.18",
			"warning P.apiVIPs risky-setting; warning P.ingressVIPs risky-setting",
			"error P.apiVIPs missing-field; error P.ingressVIPs missing-field",
		},
		"own balancer, one VIP": {
			cluster{platform: ownBalancer + ", apiVIP: 192.0.2.1"}, "4.18",
			"warning P.apiVIP deprecated-field; warning P.ingressVIPs risky-setting",
			"warning P.apiVIP deprecated-field; error P.ingressVIPs missing-field",
		},
		"one master": {cluster{masters: 1}, "4.18", "", "error controlPlane.replicas not-supported"},
		"two masters": {
			cluster{masters: 2}, "4.19", "warning controlPlane.replicas refused-by-api-server", "error controlPlane.replicas not-supported",
		},
		"default VIPs, services of the other family first": {
			cluster{top: strings.Replace(dualStack, `"fd02::/112", 172.30.0.0/16`, `172.30.0.0/16, "fd02::/112"`, 1)}, "4.20",
			oneFamily, oneFamily + "; error P.apiVIPs conflict; error P.ingressVIPs conflict",
		},
		"Passthrough":  {cluster{top: "credentialsMode: Passthrough"}, "4.21", badMode, ""},
		"Manual":       {cluster{top: "credentialsMode: Manual"}, "4.21", badMode, badMode},
		"internal DNS": {cluster{platform: "dnsRecordsType: Internal"}, "4.21", noDNSRecords, ""},
		"external DNS": {cluster{top: techPreview, platform: ownVIPs + ", dnsRecordsType: External"}, "4.21", noDNSRecords, ""},
		"external DNS, gate off": {
			cluster{platform: ownVIPs + ", dnsRecordsType: External"}, "4.21", noDNSRecords, "error P.dnsRecordsType conflict",
		},
		"external DNS, managed balancer": {
			cluster{top: techPreview, platform: "dnsRecordsType: External"}, "4.21", noDNSRecords, "error P.dnsRecordsType conflict",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			eachRelease(t, c.in, c.since, func(t *testing.T, result sdktest.Result, changed bool) {
				t.Helper()
				want := c.before
				if changed {
					want = c.after
				}
				wantDiagnostics(t, result, split(want)...)
			})
		})
	}
}

func TestPassthroughNamesItsRelease(t *testing.T) {
	t.Parallel()
	result := sdktest.New(t, provider.New()).Generate(t, cluster{top: "credentialsMode: Passthrough"}.input())
	sdktest.WantText(t, result.Stderr(), "4.21")
}

func TestObjectsByRelease(t *testing.T) {
	t.Parallel()
	const (
		masters   = `{"filter":{"name":"test-abcde-master"}},`
		bootstrap = `{"filter":{"name":"test-abcde-bootstrap"}},`
		extra     = `{"id":"` + idA + `"}`
	)
	type field struct{ kind, file, path string }
	configDrives := []field{
		{"OpenStackMachine", "bootstrap", "spec.configDrive"},
		{"OpenStackMachine", "master-2", "spec.configDrive"},
		{"Machine", "master-machines-0", "spec.providerSpec.value.configDrive"},
		{"MachineSet", "", setSpec + "configDrive"},
		{"ControlPlaneMachineSet", "", controlPlane + "spec.providerSpec.value.configDrive"},
	}
	withGroup := cluster{master: "additionalSecurityGroupIDs: [" + idA + "]"}
	for name, c := range map[string]struct {
		in                   cluster
		fields               []field
		since, before, after string
	}{
		"IPv6 alone":        {cluster{top: ipv6Only}, configDrives, "4.18", "", "true"},
		"IPv6 machines":     {cluster{top: ipv6Machines}, configDrives, "4.18", "", "true"},
		"two IPv6 networks": {cluster{top: twoIPv6Networks}, configDrives, "4.18", "", "false"},
		"dual stack":        {cluster{top: dualStack}, configDrives, "4.18", "", "false"},
		"IPv4":              {cluster{}, configDrives, "4.18", "", "false"},
		"the bootstrap machine's groups": {
			withGroup, []field{{"OpenStackMachine", "bootstrap", "spec.securityGroups"}},
			"4.21", "[" + masters + extra + "]", "[" + masters + bootstrap + extra + "]",
		},
		"a master's groups": {
			withGroup, []field{{"OpenStackMachine", "master-0", "spec.securityGroups"}},
			"4.21", "[" + masters + extra + "]", "[" + masters + extra + "]",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			eachRelease(t, c.in, c.since, func(t *testing.T, result sdktest.Result, changed bool) {
				t.Helper()
				want := c.before
				if changed {
					want = c.after
				}
				for _, f := range c.fields {
					sdktest.WantField(t, result.Object(t, f.kind, f.file), f.path, want)
				}
			})
		})
	}
}

func TestOSStreamLabelByRelease(t *testing.T) {
	t.Parallel()
	eachRelease(t, cluster{top: techPreview}, "4.22", func(t *testing.T, result sdktest.Result, changed bool) {
		t.Helper()
		wantDiagnostics(t, result)
		for _, object := range result.Objects {
			got := strings.Contains(object.Field("metadata.labels"), `"machineconfiguration.openshift.io/osstream":"rhel-9"`)
			if want := changed && strings.Contains(object.Kind, "Machine"); got != want {
				t.Errorf("%s has the label: %t, want %t", object.Path, got, want)
			}
		}
	})
}
