package provider_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/sdktest"
)

const (
	preview = "featureSet: TechPreviewNoUpgrade"
	// named is inVPC in the spelling that no release deprecates.
	named  = "vpc: {subnets: [{id: private-a}, {id: public-a}]}"
	sevSNP = "cpuOptions: {confidentialCompute: AMDEncryptedVirtualizationNestedPaging}"
)

// around returns the cluster at the release before the given one, and at that one.
func around(t *testing.T, c cluster, release string) (before, since cluster) {
	t.Helper()
	releases := sdk.Releases()
	before, since = c, c
	before.Release = releases[slices.Index(releases, sdktest.Release(t, release))-1].String()
	since.Release = release
	return before, since
}

func gate(name string) string {
	return "featureSet: CustomNoUpgrade\nfeatureGates: [" + name + "=true]"
}

func subnetIDs(ids ...string) string {
	return "vpc: {subnets: [{id: " + strings.Join(ids, "}, {id: ") + "}]}"
}

func TestChecksByRelease(t *testing.T) {
	t.Parallel()
	const (
		dns    = "userProvisionedDNS: Enabled"
		dnsOff = "error $platform.userProvisionedDNS conflict"
		withE  = "zones: [{name: us-east-1a}, {name: us-east-1e}, {name: us-east-1-x, type: local-zone, instanceTypes: []}]"
		later  = " not-supported"
	)
	volume := func(volume string) cluster { return cluster{Worker: "rootVolume: {" + volume + "}"} }
	type since = sdktest.Since
	harness(t).CheckReleases(t, map[string]sdktest.ReleaseCase{
		"DNS without a gate": {cluster{Platform: dns}, since{"4.17": "", "4.18": dnsOff, "4.23": ""}},
		"DNS in a preview":   {cluster{Platform: dns, Top: preview}, since{"4.17": ""}},
		"empty tag":          {cluster{Platform: "userTags: {a: ''}"}, since{"4.17": "", "4.18": "error $platform.userTags.a invalid-value"}},
		"tag with a tab": {
			cluster{Platform: `userTags: {a: "b\tc"}`},
			since{"4.17": "", "4.18": "error $platform.userTags.a invalid-value"},
		},
		"tag with spaces": {cluster{Platform: `propagateUserTags: true, userTags: {a: "b c\u2003d"}`}, since{
			"4.17": "error $platform.userTags.a invalid-value",
			"4.18": "warning $platform.userTags.a refused-by-api-server", // whose only spaces are ASCII
		}},
		"edge zone without a type": {
			cluster{Edge: "zones: [us-east-1-x]", Facts: withE},
			since{"4.17": "warning $edge.type cannot-work", "4.18": "error $edge.type missing-field"},
		},

		"subnets":     {cluster{Platform: inVPC}, since{"4.18": "", "4.19": "warning $platform.subnets deprecated-field"}},
		"empty roles": {cluster{Platform: "vpc: {subnets: [{id: private-a, roles: []}, {id: public-a}]}"}, since{"4.18": ""}},
		"subnet twice": {
			cluster{Platform: subnetIDs("private-a", "public-a", "private-a")},
			since{"4.18": "", "4.19": "error $platform.vpc.subnets[2].id duplicate-value"},
		},
		"us-east-1e": {
			cluster{Worker: "zones: [us-east-1e]", Facts: withE},
			since{"4.18": "", "4.19": "error $worker.zones not-supported"},
		},
		"us-east-1e, no facts": {
			cluster{Defaults: "zones: [us-east-1e], type: t3.xlarge, amiID: ami-a", Facts: noFacts},
			since{"4.18": "", "4.19": "error $defaults.zones not-supported"},
		},
		"us-east-1e, existing": {
			cluster{Platform: subnetIDs("private-e"), Top: "publish: Internal", Facts: withE},
			since{"4.18": ""},
		},
		"public-only": {
			cluster{Options: publicOnly},
			since{"4.17": unsupported + "; error $platform.subnets missing-field", "4.19": unsupported},
		},

		"old DNS gate": {cluster{Platform: dns, Top: gate("AWSClusterHostedDNS")}, since{"4.19": "", "4.20": dnsOff}},
		"new DNS gate": {cluster{Platform: dns, Top: gate("AWSClusterHostedDNSInstall")}, since{"4.19": dnsOff, "4.20": ""}},
		"experimental tags": {cluster{Platform: "experimentalPropagateUserTags: false"}, since{
			"4.19": "warning $platform.experimentalPropagateUserTags deprecated-field",
			"4.20": "error $platform.experimentalPropagateUserTags" + later,
		}},
		"mixed architectures": {
			cluster{Top: "featureSet: CustomNoUpgrade", WorkerPool: "architecture: arm64"},
			since{"4.17": "error compute[0].architecture conflict", "4.20": ""},
		},

		"type without size": {volume("type: gp2"), since{"4.20": "error $worker.rootVolume.size missing-field", "4.21": ""}},
		"io1 without IOPS": {
			volume("type: io1, size: 100"),
			since{"4.20": "error $worker.rootVolume.iops missing-field", "4.21": "warning $worker.rootVolume.iops cannot-work"},
		},
		"inherited IOPS": {
			cluster{Defaults: "rootVolume: {iops: 4000}", Edge: "zones: [us-east-1-nyc-1a]"},
			since{"4.17": "warning $defaults.rootVolume.iops risky-setting", "4.21": "error $defaults.rootVolume.iops conflict"},
		},
		"throughput": {volume("throughput: 750"), since{"4.20": "error $worker.rootVolume.throughput" + later, "4.21": ""}},
		"empty cpuOptions": {
			cluster{Worker: "cpuOptions: {}"},
			since{"4.20": "error $worker.cpuOptions" + later, "4.21": "error $worker.cpuOptions.confidentialCompute missing-field"},
		},
		"SEV-SNP, default type": {
			cluster{Worker: sevSNP},
			since{"4.20": "error $worker.cpuOptions" + later, "4.21": "warning $worker.cpuOptions cannot-work"},
		},

		"throughput, few IOPS": {
			volume("throughput: 751"),
			since{"4.21": "warning $worker.rootVolume.throughput cannot-work", "4.22": "error $worker.rootVolume.throughput conflict"},
		},
		"throughput, enough IOPS": {volume("throughput: 1000, iops: 4000"), since{"4.21": ""}},
		"IPv4":                    {cluster{Platform: "ipFamily: IPv4"}, since{"4.21": "error $platform.ipFamily" + later, "4.22": ""}},
		"any host": {
			cluster{Worker: "hostPlacement: {affinity: AnyAvailable}"},
			since{"4.21": "error $worker.hostPlacement" + later, "4.22": "error $worker.hostPlacement conflict"},
		},
		"sovereign cloud": {
			cluster{Platform: "region: eusc-de-east-1", Facts: "zones: [{name: eusc-de-east-1a}]"},
			since{"4.21": "", "4.22": "error $platform.region conflict"},
		},
		"sovereign image": {
			cluster{Platform: "region: eusc-de-east-1", Top: preview, Facts: "amis: null, zones: [{name: eusc-de-east-1a}]", Options: assume},
			since{"4.21": "warning $master.amiID assumed; warning $master.amiID incomplete-object", "4.22": "error $master.amiID missing-fact"},
		},
	})
}

