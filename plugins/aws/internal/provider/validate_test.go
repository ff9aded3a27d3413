package provider_test

import (
	"strings"
	"testing"

	"github.com/capigen/capigen/plugins/aws/internal/config"
	"github.com/capigen/capigen/sdk/sdktest"
)

func TestCommonFieldChecks(t *testing.T) {
	t.Parallel()
	withID := func(id string) cluster { return cluster{Options: sdktest.Options{InfraID: id}} }
	harness(t).Check(t, map[string]sdktest.Case{
		"defaults": {cluster{}, ""},
		"mixed publishing": {
			cluster{Top: "publish: Mixed\noperatorPublishingStrategy: {ingress: Internal}"},
			"error publish not-supported",
		},
		"architecture":        {cluster{MasterPool: "architecture: s390x"}, "error controlPlane.architecture not-supported"},
		"mixed architectures": {cluster{MasterPool: "architecture: arm64"}, ""},
		"compute pools differ": {
			cluster{MasterPool: "architecture: arm64", WorkerPool: "architecture: arm64", Edge: "zones: [us-east-1-nyc-1a]"},
			"error compute[1].architecture conflict",
		},
		"MTU": {cluster{Top: "networking: {clusterNetworkMTU: 8902}"}, "error networking.clusterNetworkMTU invalid-value"},
		"MTU with an edge pool": {
			cluster{Top: "networking: {clusterNetworkMTU: 1201}", Edge: "zones: [us-east-1-nyc-1a]"},
			"warning networking.clusterNetworkMTU risky-setting",
		},
		"IPv6 network": {cluster{Top: network("fd00::/48")},
			"warning networking.machineNetwork[0].cidr risky-setting; error networking.machineNetwork[0].cidr not-supported"},
		"network too small": {cluster{Top: network("10.0.0.0/28")}, "error networking.machineNetwork[0].cidr invalid-value"},
		"tiny subnets":      {cluster{Top: network("10.0.0.0/24")}, "warning networking.machineNetwork[0].cidr cannot-work"},
		"smallest subnets":  {cluster{Top: network("10.0.0.0/23")}, ""},
		"network too large": {cluster{Top: network("10.0.0.0/15")}, "warning networking.machineNetwork[0].cidr cannot-work"},
		"no way out":        {cluster{Top: "publish: Internal"}, "warning publish cannot-work"},

		"closed gate":                 {cluster{Release: "4.23", WorkerPool: "management: ClusterAPI"}, "error compute[0].management conflict"},
		"reserved by load balancers":  {withID("internal-x7k2p"), "warning metadata.name" + cannotWork},
		"reserved by security groups": {withID("sg-prod-x7k2p"), "warning metadata.name" + cannotWork},
		"not quite reserved":          {withID("internals-x7k2p"), ""},
	})
}

func TestArchitectureOfTheAppendedWorkerPool(t *testing.T) {
	t.Parallel()
	h := harness(t)
	in := h.Input(t, cluster{})
	in.Config = `{apiVersion: v1, metadata: {name: test}, baseDomain: example.com, platform: {aws: {region: us-east-1}},
  compute: [{name: edge, architecture: arm64, platform: {aws: {zones: [us-east-1-nyc-1a], type: c5d.2xlarge}}}]}`
	h.Want(t, h.Generate(t, in), "error compute[0].architecture conflict; warning compute[0].platform.aws.type cannot-work")
}

func TestPublicOnlyThatSeemsOff(t *testing.T) {
	t.Parallel()
	checks := map[string]sdktest.Case{}
	for _, value := range []string{"false", "0", "No", "off"} {
		c := cluster{Release: "5.0", Options: sdktest.Options{Environ: []string{config.PublicOnlyVariable + "=" + value}}}
		checks[value] = sdktest.Case{Cluster: c, Want: unsupported + "; warning $platform not-as-written"}
	}
	harness(t).Check(t, checks)
}

