package provider_test

import (
	"strings"
	"testing"

	"github.com/capigen/capigen/plugins/aws/internal/provider"
	"github.com/capigen/capigen/sdk/sdktest"
)

func TestCommonFieldChecks(t *testing.T) {
	t.Parallel()
	const edge = "{name: edge, architecture: arm64, platform: {aws: {zones: [us-east-1-nyc-1a], type: c5d.2xlarge}}}"
	runChecks(t, map[string]check{
		"defaults": {cluster{}, ""},
		"mixed publishing": {
			cluster{top: "publish: Mixed\noperatorPublishingStrategy: {ingress: Internal}"},
			"error publish not-supported",
		},
		"architecture":        {cluster{top: "controlPlane: {architecture: s390x}"}, "error controlPlane.architecture not-supported"},
		"mixed architectures": {cluster{top: "controlPlane: {architecture: arm64}"}, ""},
		"mixed without gate": {
			cluster{top: "featureSet: CustomNoUpgrade\ncompute: [{name: worker, architecture: arm64}]"},
			"error compute[0].architecture conflict",
		},
		"compute pools differ": {
			cluster{top: "compute: [{name: worker}, " + edge + "]", facts: join("amis: {amd64: ami-a}", testZones)},
			"error compute[1].architecture conflict",
		},
		"default worker": {
			cluster{top: "compute: [" + edge + "]"}, "error compute[0].architecture conflict; warning $worker.type risky-setting",
		},
		"MTU": {cluster{top: "networking: {clusterNetworkMTU: 8902}"}, "error networking.clusterNetworkMTU invalid-value"},
		"MTU with an edge pool": {
			cluster{top: "networking: {clusterNetworkMTU: 1201}", edge: "zones: [us-east-1-nyc-1a]"},
			"warning networking.clusterNetworkMTU risky-setting",
		},
		"IPv6 network":      {cluster{top: network("fd00::/48")}, "warning $network risky-setting; error $network not-supported"},
		"network too small": {cluster{top: network("10.0.0.0/28")}, "error $network invalid-value"},
		"tiny subnets":      {cluster{top: network("10.0.0.0/24")}, "warning $network risky-setting"},
		"smallest subnets":  {cluster{top: network("10.0.0.0/23")}, ""},
		"network too large": {cluster{top: network("10.0.0.0/15")}, "warning $network risky-setting"},
		"no way out":        {cluster{top: "publish: Internal"}, "warning publish risky-setting"},
	})
}

func TestPlatformChecks(t *testing.T) {
	t.Parallel()
	endpoint := func(url string) cluster {
		return cluster{platform: "serviceEndpoints: [{name: ec2, url: '" + url + "'}]"}
	}
	const badURL = "error $aws.serviceEndpoints[0].url invalid-value"
	runChecks(t, map[string]check{
		"no region":           {cluster{region: `""`}, "error $aws.region missing-field"},
		"facts of elsewhere":  {cluster{region: "eu-west-1", worker: "zones: [eu-west-1a]"}, "error $aws.region conflict"},
		"hosted zone":         {cluster{platform: join(inVPC, "hostedZone: Z, hostedZoneRole: r"), top: "credentialsMode: Manual"}, ""},
		"zone in managed VPC": {cluster{platform: "hostedZone: Z"}, "error $aws.hostedZone conflict"},
		"role without zone": {
			cluster{platform: "hostedZoneRole: r", top: "credentialsMode: Passthrough"},
			"error $aws.hostedZoneRole conflict",
		},
		"role without mode": {cluster{platform: join(inVPC, "hostedZone: Z, hostedZoneRole: r")}, "error credentialsMode conflict"},
		"endpoint twice": {
			cluster{platform: "serviceEndpoints: [{name: s3, url: a}, {name: s3, url: b}]"},
			"error $aws.serviceEndpoints[1].name duplicate-value",
		},
		"bare endpoint": {endpoint("ec2.example.com:8443/"), ""},
		"not a URL":     {endpoint("a b"), badURL},
		"no host":       {endpoint(""), badURL},
		"http":          {endpoint("http://a"), badURL},
		"path":          {endpoint("https://a/b"), badURL},
		"query":         {endpoint("a?b=c"), badURL},
		"address pool": {
			cluster{platform: "subnets: [private-a], publicIpv4Pool: p", top: "publish: Internal"},
			"error $aws.publicIpv4Pool conflict",
		},
		"lbType": {cluster{platform: "lbType: nlb"}, "warning $aws.lbType no-effect"},
		"deprecated": {
			cluster{platform: "amiID: ami-a, preserveBootstrapIgnition: false, experimentalPropagateUserTags: false"},
			"warning $aws.amiID deprecated-field; warning $aws.preserveBootstrapIgnition deprecated-field; " +
				"warning $aws.experimentalPropagateUserTags deprecated-field",
		},
	})
}

