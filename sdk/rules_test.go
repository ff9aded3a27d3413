package sdk_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/capigen/capigen/sdk"
)

const dualStack = `networking:
  machineNetwork: [{cidr: 10.0.0.0/16}, {cidr: 'fd00::/64'}]
  serviceNetwork: [172.30.0.0/16, 'fd02::/112']
  clusterNetwork: [{cidr: 10.128.0.0/14, hostPrefix: 23}, {cidr: 'fd01::/48', hostPrefix: 64}]
`

func TestCheckRules(t *testing.T) {
	t.Parallel()
	strict := sdk.Rules{NameStartsWithLetter: true, NameWithoutDots: true, Architectures: []sdk.Architecture{sdk.AMD64, sdk.ARM64}}
	loose := sdk.Rules{
		Publish: []sdk.Publish{sdk.PublishInternal}, CredentialsModes: []sdk.CredentialsMode{sdk.CredentialsManual},
		EdgePool: true, IPv6: true, MinMTU: 1000, MaxMTU: 9000, MixedArchitectures: sdk.Gate{Name: "Mix", Default: true},
	}
	const mixed, gated = "controlPlane: {architecture: arm64}\n", "error compute[0].architecture conflict"
	for _, tt := range []struct{ text, strict, loose string }{
		{config("{}", ""), "", ""},
		{strings.Replace(config("{}", ""), "demo", "1demo", 1), "error metadata.name invalid-value", ""},
		{strings.Replace(config("{}", ""), "demo", "de.mo", 1), "error metadata.name invalid-value", ""},
		{config("{}", "publish: Internal"), "error publish not-supported", ""},
		{config("{}", "credentialsMode: Manual"), "error credentialsMode not-supported", ""},
		{config("{}", "compute: [{name: edge}]"), "error compute[0].name not-supported", ""},
		{config("{}", "compute: [{name: worker, architecture: s390x}]"), "error compute[0].architecture not-supported", ""},
		{config("{}", mixed), gated, ""},
		{config("{}", mixed+"featureSet: TechPreviewNoUpgrade"), gated, gated},
		{config("{}", mixed+"featureSet: CustomNoUpgrade"), gated, gated},
		{config("{}", mixed+"featureSet: CustomNoUpgrade\nfeatureGates: [Mix=false, Mix=1]"), gated, ""},
		{config("{}", dualStack), "error networking.serviceNetwork not-supported", ""},
		{config("{}", "networking: {clusterNetworkMTU: 1000}"), "error networking.clusterNetworkMTU not-supported", ""},
		{config("{}", "networking: {clusterNetworkMTU: 999}"), "error networking.clusterNetworkMTU not-supported",
			"error networking.clusterNetworkMTU invalid-value"},
		{config("{}", "capabilities: {baselineCapabilitySet: v4.15, additionalEnabledCapabilities: [Ingress]}"),
			"error capabilities missing-field", "error capabilities missing-field"},
	} {
		for rules, want := range map[*sdk.Rules]string{&strict: tt.strict, &loose: tt.loose} {
			result := generate(t, tt.text, func(req *sdk.Request[none, none, none], out *sdk.Response) { req.CheckRules(&out.Diagnostics, *rules) })
			result.WantFindings(t, slices.DeleteFunc([]string{want}, func(s string) bool { return s == "" })...)
		}
	}
}

func TestCheckVIPs(t *testing.T) {
	t.Parallel()
	type platform struct{ sdk.VIPFields }
	const ingress, userManaged, api = ", ingressVIPs: [10.0.0.7]", ", loadBalancer: {type: UserManaged}", "error platform.test.apiVIPs "
	for _, row := range [][]string{
		{"", ""},
		{"apiVIPs: [10.0.0.5]" + ingress, ""},
		{"apiVIPs: ['fd00::5', 10.0.0.5]" + ingress, dualStack},
		{"apiVIPs: [10.0.0.5]", "", "error platform.test.ingressVIPs missing-field"},
		{"apiVIPs: [nope]" + ingress, "", api + "invalid-value"},
		{"apiVIPs: [10.0.0.4, 10.0.0.5]" + ingress, "", api + "invalid-value"},
		{"apiVIPs: [10.0.0.3, 10.0.0.4, 10.0.0.5]" + ingress, "", api + "invalid-value"},
		{"apiVIPs: ['fd00::5']" + ingress, dualStack, api + "conflict"},
		{"apiVIPs: [10.0.0.7]" + ingress, "", api + "conflict"},
		{"apiVIPs: [10.0.0.7]" + ingress + userManaged, ""},
		{"apiVIPs: [192.0.2.5]" + ingress, "", api + "conflict"},
		{"apiVIPs: [192.0.2.5]" + ingress + userManaged, ""},
		{"apiVIPs: [192.0.2.5]" + ingress, "networking: {machineNetwork: 1}", "error networking.machineNetwork wrong-type"},
		{"apiVIP: nope" + ingress, "", "warning platform.test.apiVIP deprecated-field", "error platform.test.apiVIP invalid-value"},
		{"apiVIP: 10.0.0.4, apiVIPs: [10.0.0.5]" + ingress, "", "warning platform.test.apiVIP deprecated-field",
			"error platform.test.apiVIP conflict"},
		{"loadBalancer: {}", "", "error platform.test.loadBalancer.type missing-field"},
	} {
		generate(t, config("{"+row[0]+"}", row[1]), func(req *sdk.Request[platform, none, none], out *sdk.Response) {
			req.CheckVIPs(&out.Diagnostics, req.FoldVIPs(&out.Diagnostics, req.Platform.VIPFields), sdk.VIPRules{InMachineNetwork: true})
		}).WantFindings(t, row[2:]...)
	}
}