func TestPlatformChecks(t *testing.T) {
	t.Parallel()
	endpoint := func(url string) cluster {
		return cluster{Platform: "serviceEndpoints: [{name: ec2, url: '" + url + "'}]"}
	}
	const badURL = "error $platform.serviceEndpoints[0].url invalid-value"
	harness(t).Check(t, map[string]sdktest.Case{
		"no region":           {cluster{Platform: "region: ''"}, "error $platform.region missing-field"},
		"facts of elsewhere":  {cluster{Platform: "region: eu-west-1", Worker: "zones: [eu-west-1a]"}, "error $platform.region conflict"},
		"hosted zone":         {cluster{Platform: join(inVPC, "hostedZone: Z, hostedZoneRole: r"), Top: "credentialsMode: Manual"}, ""},
		"zone in managed VPC": {cluster{Platform: "hostedZone: Z"}, "error $platform.hostedZone conflict"},
		"role without zone": {
			cluster{Platform: "hostedZoneRole: r", Top: "credentialsMode: Passthrough"},
			"error $platform.hostedZoneRole conflict",
		},
		"role without mode": {cluster{Platform: join(inVPC, "hostedZone: Z, hostedZoneRole: r")}, "error credentialsMode conflict"},
		"endpoint twice": {
			cluster{Platform: "serviceEndpoints: [{name: s3, url: a}, {name: s3, url: b}]"},
			"error $platform.serviceEndpoints[1].name duplicate-value",
		},
		"bare endpoint": {endpoint("ec2.example.com:8443/"), ""},
		"not a URL":     {endpoint("a b"), badURL},
		"no host":       {endpoint(""), badURL},
		"http":          {endpoint("http://a"), badURL},
		"path":          {endpoint("https://a/b"), badURL},
		"query":         {endpoint("a?b=c"), badURL},
		"address pool": {
			cluster{Platform: "subnets: [private-a], publicIpv4Pool: p", Top: "publish: Internal"},
			"error $platform.publicIpv4Pool conflict",
		},
		"lbType": {cluster{Platform: "lbType: nlb"}, "warning $platform.lbType no-effect"},
		"deprecated": {
			cluster{Platform: "amiID: ami-a, preserveBootstrapIgnition: false, experimentalPropagateUserTags: false"},
			"warning $platform.amiID deprecated-field; warning $platform.preserveBootstrapIgnition deprecated-field; " +
				"warning $platform.experimentalPropagateUserTags deprecated-field",
		},
	})
}

func TestTagChecks(t *testing.T) {
	t.Parallel()
	tags := func(tags string) cluster { return cluster{Platform: "userTags: {" + tags + "}"} }
	propagated := func(tags string) cluster {
		return cluster{Platform: "propagateUserTags: true, userTags: {" + tags + "}"}
	}
	long := strings.Repeat("k", 129)
	harness(t).Check(t, map[string]sdktest.Case{
		"eight":          {tags(repeat(8, "k%d: v")), ""},
		"nine":           {tags(repeat(9, "k%d: v")), "warning $platform.userTags risky-setting"},
		"too many":       {tags(repeat(26, "k%d: v")), "error $platform.userTags invalid-value"},
		"Name":           {tags("nAME: v"), "error $platform.userTags.nAME invalid-value"},
		"cluster tag":    {tags("kubernetes.io/cluster/x: v"), `error $platform.userTags["kubernetes.io/cluster/x"] invalid-value`},
		"not propagated": {tags("a: b c, d: '', openshift.io/x: v"), ""},
		"propagated":     {propagated("notopenshift.io/x: 'a_+-./:=@', openshift.io: v"), ""},
		"empty key":      {propagated("'': v"), `error $platform.userTags[""] invalid-value`},
		"empty value":    {propagated("a: ''"), "error $platform.userTags.a invalid-value"},
		"long key":       {propagated(long + ": v"), "error $platform.userTags." + long + " invalid-value"},
		"long value":     {propagated("a: " + strings.Repeat("v", 257)), "error $platform.userTags.a invalid-value"},
		"space":          {propagated("a: b c"), "error $platform.userTags.a invalid-value"},
		"domain":         {propagated("a.openshift.io/x: v"), `error $platform.userTags["a.openshift.io/x"] invalid-value`},
		"older switch wins": {
			cluster{Platform: "propagateUserTags: true, experimentalPropagateUserTags: false, userTags: {a: b c}"},
			"warning $platform.experimentalPropagateUserTags deprecated-field",
		},
	})
}

