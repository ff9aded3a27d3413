package discover_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/iam"

	"github.com/capigen/capigen/sdk/sdktest"
)

const (
	preview = "featureSet: TechPreviewNoUpgrade"
	subnets = "platform.aws.vpc.subnets"
	hosts   = "compute[0].platform.aws.hostPlacement.dedicatedHost"
)

func askAt(t *testing.T, release, config, facts string, faults map[string]fault) sdktest.Result {
	t.Helper()
	in := sdktest.Input{Config: config, Facts: facts}
	in.Release = sdktest.Release(t, release)
	return ask(t, newFake(t, httptest.NewServer, faults), in)
}

func inSubnets(ids ...string) string {
	return "vpc: {subnets: [{id: subnet-" + strings.Join(ids, "}, {id: subnet-") + "}]}"
}

func onHosts(ids ...string) string {
	placement := "{affinity: DedicatedHost, dedicatedHost: [{id: " + strings.Join(ids, "}, {id: ") + "}]}"
	return installConfig("", preview, "compute: [{name: worker, platform: {aws: {hostPlacement: "+placement+"}}}]")
}

func sevSNP(section string) string {
	return installConfig("defaultMachinePlatform: {cpuOptions: {confidentialCompute: AMDEncryptedVirtualizationNestedPaging}, " +
		section + "}")
}

func dualStack(platform string) string {
	return installConfig("ipFamily: DualStackIPv4Primary, "+platform, preview, `networking:
  machineNetwork: [{cidr: 10.0.0.0/16}, {cidr: "fd00::/56"}]
  clusterNetwork: [{cidr: 10.128.0.0/14, hostPrefix: 23}, {cidr: "fd01::/48", hostPrefix: 64}]
  serviceNetwork: [172.30.0.0/16, "fd02::/112"]`)
}

func TestImageOfEachRelease(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ release, lines, want string }{
		{"4.18", "", "ami-418"},
		{"4.19", "", "ami-96"},
		{"4.21", "", "ami-96"},
		{"4.22", "", "ami-98"},
		{"4.22", preview + "\nosImageStream: rhel-10", "ami-102"},
	} {
		result := askAt(t, test.release, installConfig("", test.lines), "", nil)
		wantFacts(t, result, "amis", "amd64: "+test.want)
		sdktest.WantText(t, string(result.NewFacts), "us-east-1e") // one file serves every release
	}
}

func TestHostFacts(t *testing.T) {
	t.Parallel()
	result := askAt(t, "4.22", onHosts("h-2", "h-1"), knownAMI, nil)
	result.WantFindings(t)
	wantFacts(t, result, "dedicatedHosts", "[{id: h-1, zone: us-east-1b}, {id: h-2, zone: us-east-1a}]")
	wantFacts(t, askAt(t, "4.22", installConfig(""), string(result.NewFacts), nil), "dedicatedHosts", "")
}

func TestLiveChecksByRelease(t *testing.T) {
	t.Parallel()
	const (
		misfit = " does-not-fit"
		roles  = "vpc: {subnets: [{id: subnet-private, roles: " +
			"[{type: ClusterNode}, {type: BootstrapNode}, {type: IngressControllerLB}, {type: ControlPlaneInternalLB}]}]}"
	)
	owned, inOwned := installConfig(inSubnets("private", "public", "owned")), installConfig(inSubnets("in-owned"))
	ofType := func(name string) string { return dualStack("defaultMachinePlatform: {type: " + name + "}") }
	for name, test := range map[string]struct{ release, config, want string }{
		"untagged subnet, before": {"4.18", installConfig(inSubnets("private")), ""},
		"untagged subnet":         {"4.19", installConfig(inSubnets("private")), "error " + subnets + misfit},
		"untagged, with roles":    {"4.19", installConfig(roles, "publish: Internal"), ""},
		"owned subnet, before":    {"4.19", owned, ""},
		"owned subnet":            {"4.20", owned, "error " + subnets + misfit},
		"owned VPC, before":       {"4.19", inOwned, ""},
		"owned VPC":               {"4.20", inOwned, "error " + subnets + misfit},
		"unknown host":            {"4.22", onHosts("h-1", "h-9"), "error " + hosts + "[1] not-found"},
		"owned host":              {"4.22", onHosts("h-owned"), "error " + hosts + "[0]" + misfit},
		"dual stack":              {"4.22", dualStack(inSubnets("private", "public", "edge")), ""},
		"no IPv6 range":           {"4.22", dualStack(inSubnets("private", "public", "stale")), "error " + subnets + "[2]" + misfit},
		"IPv6 range outside":      {"4.22", dualStack(inSubnets("private", "public", "outside")), "error " + subnets + "[2]" + misfit},
		"Nitro with IPv6":         {"4.22", ofType("m7i.xlarge"), ""},
		"not Nitro":               {"4.22", ofType("m4.xlarge"), "error " + defaults + ".type" + misfit},
		"no IPv6":                 {"4.22", ofType("ipv4.xlarge"), "error " + defaults + ".type" + misfit},
		"SEV-SNP, before":         {"4.21", sevSNP("type: m7i.xlarge, amiID: ami-418"), ""},
		"SEV-SNP":                 {"4.22", sevSNP("type: m6a.xlarge, amiID: ami-98"), ""},
		"SEV-SNP, other type":     {"4.22", sevSNP("type: m7i.xlarge, amiID: ami-102"), "error " + defaults + ".type" + misfit},
		"SEV-SNP, BIOS":           {"4.22", sevSNP("type: m6a.xlarge, amiID: ami-418"), "error " + defaults + ".amiID" + misfit},
		"SEV-SNP, unknown image":  {"4.22", sevSNP("type: m6a.xlarge, amiID: ami-0"), "error " + defaults + ".amiID not-found"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			askAt(t, test.release, test.config, knownAMI, nil).WantFindings(t, diagnostics(test.want)...)
		})
	}
}

func TestDeniedCallsOfLaterReleases(t *testing.T) {
	t.Parallel()
	for action, test := range map[string]struct{ config, want string }{
		"DescribeHosts":  {onHosts("h-1"), "error " + hosts + "[0]"},
		"DescribeVpcs":   {installConfig(inSubnets("private", "public")), "warning " + subnets},
		"DescribeImages": {sevSNP("type: m6a.xlarge, amiID: ami-98"), "warning " + defaults + ".amiID"},
	} {
		result := askAt(t, "4.22", test.config, knownAMI, map[string]fault{action: failing(99, http.StatusForbidden, "UnauthorizedOperation")})
		result.WantFindings(t, test.want+" permission-denied")
		sdktest.WantText(t, result.Stderr(), "needs the permission ec2:"+action)
	}
}

// The provider leaves these endpoints to the AWS SDK, which must be new enough to know them.
// Resolving one makes no call.
func TestSovereignCloudEndpoints(t *testing.T) {
	t.Parallel()
	region := new("eusc-de-east-1")
	forEC2, err := ec2.NewDefaultEndpointResolverV2().ResolveEndpoint(t.Context(), ec2.EndpointParameters{Region: region})
	must(t, err)
	forIAM, err := iam.NewDefaultEndpointResolverV2().ResolveEndpoint(t.Context(), iam.EndpointParameters{Region: region})
	must(t, err)
	const want = "https://ec2.eusc-de-east-1.amazonaws.eu https://iam.eusc-de-east-1.amazonaws.eu"
	if got := forEC2.URI.String() + " " + forIAM.URI.String(); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