func TestObjectsByRelease(t *testing.T) {
	t.Parallel()
	const (
		lb       = "spec.controlPlaneLoadBalancer."
		networks = "networking: {machineNetwork: [{cidr: 10.0.0.0/16}, {cidr: 'FD00:0::/48'}, {cidr: 10.1.0.0/16}]}"
		ssh      = "spec.network.additionalControlPlaneIngressRules[3]."
	)
	withE := cluster{Facts: "zones: [{name: us-east-1e}, {name: us-east-1f}]"}
	public := cluster{Platform: subnetIDs("edge", "public-b", "public-a"), Options: publicOnly}
	managedPublic := cluster{Edge: "zones: [us-east-1-nyc-1a]", Options: publicOnly}
	secondZone := cluster{Platform: subnetIDs("public-b", "private-b", "private-a", "public-a"), Master: "zones: [us-east-1b]"}
	internal := cluster{Top: networks + "\npublish: Internal"}
	for _, test := range []struct {
		release           string
		cluster           cluster
		kind, file, field string
		before, since     string
	}{
		{"4.18", cluster{}, "AWSCluster", "", lb + "ingressRules[0].cidrBlocks", `["10.0.0.0/16"]`, ""},
		{"4.18", cluster{}, "AWSCluster", "", lb + "ingressRules[0].sourceSecurityGroupRoles", "", `["node","controlplane"]`},
		{"4.19", withE, "MachineSet", "machineset-0", setSpec + "placement.availabilityZone", `"us-east-1e"`, `"us-east-1f"`},
		{"4.19", withE, "AWSCluster", "", "spec.network.subnets[0].availabilityZone", `"us-east-1e"`, `"us-east-1f"`},
		{"4.19", secondZone, "AWSMachine", "bootstrap", "spec.subnet.id", `"public-b"`, `"public-a"`},
		{"4.19", public, "AWSCluster", "", lb + "subnets", `["public-a","public-b","edge"]`, ""},
		{"4.19", public, "Machine", "master-machines-0", masterSpec + "publicIp", "", "true"},
		{"4.23", cluster{}, "AWSCluster", "", "spec.network.cni.cniIngressRules[7].fromPort", "6441", "9000"},
		{"4.23", cluster{}, "AWSCluster", "", ssh + "description", `"Bootstrap SSH Access"`, `"Bootstrap Konnectivity"`},
		{"4.23", cluster{}, "AWSMachine", "master-0", "spec.uncompressedUserData", "true", ""},
		{"4.23", managedPublic, "AWSCluster", "", "spec.network.subnets[1].cidrBlock", `"10.0.104.0/21"`, `"10.0.32.0/19"`},
		{"4.23", managedPublic, "AWSCluster", "", "spec.network.subnets[3].isPublic", "false", "true"},
		{"4.23", managedPublic, "AWSCluster", "", "spec.network.subnets[3].cidrBlock", `"10.0.128.0/21"`, `"10.0.96.0/20"`},
		{"4.22", cluster{}, "AWSCluster", "", lb + "targetGroupIPType", "", `"ipv4"`},
		{"4.22", internal, "AWSCluster", "", ssh + "cidrBlocks", `["10.0.0.0/16"]`, `["10.0.0.0/16","10.1.0.0/16"]`},
		{"4.22", internal, "AWSCluster", "", ssh + "ipv6CidrBlocks", "", `["fd00::/48"]`},
		{
			"4.22", internal, "AWSCluster", "", "spec.network.nodePortIngressRuleCidrBlocks",
			`["10.0.0.0/16"]`, `["10.0.0.0/16","fd00::/48","10.1.0.0/16"]`,
		},
	} {
		t.Run(test.release+" "+test.field, func(t *testing.T) {
			t.Parallel()
			before, since := around(t, test.cluster, test.release)
			sdktest.WantField(t, run(t, before).Object(t, test.kind, test.file), test.field, test.before)
			sdktest.WantField(t, run(t, since).Object(t, test.kind, test.file), test.field, test.since)
		})
	}
}