func TestTagChecks(t *testing.T) {
	t.Parallel()
	tags := func(tags string) cluster { return cluster{platform: "userTags: {" + tags + "}"} }
	propagated := func(tags string) cluster {
		return cluster{platform: "propagateUserTags: true, userTags: {" + tags + "}"}
	}
	long := strings.Repeat("k", 129)
	runChecks(t, map[string]check{
		"eight":          {tags(repeat(8, "k%d: v")), ""},
		"nine":           {tags(repeat(9, "k%d: v")), "warning $aws.userTags risky-setting"},
		"too many":       {tags(repeat(26, "k%d: v")), "error $aws.userTags invalid-value"},
		"Name":           {tags("nAME: v"), "error $aws.userTags.nAME invalid-value"},
		"cluster tag":    {tags("kubernetes.io/cluster/x: v"), `error $aws.userTags["kubernetes.io/cluster/x"] invalid-value`},
		"not propagated": {tags("a: b c, d: '', openshift.io/x: v"), ""},
		"propagated":     {propagated("notopenshift.io/x: 'a_+-./:=@', openshift.io: v"), ""},
		"empty key":      {propagated("'': v"), `error $aws.userTags[""] invalid-value`},
		"empty value":    {propagated("a: ''"), "error $aws.userTags.a invalid-value"},
		"long key":       {propagated(long + ": v"), "error $aws.userTags." + long + " invalid-value"},
		"long value":     {propagated("a: " + strings.Repeat("v", 257)), "error $aws.userTags.a invalid-value"},
		"space":          {propagated("a: b c"), "error $aws.userTags.a invalid-value"},
		"domain":         {propagated("a.openshift.io/x: v"), `error $aws.userTags["a.openshift.io/x"] invalid-value`},
		"older switch wins": {
			cluster{platform: "propagateUserTags: true, experimentalPropagateUserTags: false, userTags: {a: b c}"},
			"warning $aws.experimentalPropagateUserTags deprecated-field",
		},
	})
}

func TestPoolChecks(t *testing.T) {
	t.Parallel()
	volume := func(volume string) cluster { return cluster{worker: "rootVolume: {" + volume + "}"} }
	runChecks(t, map[string]check{
		"volume type": {volume("type: gp9"), "error $worker.rootVolume.type invalid-value"},
		"capitals":    {volume("type: GP3, size: 100"), "warning $worker.rootVolume.type risky-setting"},
		"negative": {
			volume("type: io1, size: -1, iops: -1"),
			"error $worker.rootVolume.size invalid-value; error $worker.rootVolume.iops invalid-value",
		},
		"IOPS needed":    {volume("type: io2, size: 100"), "error $worker.rootVolume.iops missing-field"},
		"IOPS not taken": {volume("type: gp2, size: 100, iops: 1"), "error $worker.rootVolume.iops conflict"},
		"inherited size": {
			cluster{platform: defaults("rootVolume: {size: 100}"), worker: "rootVolume: {type: gp2}"},
			"error $worker.rootVolume.size missing-field",
		},
		"inherited IOPS": {
			cluster{platform: defaults("rootVolume: {iops: 4000}"), edge: "zones: [us-east-1-nyc-1a]"},
			"warning $defaults.rootVolume.iops risky-setting",
		},
		"authentication": {
			cluster{worker: "metadataService: {authentication: required}"},
			"error $worker.metadataService.authentication invalid-value",
		},
		"groups without VPC": {
			cluster{worker: "additionalSecurityGroupIDs: [sg-a]"},
			"error $worker.additionalSecurityGroupIDs conflict",
		},
		"eleven groups": {
			cluster{platform: inVPC, worker: "additionalSecurityGroupIDs: [" + repeat(11, "sg-%d") + "]"},
			"error $worker.additionalSecurityGroupIDs invalid-value",
		},
		"role and profile": {cluster{platform: defaults("iamRole: r"), master: "iamProfile: p"}, "error $defaults.iamRole conflict"},
		"China": {
			cluster{region: "cn-north-1", master: "amiID: ami-a", facts: testAMIs + ", zones: [{name: cn-north-1a}]"},
			"error $worker.amiID missing-field",
		},
		"shared settings": {
			cluster{platform: defaults("amiID: ami-a, type: m5.xlarge"), top: "controlPlane: {architecture: arm64}"},
			"warning $defaults.amiID risky-setting; warning $defaults.type risky-setting",
		},
	})
}