func TestPoolChecks(t *testing.T) {
	t.Parallel()
	volume := func(volume string) cluster { return cluster{Worker: "rootVolume: {" + volume + "}"} }
	harness(t).Check(t, map[string]sdktest.Case{
		"volume type": {volume("type: gp9"), "error $worker.rootVolume.type invalid-value"},
		"capitals":    {volume("type: GP3, size: 100"), "warning $worker.rootVolume.type risky-setting"},
		"negative": {
			volume("type: io1, size: -1, iops: -1"),
			"error $worker.rootVolume.size invalid-value; error $worker.rootVolume.iops invalid-value",
		},
		"IOPS needed":    {volume("type: io2, size: 100"), "error $worker.rootVolume.iops missing-field"},
		"IOPS not taken": {volume("type: gp2, size: 100, iops: 1"), "error $worker.rootVolume.iops conflict"},
		"inherited size": {
			cluster{Defaults: "rootVolume: {size: 100}", Worker: "rootVolume: {type: gp2}"},
			"error $worker.rootVolume.size missing-field",
		},
		"the masters' inherited IOPS": {
			cluster{Defaults: "rootVolume: {iops: 4000}", Master: "rootVolume: {type: gp2, size: 120}"},
			"warning $defaults.rootVolume.iops cannot-work",
		},
		"authentication": {
			cluster{Worker: "metadataService: {authentication: required}"},
			"error $worker.metadataService.authentication invalid-value",
		},
		"groups without VPC": {
			cluster{Worker: "additionalSecurityGroupIDs: [sg-a]"},
			"error $worker.additionalSecurityGroupIDs conflict",
		},
		"eleven groups": {
			cluster{Platform: inVPC, Worker: "additionalSecurityGroupIDs: [" + repeat(11, "sg-%d") + "]"},
			"error $worker.additionalSecurityGroupIDs invalid-value",
		},
		"role and profile": {cluster{Defaults: "iamRole: r", Master: "iamProfile: p"}, "error $defaults.iamRole conflict"},
		"China": {
			cluster{Platform: "region: cn-north-1", Master: "amiID: ami-a", Facts: "zones: [{name: cn-north-1a}]"},
			"error $worker.amiID missing-field",
		},
		"shared settings": {
			cluster{Defaults: "amiID: ami-a, type: m5.xlarge", MasterPool: "architecture: arm64"},
			"warning $defaults.amiID cannot-work; warning $defaults.type cannot-work",
		},
	})
}