func TestPublicOnlyInAManagedVPC(t *testing.T) {
	t.Parallel()
	result := run(t, cluster{
		Release: "4.19", Options: publicOnly, Defaults: "zones: [us-east-1a]", Edge: "zones: [us-east-1-nyc-1a]",
	})
	infra := result.Object(t, "AWSCluster", "")
	for i, want := range []string{"public-us-east-1a", "private-us-east-1-nyc-1a", "public-us-east-1-nyc-1a"} {
		sdktest.WantField(t, infra, "spec.network.subnets["+strconv.Itoa(i)+"].id", `"test-abcde-subnet-`+want+`"`)
	}
	sdktest.WantField(t, infra, "spec.network.subnets[0].cidrBlock", `"10.0.64.0/18"`)
	master, edge := result.Object(t, "AWSMachine", "master-0"), result.Object(t, "MachineSet", "machineset-1")
	sdktest.WantField(t, master, "spec.publicIP", "true")
	sdktest.WantField(t, master, "spec.subnet.filters[0].values", `["test-abcde-subnet-public-us-east-1a"]`)
	sdktest.WantField(t, edge, setSpec+"publicIp", "true")
	sdktest.WantField(t, edge, setSpec+"subnet.filters[0].values", `["test-abcde-subnet-public-us-east-1-nyc-1a"]`)
}