func TestZoneChecks(t *testing.T) {
	t.Parallel()
	const patchy = testAMIs + ", zones: [{name: us-east-1a, instanceTypes: [m5.xlarge, m6i.xlarge]}, {name: us-east-1e, instanceTypes: []}]"
	runChecks(t, map[string]check{
		"other region": {cluster{master: "zones: [us-east-1a, us-west-2a]"}, "error $master.zones[1] invalid-value"},
		"unknown":      {cluster{platform: "defaultMachinePlatform: {zones: [us-east-1z]}"}, "error $defaults.zones not-found"},
		"edge zone":    {cluster{worker: "zones: [us-east-1-nyc-1a]"}, "error $worker.zones conflict"},
		"regular zone": {cluster{edge: "zones: [us-east-1a]"}, "error $edge.zones conflict"},
		"edge inherits": {
			cluster{platform: "defaultMachinePlatform: {zones: [us-east-1a]}", edge: "type: t3.xlarge"},
			"error $edge.zones missing-field",
		},
		"twice":             {cluster{worker: "zones: [us-east-1a, us-east-1a]"}, "error $worker.zones[1] duplicate-value"},
		"twice for masters": {cluster{master: "zones: [us-east-1a, us-east-1a]"}, "warning $master.zones[1] duplicate-value"},
		"narrowed":          {cluster{facts: patchy}, "warning $master.type risky-setting; warning $worker.type risky-setting"},
		"narrowed to none": {
			cluster{facts: patchy, master: "type: m7i.xlarge", worker: "zones: [us-east-1a]"},
			"error $master.type does-not-fit",
		},
		"listed, not offered": {cluster{edge: "zones: [us-east-1-nyc-1a], type: m5.xlarge"}, "warning $edge.type risky-setting"},
		"bad name": {
			cluster{worker: "zones: [us-east-1a_]", assume: true, facts: testAMIs},
			"warning $master.zones assumed; error $worker.zones[0] invalid-value",
		},
		"long name": {
			cluster{facts: testAMIs + ", zones: [{name: us-east-1" + strings.Repeat("a", 40) + "}]"},
			"error aws.zones[0] invalid-value",
		},
		"bad label": {
			cluster{
				edge:  "zones: [us-east-1-x]",
				facts: testAMIs + ", zones: [{name: us-east-1a}, {name: us-east-1-x, type: local-zone, group: a b}]",
			},
			"error aws.zones[1] invalid-value",
		},
	})
}

func TestSubnetChecks(t *testing.T) {
	t.Parallel()
	subnets := func(ids string) cluster { return cluster{platform: "subnets: [" + ids + "]"} }
	const publicOnly = "warning $aws risky-setting; "
	runChecks(t, map[string]check{
		"ID twice":         {subnets("private-a, public-a, private-a"), ""},
		"empty ID":         {subnets("private-a, ''"), "error $aws.subnets[1] missing-field"},
		"two VPCs":         {subnets("private-a, public-a, other-vpc"), "error $aws.subnets conflict"},
		"none private":     {subnets("public-a"), "error $aws.subnets missing-field"},
		"no public twin":   {subnets("private-a, public-a, private-b"), "error $aws.subnets missing-field"},
		"two in a zone":    {subnets("second-a, second-a, public-a, private-a"), "error $aws.subnets[3] duplicate-value"},
		"outside":          {subnets("private-a, public-a, outside"), "error $aws.subnets[2] conflict"},
		"not a list":       {cluster{platform: "subnets: a, hostedZone: Z", facts: testAMIs}, "error $aws.subnets wrong-type"},
		"internal, public": {cluster{platform: inVPC, top: "publish: Internal"}, "warning $aws.subnets risky-setting"},
		"newer spelling": {
			cluster{platform: "vpc: {subnets: [{id: private-a, roles: []}, {id: nope}]}"},
			"error $aws.vpc.subnets[1].id missing-fact",
		},
		"both spellings": {cluster{platform: join(inVPC, "vpc: {subnets: [{id: nope}]}")}, "error $aws.vpc.subnets conflict"},
		"roles": {
			cluster{platform: "vpc: {subnets: [{id: private-a, roles: [{type: ClusterNode}]}, {id: public-a}]}"},
			"error $aws.vpc.subnets[0].roles not-supported",
		},
		"zone has none":  {cluster{platform: inVPC, master: "zones: [us-east-1b]"}, "error $master.zones conflict"},
		"no edge subnet": {cluster{platform: inVPC, edge: "zones: [us-east-1-nyc-1a]"}, "error compute[1] conflict"},
		"implied inherits": {
			cluster{platform: "subnets: [private-a, public-a, edge], defaultMachinePlatform: {zones: [us-east-1a]}"},
			"error $defaults.zones conflict",
		},
		"public-only, none": {cluster{publicOnly: true}, publicOnly + "error $aws.subnets missing-field"},
		"public-only, edge": {
			cluster{publicOnly: true, platform: "subnets: [wavelength]"},
			publicOnly + "error $aws.subnets missing-field",
		},
		"public-only, both": {cluster{publicOnly: true, platform: inVPC}, publicOnly + "error $aws.subnets[0] conflict"},
		"public-only, internal": {
			cluster{publicOnly: true, platform: "subnets: [public-a]", top: "publish: Internal"}, publicOnly + "error publish conflict",
		},
	})
}

