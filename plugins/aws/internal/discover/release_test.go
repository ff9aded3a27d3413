package discover_test

import (
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/iam"

	"github.com/capigen/capigen/sdk/sdktest"
)

const (
	preview = "featureSet: TechPreviewNoUpgrade"
	subnets = "$platform.vpc.subnets"
	hosts   = "$worker.hostPlacement.dedicatedHost"
)

func inSubnets(ids ...string) string {
	return "vpc: {subnets: [{id: subnet-" + strings.Join(ids, "}, {id: subnet-") + "}]}"
}

func onHosts(ids ...string) cluster {
	placement := "{affinity: DedicatedHost, dedicatedHost: [{id: " + strings.Join(ids, "}, {id: ") + "}]}"
	return cluster{Release: "4.22", Top: preview, Worker: "hostPlacement: " + placement, Facts: knownAMI}
}

func sevSNP(release, section string) cluster {
	return cluster{Release: release, Defaults: "cpuOptions: {confidentialCompute: AMDEncryptedVirtualizationNestedPaging}, " + section}
}

func dualStack(platform string) cluster {
	return cluster{Release: "4.22", Platform: "ipFamily: DualStackIPv4Primary, " + platform, Top: preview + `
networking:
  machineNetwork: [{cidr: 10.0.0.0/16}, {cidr: "fd00::/56"}]
  clusterNetwork: [{cidr: 10.128.0.0/14, hostPrefix: 23}, {cidr: "fd01::/48", hostPrefix: 64}]
  serviceNetwork: [172.30.0.0/16, "fd02::/112"]`}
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
		result := newFake(t, nil).ask(t, cluster{Release: test.release, Top: test.lines}, searched)
		wantFacts(t, result, "amis", "amd64: "+test.want)
		sdktest.WantText(t, string(result.NewFacts), "us-east-1e") // one file serves every release
	}
}

func TestHostFacts(t *testing.T) {
	t.Parallel()
	const found = "[{id: h-1, zone: us-east-1b}, {id: h-2, zone: us-east-1a}]"
	f := newFake(t, nil)
	wantFacts(t, f.ask(t, onHosts("h-2", "h-1"), ""), "dedicatedHosts", found)
	wantFacts(t, f.ask(t, cluster{Release: "4.22", Facts: knownAMI + ", dedicatedHosts: " + found}, ""), "dedicatedHosts", "")
}

func TestLiveChecksByRelease(t *testing.T) {
	t.Parallel()
	const (
		misfit = " does-not-fit"
		roles  = "vpc: {subnets: [{id: subnet-private, roles: " +
			"[{type: ClusterNode}, {type: BootstrapNode}, {type: IngressControllerLB}, {type: ControlPlaneInternalLB}]}]}"
	)
	in := func(release string, ids ...string) cluster {
		return cluster{Release: release, Platform: inSubnets(ids...)}
	}
	ofType := func(name string) cluster { return dualStack("defaultMachinePlatform: {type: " + name + "}") }
	checkLive(t, map[string]sdktest.Case{
		"untagged subnet, before": {in("4.18", "private"), ""},
		"untagged subnet":         {in("4.19", "private"), "error " + subnets + misfit},
		"untagged, with roles":    {cluster{Release: "4.19", Platform: roles, Top: "publish: Internal"}, ""},
		"owned subnet, before":    {in("4.19", "private", "public", "owned"), ""},
		"owned subnet":            {in("4.20", "private", "public", "owned"), "error " + subnets + misfit},
		"owned VPC, before":       {in("4.19", "in-owned"), ""},
		"owned VPC":               {in("4.20", "in-owned"), "error " + subnets + misfit},
		"unknown host":            {onHosts("h-1", "h-9"), "error " + hosts + "[1] not-found"},
		"owned host":              {onHosts("h-owned"), "error " + hosts + "[0]" + misfit},
		"dual stack":              {dualStack(inSubnets("private", "public", "edge")), ""},
		"no IPv6 range":           {dualStack(inSubnets("private", "public", "stale")), "error " + subnets + "[2]" + misfit},
		"IPv6 range outside":      {dualStack(inSubnets("private", "public", "outside")), "error " + subnets + "[2]" + misfit},
		"Nitro with IPv6":         {ofType("m7i.xlarge"), ""},
		"not Nitro":               {ofType("m4.xlarge"), "error $defaults.type" + misfit},
		"no IPv6":                 {ofType("ipv4.xlarge"), "error $defaults.type" + misfit},
		"SEV-SNP, before":         {sevSNP("4.21", "type: m7i.xlarge, amiID: ami-418"), ""},
		"SEV-SNP":                 {sevSNP("4.22", "type: m6a.xlarge, amiID: ami-98"), ""},
		"SEV-SNP, other type":     {sevSNP("4.22", "type: m7i.xlarge, amiID: ami-102"), "error $defaults.type" + misfit},
		"SEV-SNP, BIOS":           {sevSNP("4.22", "type: m6a.xlarge, amiID: ami-418"), "error $defaults.amiID" + misfit},
		"SEV-SNP, unknown image":  {sevSNP("4.22", "type: m6a.xlarge, amiID: ami-0"), "error $defaults.amiID not-found"},
	})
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