// withRoles names subnets, each given as its ID and then its roles in short.
func withRoles(subnets ...string) cluster {
	long := strings.NewReplacer("node", "ClusterNode", "edge", "EdgeNode", "boot", "BootstrapNode",
		"router", "IngressControllerLB", "ext", "ControlPlaneExternalLB", "int", "ControlPlaneInternalLB")
	var entries []string
	for _, subnet := range subnets {
		id, short, _ := strings.Cut(subnet, " ")
		var roles []string
		for role := range strings.FieldsSeq(long.Replace(short)) {
			roles = append(roles, "{type: "+role+"}")
		}
		entries = append(entries, "{id: "+id+", roles: ["+join(roles...)+"]}")
	}
	return cluster{Release: "4.19", Platform: "vpc: {subnets: [" + join(entries...) + "]}"}
}

func internal(c cluster) cluster {
	c.Top = "publish: Internal"
	return c
}

func TestRoleChecks(t *testing.T) {
	t.Parallel()
	const (
		private, public = "private-a node int", "public-a ext router boot"
		hasPublic       = "warning $platform.vpc.subnets risky-setting"
	)
	tooEarly, spareZone := withRoles(private, public), internal(withRoles(private, "private-b router", "second-a boot"))
	tooEarly.Release = "4.18"
	spareZone.Master = "zones: [us-east-1a, us-east-1b]"
	allPublic := withRoles("public-b boot", "public-a node ext router")
	allPublic.Options = publicOnly
	routers := []string{private, public}
	for i := range 10 {
		routers = append(routers, "s"+strconv.Itoa(i)+" router")
	}
	manyRouters := withRoles(routers...)
	manyRouters.Facts = "subnets: nope" // so that only the config is checked
	bootApart := withRoles(private, "public-a ext router", "public-b boot")
	bootApart.Facts = "zones: [{name: us-east-1a}, {name: us-east-1b, instanceTypes: []}]"
	harness(t).Check(t, map[string]sdktest.Case{
		"all roles":      {withRoles(private, public, "edge edge"), ""},
		"too early":      {tooEarly, "error $platform.vpc.subnets[0].roles not-supported; error $platform.vpc.subnets[1].roles not-supported"},
		"two of a class": {withRoles("private-a node", "second-a int", public), ""},
		"some without":   {withRoles(private, public, "second-a"), "error $platform.vpc.subnets conflict"},
		"unknown":        {withRoles("private-a Node int", public), "error $platform.vpc.subnets[0].roles[0].type invalid-value"},
		"twice":          {withRoles(private+" node", public), "error $platform.vpc.subnets[0].roles[2].type duplicate-value"},
		"both LBs": {withRoles("private-a node", public+" int"),
			"error $platform.vpc.subnets[1].roles conflict; error $platform.vpc.subnets[1] conflict"},
		"edge and more": {
			withRoles(private, "public-a ext router", "edge edge boot"),
			"error $platform.vpc.subnets[2].roles conflict; error $platform.vpc.subnets[2] conflict",
		},
		"missing":         {withRoles(private, "public-a ext router"), "error $platform.vpc.subnets missing-field"},
		"eleven routers":  {manyRouters, "error $platform.vpc.subnets invalid-value; error aws.subnets wrong-type"},
		"twice in a zone": {withRoles(private, public, "second-a node"), "error $platform.vpc.subnets[2] duplicate-value"},
		"private router":  {withRoles(private+" router", "public-a ext boot"), "error $platform.vpc.subnets[0] conflict"},
		"private boot":    {withRoles(private+" boot", "public-a ext router"), "error $platform.vpc.subnets[0] conflict"},
		"regular as edge": {withRoles(private, public, "second-a edge"), "error $platform.vpc.subnets[2] conflict"},
		"zones differ":    {withRoles(private, public, "public-b ext"), "error $platform.vpc.subnets conflict"},
		"spare zone":      {spareZone, "error $platform.vpc.subnets conflict; error $master.zones conflict"},
		"public-only":     {allPublic, unsupported + "; error $platform.vpc.subnets missing-field"},

		"the bootstrap zone lacks the type": {bootApart, "warning $master.type cannot-work"},

		"internal":              {internal(withRoles(private + " router boot")), ""},
		"internal, public boot": {internal(withRoles(private+" router", "public-a boot")), hasPublic},
		"internal, public router": {
			internal(withRoles(private+" boot", "public-a router")),
			hasPublic + "; error $platform.vpc.subnets[1] conflict",
		},
		"internal, external LB": {
			internal(withRoles(private+" router boot", "public-a ext")),
			hasPublic + "; error $platform.vpc.subnets conflict",
		},
	})
}