func TestZoneChecks(t *testing.T) {
	t.Parallel()
	const patchy = "zones: [{name: us-east-1a, instanceTypes: [m5.xlarge, m6i.xlarge]}, {name: us-east-1e, instanceTypes: []}]"
	harness(t).Check(t, map[string]sdktest.Case{
		"other region": {cluster{Master: "zones: [us-east-1a, us-west-2a]"}, "error $master.zones[1] invalid-value"},
		"unknown":      {cluster{Defaults: "zones: [us-east-1z]"}, "error $defaults.zones not-found"},
		"edge zone":    {cluster{Worker: "zones: [us-east-1-nyc-1a]"}, "error $worker.zones conflict"},
		"regular zone": {cluster{Edge: "zones: [us-east-1a]"}, "error $edge.zones conflict"},
		"edge inherits": {
			cluster{Defaults: "zones: [us-east-1a]", Edge: "type: t3.xlarge"},
			"error $edge.zones missing-field",
		},
		"twice":             {cluster{Worker: "zones: [us-east-1a, us-east-1a]"}, "error $worker.zones[1] duplicate-value"},
		"twice for masters": {cluster{Master: "zones: [us-east-1a, us-east-1a]"}, "warning $master.zones[1] duplicate-value"},
		"narrowed":          {cluster{Facts: patchy}, "warning $master.type risky-setting; warning $worker.type risky-setting"},
		"narrowed to none": {
			cluster{Facts: patchy, Master: "type: m7i.xlarge", Worker: "zones: [us-east-1a]"},
			"error $master.type does-not-fit",
		},
		"listed, not offered": {cluster{Edge: "zones: [us-east-1-nyc-1a], type: m5.xlarge"}, "warning $edge.type cannot-work"},
		"not offered, no machine": {
			cluster{Facts: patchy, Defaults: "zones: [us-east-1a]", Worker: "zones: [us-east-1a, us-east-1e]", WorkerPool: "replicas: 1"},
			"warning $worker.type risky-setting",
		},
		"bad name": {
			cluster{Worker: "zones: [us-east-1a_]", Options: assume, Facts: "zones: null"},
			"warning $master.zones assumed; error $worker.zones[0] invalid-value",
		},
		"long name": {
			cluster{Facts: "zones: [{name: us-east-1" + strings.Repeat("a", 40) + "}]"},
			"error aws.zones[0] invalid-value",
		},
		"bad label": {
			cluster{
				Edge:  "zones: [us-east-1-x]",
				Facts: "zones: [{name: us-east-1a}, {name: us-east-1-x, type: local-zone, group: a b}]",
			},
			"error aws.zones[1] invalid-value",
		},
		"too many": {
			cluster{Facts: "zones: [" + repeat(6000, "{name: us-east-1z%d}") + "]"},
			"error $worker.zones limit-exceeded; error networking.machineNetwork[0].cidr invalid-value",
		},
	})
}

func TestSubnetChecks(t *testing.T) {
	t.Parallel()
	subnets := func(ids string) cluster { return cluster{Platform: "subnets: [" + ids + "]"} }
	harness(t).Check(t, map[string]sdktest.Case{
		"ID twice":         {subnets("private-a, public-a, private-a"), ""},
		"empty ID":         {subnets("private-a, ''"), "error $platform.subnets[1] missing-field"},
		"two VPCs":         {subnets("private-a, public-a, other-vpc"), "error $platform.subnets conflict"},
		"none private":     {subnets("public-a"), "error $platform.subnets missing-field"},
		"no public twin":   {subnets("private-a, public-a, private-b"), "error $platform.subnets missing-field"},
		"two in a zone":    {subnets("second-a, second-a, public-a, private-a"), "error $platform.subnets[3] duplicate-value"},
		"outside":          {subnets("private-a, public-a, outside"), "error $platform.subnets[2] conflict"},
		"not a list":       {cluster{Platform: "subnets: a, hostedZone: Z", Facts: "zones: null"}, "error $platform.subnets wrong-type"},
		"internal, public": {cluster{Platform: inVPC, Top: "publish: Internal"}, "warning $platform.subnets risky-setting"},
		"newer spelling": {
			cluster{Platform: "vpc: {subnets: [{id: private-a, roles: []}, {id: nope}]}"},
			"error $platform.vpc.subnets[1].id missing-fact",
		},
		"both spellings": {cluster{Platform: join(inVPC, "vpc: {subnets: [{id: nope}]}")}, "error $platform.vpc.subnets conflict"},
		"roles": {
			cluster{Platform: "vpc: {subnets: [{id: private-a, roles: [{type: ClusterNode}]}, {id: public-a}]}"},
			"error $platform.vpc.subnets[0].roles not-supported",
		},
		"zone has none":  {cluster{Platform: inVPC, Master: "zones: [us-east-1b]"}, "error $master.zones conflict"},
		"no edge subnet": {cluster{Platform: inVPC, Edge: "zones: [us-east-1-nyc-1a]"}, "error compute[1] conflict"},
		"implied inherits": {
			cluster{Platform: "subnets: [private-a, public-a, edge], defaultMachinePlatform: {zones: [us-east-1a]}"},
			"error $defaults.zones conflict",
		},
		"public-only, edge": {
			cluster{Options: publicOnly, Platform: "subnets: [wavelength]"},
			unsupported + "; error $platform.subnets missing-field",
		},
		"public-only, both": {cluster{Options: publicOnly, Platform: inVPC}, unsupported + "; error $platform.subnets[0] conflict"},
		"public-only, internal": {
			cluster{Options: publicOnly, Platform: "subnets: [public-a]", Top: "publish: Internal"}, unsupported + "; error publish conflict",
		},
	})
}