func TestFactChecks(t *testing.T) {
	t.Parallel()
	const (
		none    = " "
		settled = "defaultMachinePlatform: {zones: [us-east-1a], type: t3.xlarge, amiID: ami-a}"
		subnet  = "{id: s, vpc: v, zone: us-east-1a, cidr: 10.0.0.0/24}"
	)
	runChecks(t, map[string]check{
		"none needed": {cluster{platform: settled, facts: none}, ""},
		"missing":     {cluster{facts: none}, "error $master.amiID missing-fact; error $master.zones missing-fact"},
		"assumed": {
			cluster{facts: none, assume: true},
			"warning $master.amiID assumed; warning $master.amiID incomplete-object; warning $master.zones assumed",
		},
		"for the type": {
			cluster{platform: "defaultMachinePlatform: {zones: [us-east-1a]}", facts: testAMIs},
			"error $master.type missing-fact",
		},
		"for an edge pool": {
			cluster{platform: settled, edge: "zones: [us-east-1-nyc-1a]", facts: none},
			"error $edge.zones missing-fact",
		},
		"for no replicas": {
			cluster{top: "compute: [{name: worker, replicas: 0, architecture: arm64}]", facts: join("amis: {amd64: ami-a}", testZones)},
			"error $worker.amiID missing-fact",
		},
		"subnet":        {cluster{platform: "subnets: [nope]", assume: true}, "error $aws.subnets[0] missing-fact"},
		"subnet's zone": {cluster{platform: inVPC, facts: join(testAMIs, testSubnets)}, "error $aws.subnets[0] missing-fact"},
		"its zone assumed": {
			cluster{platform: inVPC, facts: join(testAMIs, testSubnets), assume: true},
			"warning $aws.subnets[0] assumed",
		},
		"zone type": {
			cluster{facts: testAMIs + ", zones: [{name: us-east-1a, type: outpost}]"},
			"error aws.zones[0].type invalid-value",
		},
		"zone twice": {
			cluster{facts: testAMIs + ", zones: [{name: us-east-1a}, {name: us-east-1a}]"},
			"error aws.zones[1].name duplicate-value",
		},
		"no regular zone": {cluster{facts: testAMIs + ", zones: []"}, "error aws.zones missing-fact"},
		"subnet twice": {
			cluster{facts: join(testAMIs, testZones, "subnets: ["+subnet+", "+subnet+"]")},
			"error aws.subnets[1].id duplicate-value",
		},
		"half a subnet": {
			cluster{platform: "subnets: [s]", facts: join(testAMIs, testZones, "subnets: [{id: s, zone: us-east-1a}]")},
			"error aws.subnets[0].vpc missing-field; error aws.subnets[0].cidr missing-field",
		},
		"assumed both ways": {
			cluster{platform: settled, worker: "zones: [us-east-1-nyc-1a]", edge: "zones: [us-east-1-nyc-1a]", facts: none, assume: true},
			"warning $edge.zones assumed; warning $edge.zones assumed; error $edge.zones conflict",
		},
	})
}

func TestLimits(t *testing.T) {
	t.Parallel()
	runChecks(t, map[string]check{
		"many zones": {
			cluster{facts: testAMIs + ", zones: [" + repeat(6000, "{name: us-east-1z%d}") + "]"},
			"error $worker.zones limit-exceeded; error $network invalid-value",
		},
	})
}