func TestRolesChooseSubnets(t *testing.T) {
	t.Parallel()
	result := run(t, withRoles(
		"private-b node int", "second-a node", "private-a int", "public-b ext router boot", "public-a ext router", "edge edge"))
	infra := result.Object(t, "AWSCluster", "")
	sdktest.WantField(t, infra, "spec.controlPlaneLoadBalancer.subnets", `["private-b","private-a"]`)
	sdktest.WantField(t, infra, "spec.secondaryControlPlaneLoadBalancer.subnets", `["public-b","public-a"]`)
	sdktest.WantField(t, infra, "spec.network.subnets[0].id", `"private-a"`)
	sdktest.WantField(t, infra, "spec.network.subnets[1].id", `"second-a"`)
	sdktest.WantField(t, result.Object(t, "AWSMachine", "master-0"), "spec.subnet.id", `"second-a"`)
	sdktest.WantField(t, result.Object(t, "AWSMachine", "bootstrap"), "spec.subnet.id", `"public-b"`)
	sdktest.WantField(t, result.Object(t, "MachineSet", "machineset-2"), setSpec+"subnet.id", `"edge"`)

	result = run(t, internal(withRoles("private-a node int router", "public-b boot")))
	sdktest.WantField(t, result.Object(t, "AWSMachine", "bootstrap"), "spec.publicIP", "false")
}

func TestMergedVolumeChecks(t *testing.T) {
	t.Parallel()
	const throughput = "error $worker.rootVolume.throughput "
	volumes := func(inherited, own string) cluster {
		return cluster{Release: "4.22", Defaults: "rootVolume: {" + inherited + "}", Worker: "rootVolume: {" + own + "}"}
	}
	overridden := volumes("type: gp2, iops: 100", "type: gp3")
	overridden.Master = overridden.Worker
	harness(t).Check(t, map[string]sdktest.Case{
		"zero":     {volumes("throughput: 125", "throughput: 0"), throughput + "invalid-value"},
		"too much": {volumes("", "throughput: 2001"), throughput + "invalid-value"},
		"not gp3":  {volumes("type: gp2", "throughput: 125"), throughput + "conflict"},
		"capitals": {
			volumes("", "type: GP3, throughput: 750"),
			"warning $worker.rootVolume.type risky-setting; warning $worker.rootVolume.type refused-by-api-server",
		},
		"unknown type":        {volumes("", "type: gp9, throughput: 125"), "error $worker.rootVolume.type invalid-value"},
		"inherited IOPS":      {volumes("iops: 4000", "throughput: 1000"), ""},
		"invalid IOPS":        {volumes("", "iops: -1, throughput: 1000"), "error $worker.rootVolume.iops invalid-value"},
		"reported once":       {volumes("type: gp2, iops: 100", ""), "error $defaults.rootVolume.iops conflict"},
		"defaults as written": {overridden, "error $defaults.rootVolume.iops conflict"},
	})
}