func TestFactChecks(t *testing.T) {
	t.Parallel()
	const (
		settled = "zones: [us-east-1a], type: t3.xlarge, amiID: ami-a"
		subnet  = "{id: s, vpc: v, zone: us-east-1a, cidr: 10.0.0.0/24}"
	)
	harness(t).Check(t, map[string]sdktest.Case{
		"none needed": {cluster{Defaults: settled, Facts: noFacts}, ""},
		"missing":     {cluster{Facts: noFacts}, "error $master.amiID missing-fact; error $master.zones missing-fact"},
		"assumed": {
			cluster{Facts: noFacts, Options: assume},
			"warning $master.amiID assumed; warning $master.amiID incomplete-object; warning $master.zones assumed",
		},
		"for the type": {
			cluster{Defaults: "zones: [us-east-1a]", Facts: "zones: null"},
			"error $master.type missing-fact",
		},
		"for an edge pool": {
			cluster{Defaults: settled, Edge: "zones: [us-east-1-nyc-1a]", Facts: noFacts},
			"error $edge.zones missing-fact",
		},
		"for no replicas": {
			cluster{WorkerPool: "replicas: 0, architecture: arm64", Facts: "amis: {amd64: ami-a}"},
			"error $worker.amiID missing-fact",
		},
		"subnet":        {cluster{Platform: "subnets: [nope]", Options: assume}, "error $platform.subnets[0] missing-fact"},
		"subnet's zone": {cluster{Platform: inVPC, Facts: "zones: null"}, "error $platform.subnets[0] missing-fact"},
		"its zone assumed": {
			cluster{Platform: inVPC, Facts: "zones: null", Options: assume},
			"warning $platform.subnets[0] assumed",
		},
		"zone type": {
			cluster{Facts: "zones: [{name: us-east-1a, type: outpost}]"},
			"error aws.zones[0].type invalid-value",
		},
		"zone twice": {
			cluster{Facts: "zones: [{name: us-east-1a}, {name: us-east-1a}]"},
			"error aws.zones[1].name duplicate-value",
		},
		"no regular zone": {cluster{Facts: "zones: []"}, "error aws.zones missing-fact"},
		"subnet twice": {
			cluster{Facts: "subnets: [" + subnet + ", " + subnet + "]"},
			"error aws.subnets[1].id duplicate-value",
		},
		"half a subnet": {
			cluster{Platform: "subnets: [s]", Facts: "subnets: [{id: s, zone: us-east-1a}]"},
			"error aws.subnets[0].vpc missing-field; error aws.subnets[0].cidr missing-field",
		},
		"assumed both ways": {
			cluster{Defaults: settled, Worker: "zones: [us-east-1-nyc-1a]", Edge: "zones: [us-east-1-nyc-1a]", Facts: noFacts, Options: assume},
			"warning $edge.zones assumed; warning $edge.zones assumed; error $edge.zones conflict",
		},
		"the workers' image assumed": {
			cluster{Master: "amiID: ami-a", Facts: "amis: null", Options: assume},
			"warning $worker.amiID assumed; warning $worker.amiID incomplete-object",
		},
		"for the Cluster API, which has no workers": {
			cluster{Master: "amiID: ami-a", Facts: "amis: null", Options: sdktest.Options{Assume: true, Only: sdktest.ClusterAPI}},
			"warning $worker.amiID assumed",
		},
	})
}