func TestAssumedImageIsIncomplete(t *testing.T) {
	t.Parallel()
	const at = "warning compute[0].platform.aws.amiID "
	h := sdktest.New(t, provider.New())
	in := cluster{master: "amiID: ami-a", facts: testZones, assume: true}.input(t)
	h.Generate(t, in).WantFindings(t, at+"assumed", at+"incomplete-object")

	in.Only = sdktest.ClusterAPI // which has no workers
	h.Generate(t, in).WantFindings(t, at+"assumed")
}

func TestZonesOfAnotherRegion(t *testing.T) {
	t.Parallel()
	const settled = "defaultMachinePlatform: {zones: [us-east-1a], type: t3.xlarge, amiID: ami-a}"
	runChecks(t, map[string]check{
		"region cut short":   {cluster{region: "us"}, "error $aws.region conflict"},
		"without its number": {cluster{region: "us-east"}, "error $aws.region conflict"},
		"longer number":      {cluster{facts: testAMIs + ", zones: [{name: us-east-10a}]"}, "error $aws.region conflict"},
		"listed zone": {
			cluster{region: "us", platform: settled, facts: " "},
			"error $defaults.zones[0] invalid-value; warning $aws.region risky-setting",
		},
		"region as a zone": {cluster{master: "zones: [us-east-1]"}, "error $master.zones[0] invalid-value"},
		"subnet's zone": {
			cluster{region: "us-west-2", platform: inVPC, facts: join(testAMIs, testSubnets), assume: true},
			"error $aws.subnets[0] conflict",
		},
	})
}

func TestUnwantedFamilyGivesNoWarning(t *testing.T) {
	t.Parallel()
	h := sdktest.New(t, provider.New())
	in := cluster{top: "controlPlane: {replicas: 2}"}.input(t)
	h.Generate(t, in).WantFindings(t, "warning controlPlane.replicas refused-by-api-server")

	in.Only = sdktest.ClusterAPI
	h.Generate(t, in).WantFindings(t)
}

func TestRegionChecks(t *testing.T) {
	t.Parallel()
	settledIn := func(region string) cluster {
		return cluster{region: region, platform: defaults("zones: [" + region + "a], type: m5.xlarge, amiID: ami-1"), facts: " "}
	}
	runChecks(t, map[string]check{
		"government":   {settledIn("us-gov-west-1"), ""},
		"sovereign":    {settledIn("eusc-de-east-1"), ""},
		"dash missing": {settledIn("us-east1"), "warning $aws.region" + risky},
		"of Azure":     {settledIn("eastus2"), "warning $aws.region" + risky},
	})
}

func TestReservedPrefixes(t *testing.T) {
	t.Parallel()
	h, in := sdktest.New(t, provider.New()), cluster{}.input(t)
	for _, in.InfraID = range []string{"internal-x7k2p", "sg-prod-x7k2p"} {
		h.Generate(t, in).WantFindings(t, "warning metadata.name"+risky)
	}
	in.InfraID = "internals-x7k2p"
	h.Generate(t, in).WantFindings(t)
}

func TestSubnetsMustServeTheirMachines(t *testing.T) {
	t.Parallel()
	const second = "networking: {machineNetwork: [{cidr: 10.0.2.0/23}, {cidr: 10.0.0.0/23}]}"
	runChecks(t, map[string]check{
		"second network":        {cluster{platform: inVPC, top: second}, "warning $aws.subnets[0]" + risky},
		"second network, later": {cluster{platform: inVPC, top: second, release: "4.18"}, ""},
		"only the public one":   {cluster{platform: inVPC, top: "networking: {machineNetwork: [{cidr: 10.0.0.0/23}, {cidr: 10.0.2.0/23}]}"}, ""},
		"edge subnet outside":   {cluster{platform: "subnets: [private-a, public-a, edge]"}, "warning $aws.subnets[2]" + risky},
		"full":                  {cluster{platform: inVPC, top: "compute: [{name: worker, replicas: 248}]"}, ""},
		"overfull":              {cluster{platform: inVPC, top: "compute: [{name: worker, replicas: 249}]"}, "warning $aws.subnets[0]" + risky},
		"overfull, managed": {
			cluster{top: network("10.0.0.0/23") + "\ncompute: [{name: worker, replicas: 175}]"}, "warning $network" + risky,
		},
	})
}