func onHosts(ids ...string) cluster {
	hosts := "dedicatedHost: [{id: " + strings.Join(ids, "}, {id: ") + "}]"
	return cluster{
		Release: "4.22", Top: gate("AWSDedicatedHosts"),
		Worker: "zones: [us-east-1a, us-east-1c], hostPlacement: {affinity: DedicatedHost, " + hosts + "}",
	}
}

func TestHostChecks(t *testing.T) {
	t.Parallel()
	const (
		hosts   = "$worker.hostPlacement.dedicatedHost"
		anyHost = "hostPlacement: {affinity: AnyAvailable}"
	)
	at422 := func(c cluster) cluster {
		c.Release, c.Top = "4.22", preview
		return c
	}
	placement := func(inside string) cluster { return at422(cluster{Worker: "hostPlacement: {" + inside + "}"}) }
	assumed := onHosts("h-0000000f")
	assumed.Options = assume
	harness(t).Check(t, map[string]sdktest.Case{
		"any":           {at422(cluster{Worker: anyHost}), ""},
		"control plane": {at422(cluster{Master: anyHost}), "error $master.hostPlacement not-supported"},
		"defaults":      {at422(cluster{Defaults: anyHost}), "error $defaults.hostPlacement not-supported"},
		"edge":          {at422(cluster{Edge: join("zones: [us-east-1-nyc-1a]", anyHost)}), "error $edge.hostPlacement not-supported"},
		"empty, for masters": {
			at422(cluster{Master: "hostPlacement: {}"}),
			"error $master.hostPlacement not-supported; error $master.hostPlacement.affinity missing-field",
		},
		"no affinity":         {placement(""), "error $worker.hostPlacement.affinity missing-field"},
		"no host":             {placement("affinity: DedicatedHost"), "error " + hosts + " missing-field"},
		"needless host":       {placement("affinity: AnyAvailable, dedicatedHost: [{id: h}]"), "error " + hosts + " conflict"},
		"no ID":               {onHosts("''"), "error " + hosts + "[0].id missing-field"},
		"no fact":             {assumed, "error " + hosts + "[0] missing-fact"},
		"twice":               {onHosts("h-0000000a", "h-0000000a"), "error " + hosts + "[1] duplicate-value"},
		"two in a zone":       {onHosts("h-0000000a", "h-0000001a"), "error " + hosts + "[1] duplicate-value"},
		"other zone":          {onHosts("h-0000000b"), "error " + hosts + "[0] conflict"},
		"zone without a host": {onHosts("h-0000000a"), "warning " + hosts + " not-as-written"},
		"fact twice": {
			cluster{Facts: "dedicatedHosts: [{id: h, zone: z}, {id: h, zone: z}]"},
			"error aws.dedicatedHosts[1].id duplicate-value",
		},
	})
}

func TestOnlyAZoneWithAHostUsesOne(t *testing.T) {
	t.Parallel()
	result := run(t, onHosts("h-0000000a"))
	with := result.Object(t, "MachineSet", "machineset-0")
	sdktest.WantField(t, with, setSpec+"placement.tenancy", `"host"`)
	sdktest.WantField(t, with, setSpec+"placement.host",
		`{"affinity":"DedicatedHost","dedicatedHost":{"allocationStrategy":"UserProvided","id":"h-0000000a"}}`)
	sdktest.WantField(t, result.Object(t, "MachineSet", "machineset-1"), setSpec+"placement",
		`{"availabilityZone":"us-east-1c","region":"us-east-1"}`)
}