func TestZonesOfAnotherRegion(t *testing.T) {
	t.Parallel()
	const settled = "zones: [us-east-1a], type: t3.xlarge, amiID: ami-a"
	harness(t).Check(t, map[string]sdktest.Case{
		"region cut short":   {cluster{Platform: "region: us"}, "error $platform.region conflict"},
		"without its number": {cluster{Platform: "region: us-east"}, "error $platform.region conflict"},
		"longer number":      {cluster{Facts: "zones: [{name: us-east-10a}]"}, "error $platform.region conflict"},
		"listed zone": {
			cluster{Platform: "region: us", Defaults: settled, Facts: noFacts},
			"error $defaults.zones[0] invalid-value; warning $platform.region cannot-work",
		},
		"region as a zone": {cluster{Master: "zones: [us-east-1]"}, "error $master.zones[0] invalid-value"},
		"subnet's zone": {
			cluster{Platform: "region: us-west-2, " + inVPC, Facts: "zones: null", Options: assume},
			"error $platform.subnets[0] conflict",
		},
	})
}

func TestRegionChecks(t *testing.T) {
	t.Parallel()
	settledIn := func(region string) cluster {
		return cluster{Platform: "region: " + region, Defaults: "zones: [" + region + "a], type: m5.xlarge, amiID: ami-1", Facts: noFacts}
	}
	withEndpoints := settledIn("private1")
	withEndpoints.Platform += ", serviceEndpoints: [{name: ec2, url: ec2.example.com}]"
	harness(t).Check(t, map[string]sdktest.Case{
		"government":     {settledIn("us-gov-west-1"), ""},
		"sovereign":      {settledIn("eusc-de-east-1"), ""},
		"dash missing":   {settledIn("us-east1"), "warning $platform.region" + cannotWork},
		"with endpoints": {withEndpoints, "warning $platform.region" + risky},
		"of Azure":       {settledIn("eastus2"), "warning $platform.region" + cannotWork},
	})
}

func TestSubnetsMustServeTheirMachines(t *testing.T) {
	t.Parallel()
	const second = "networking: {machineNetwork: [{cidr: 10.0.2.0/23}, {cidr: 10.0.0.0/23}]}"
	harness(t).Check(t, map[string]sdktest.Case{
		"second network":        {cluster{Platform: inVPC, Top: second}, "warning $platform.subnets[0]" + cannotWork},
		"second network, later": {cluster{Platform: inVPC, Top: second, Release: "4.18"}, ""},
		"only the public one":   {cluster{Platform: inVPC, Top: "networking: {machineNetwork: [{cidr: 10.0.0.0/23}, {cidr: 10.0.2.0/23}]}"}, ""},
		"edge subnet outside":   {cluster{Platform: "subnets: [private-a, public-a, edge]"}, "warning $platform.subnets[2]" + cannotWork},
		"full":                  {cluster{Platform: inVPC, WorkerPool: "replicas: 248"}, ""},
		"overfull":              {cluster{Platform: inVPC, WorkerPool: "replicas: 249"}, "warning $platform.subnets[0]" + cannotWork},
		"overfull, managed": {
			cluster{Top: network("10.0.0.0/23"), WorkerPool: "replicas: 175"}, "warning networking.machineNetwork[0].cidr" + cannotWork,
		},
	})
}