// dualStack takes the IP families of the machine, cluster and service networks, such as "46".
func dualStack(primary, machine, pod, service, platform string) cluster {
	list := func(families, ipv4, ipv6 string) string {
		return "[" + strings.NewReplacer("4", ipv4+",", "6", ipv6+",").Replace(families) + "]"
	}
	return cluster{
		Release:  "4.22",
		Platform: "ipFamily: DualStackIPv" + primary + "Primary, " + platform,
		Top: gate("AWSDualStackInstall") + "\nnetworking:" +
			"\n  machineNetwork: " + list(machine, "{cidr: 10.0.0.0/16}", "{cidr: 'fd00::/56'}") +
			"\n  clusterNetwork: " + list(pod, "{cidr: 10.128.0.0/14, hostPrefix: 23}", "{cidr: 'fd01::/48', hostPrefix: 64}") +
			"\n  serviceNetwork: " + list(service, "172.30.0.0/16", "'fd02::/112'"),
	}
}

func TestDualStackChecks(t *testing.T) {
	t.Parallel()
	const machine, pod, service = "networking.machineNetwork", "networking.clusterNetwork", "networking.serviceNetwork"
	plain := dualStack("4", "4", "46", "46", "")
	noGate, edge, ipv4 := plain, plain, plain
	noGate.Top = strings.Replace(plain.Top, "=true", "=false", 1)
	edge.Edge = "zones: [us-east-1-nyc-1a]"
	ipv4.Platform = ""
	early, typo := dualStack("4", "46", "46", "46", ""), plain
	early.Release = "4.21"
	typo.Platform = "ipFamily: DualStack"
	harness(t).Check(t, map[string]sdktest.Case{
		"managed":              {plain, ""},
		"managed, IPv6 first":  {dualStack("6", "4", "64", "64", ""), ""},
		"existing, IPv6 first": {dualStack("6", "64", "64", "64", named), ""},
		"too early":            {early, "error $platform.ipFamily not-supported; error " + service + " not-supported"},
		"typo":                 {typo, "error $platform.ipFamily invalid-value"},
		"no gate":              {noGate, "error $platform.ipFamily conflict"},
		"no ipFamily":          {ipv4, "error " + service + " not-supported"},
		"one family":           {dualStack("4", "4", "4", "4", ""), "error " + pod + " missing-field; error " + service + " missing-field"},
		"wrong order":          {dualStack("4", "4", "64", "64", ""), "error " + pod + " conflict; error " + service + " conflict"},
		"machine order":        {dualStack("6", "46", "64", "64", named), "error " + machine + " conflict"},
		"existing, no IPv6":    {dualStack("4", "4", "46", "46", named), "error " + machine + " missing-field"},
		"no IPv4": {
			dualStack("6", "6", "64", "64", named),
			"error " + machine + " missing-field; error $platform.vpc.subnets[0].id conflict; error $platform.vpc.subnets[1].id conflict",
		},
		"managed IPv6 network": {dualStack("6", "64", "64", "64", ""), "error networking.machineNetwork[0].cidr not-supported"},
		"Classic":              {dualStack("4", "4", "46", "46", "lbType: Classic"), "error $platform.lbType conflict"},
		"managed edge pool":    {edge, "error compute[1] not-supported"},
		"Local Zone":           {dualStack("4", "46", "46", "46", subnetIDs("private-a", "public-a", "edge")), ""},
		"Wavelength Zone": {
			dualStack("4", "46", "46", "46", subnetIDs("private-a", "public-a", "wavelength")),
			"error $platform.vpc.subnets[2] not-supported",
		},
	})
}

func TestDualStackInAnExistingVPC(t *testing.T) {
	t.Parallel()
	result := run(t, dualStack("4", "46", "46", "46", named))
	infra := result.Object(t, "AWSCluster", "")
	sdktest.WantField(t, infra, "spec.network.vpc.ipv6", "{}")
	sdktest.WantField(t, infra, "spec.network.subnets[0].isIpv6", "")
	sdktest.WantField(t, infra, "spec.controlPlaneLoadBalancer.targetGroupIPType", `"ipv4"`)
	sdktest.WantField(t, result.Object(t, "AWSMachine", "master-0"), "spec.assignPrimaryIPv6", `"disabled"`)
}
