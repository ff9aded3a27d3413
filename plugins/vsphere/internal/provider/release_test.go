package provider_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/capigen/capigen/plugins/vsphere/internal/provider"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/sdktest"
)

const (
	techPreview = "featureSet: TechPreviewNoUpgrade"
	noGates     = "featureSet: CustomNoUpgrade"
)

// from gives the diagnostics of a cluster from each listed release until the next one
// that is listed. Releases before the first are not tried.
type from map[string]string

// A releaseCheck is a [check] whose result depends on the release.
type releaseCheck struct {
	cluster
	from
}

func runAtEachRelease(t *testing.T, table map[string]releaseCheck) {
	t.Helper()
	checks := map[string]check{}
	for name, c := range table {
		want, started := "", false
		for _, release := range sdk.Releases() {
			c.release = release.String()
			if next, ok := c.from[c.release]; ok {
				want, started = next, true
			}
			if started {
				checks[name+" at "+c.release] = check{c.cluster, want}
			}
		}
	}
	runChecks(t, checks)
}

func under(featureSet string, c cluster) cluster {
	c.top = featureSet
	return c
}

func withDisks(disks string) cluster {
	return cluster{workers: "platform: {vsphere: {dataDisks: [" + disks + "]}}"}
}

func TestGatesByRelease(t *testing.T) {
	t.Parallel()
	twoVCenters := cluster{vCenters: "[&v {server: vc.example.com, user: u, password: p, datacenters: [dc1]}, {<<: *v, server: other}]"}
	twoNetworks, nodeNetworking := withTopology("networks: [a, b]"), cluster{platform: "nodeNetworking: {}"}
	disk := withDisks("{name: d, sizeGiB: 1}")
	group := cluster{domains: []string{hostGroup("a", "", "")}}
	externalDNS := cluster{platform: "dnsRecordsType: External, loadBalancer: {type: UserManaged}"}
	const defaultDisks = "P.defaultMachinePlatform.dataDisks"
	runAtEachRelease(t, map[string]releaseCheck{
		"hosts":              {withStaticIPs(cluster{}), from{"4.17": ""}},
		"hosts, no gates":    {under(noGates, withStaticIPs(cluster{})), from{"4.17": "error P.hosts conflict", "4.19": ""}},
		"vCenters":           {twoVCenters, from{"4.17": "error P.vcenters conflict", "4.18": ""}},
		"vCenters, no gates": {under(noGates, twoVCenters), from{"4.17": "error P.vcenters conflict", "4.19": ""}},
		"networks":           {twoNetworks, from{"4.17": "error T.networks not-supported", "4.18": "error T.networks conflict", "4.20": ""}},
		"networks, preview":  {under(techPreview, twoNetworks), from{"4.17": "error T.networks not-supported", "4.18": ""}},
		"networks, no gates": {under(noGates, twoNetworks), from{"4.18": "error T.networks conflict"}},
		"node networking":    {nodeNetworking, from{"4.17": "", "4.18": "error P.nodeNetworking conflict", "4.20": ""}},
		"disk":               {disk, from{"4.17": "error W.dataDisks not-supported", "4.19": "error W.dataDisks conflict", "4.20": ""}},
		"disk, preview":      {under("featureSet: DevPreviewNoUpgrade", disk), from{"4.19": ""}},
		"disk, no gates":     {under(noGates, disk), from{"4.19": "error W.dataDisks conflict"}},
		"default disk": {
			cluster{platform: "defaultMachinePlatform: {dataDisks: [{name: d, sizeGiB: 1}]}"},
			from{"4.17": "error " + defaultDisks + " not-supported", "4.19": "warning " + defaultDisks + " refused-by-api-server", "4.20": ""},
		},
		"host group": {
			group,
			from{"4.17": "error D.zoneType not-supported; error T.hostGroup not-supported", "4.19": "error D.zoneType conflict", "4.22": ""},
		},
		"host group, preview":  {under(techPreview, group), from{"4.19": ""}},
		"host group, no gates": {under(noGates, group), from{"4.21": "error D.zoneType conflict", "4.22": ""}},
		"stray host group": {
			withTopology("hostGroup: g"),
			from{"4.19": "error T.hostGroup conflict; warning T.hostGroup no-effect", "4.22": "warning T.hostGroup no-effect"},
		},
		"external DNS":          {externalDNS, from{"4.17": "error P.dnsRecordsType not-supported", "4.21": "error P.dnsRecordsType conflict"}},
		"external DNS, preview": {under(techPreview, externalDNS), from{"4.21": ""}},
		"empty later fields":    {cluster{workers: withDisks("").workers, domains: []string{domain("a", "", "hostGroup: ''")}}, from{"4.17": ""}},
	})
}

func TestDomainsByRelease(t *testing.T) {
	t.Parallel()
	with := func(keys string) cluster {
		return under(techPreview, cluster{domains: []string{domain("a", keys, "")}})
	}
	group := func(keys, topology string) cluster {
		return under(techPreview, cluster{domains: []string{hostGroup("a", keys, topology)}})
	}
	networks := func(n int) cluster {
		return under(techPreview, withTopology("networks: ["+strings.Repeat("net, ", n)+"]"))
	}
	nameForTemplateOf := func(n int) string { return "name: " + strings.Repeat("x", n-len(sdktest.InfraID+"-rhcos-")) }
	nameForGroupOf := func(n int) string { return "name: " + strings.Repeat("x", n-len(sdktest.InfraID+"-")) }
	second := func(keys string) cluster {
		return cluster{domains: []string{domain("a", "", ""), domain("b", keys, "")}}
	}
	node := func(keys string) cluster {
		return cluster{top: techPreview, platform: "nodeNetworking: {" + keys + "}"}
	}
	runAtEachRelease(t, map[string]releaseCheck{
		"one master":         {cluster{masters: "replicas: 1"}, from{"4.17": "", "4.18": "error controlPlane.replicas not-supported"}},
		"ten networks":       {networks(10), from{"4.18": ""}},
		"eleven networks":    {networks(11), from{"4.18": "error T.networks invalid-value"}},
		"empty network":      {under(techPreview, withTopology("networks: [a, '']")), from{"4.18": "error T.networks[1] missing-field"}},
		"networks and hosts": {withStaticIPs(networks(2)), from{"4.18": "warning T.networks risky-setting"}},
		"node network":       {node("internal: {network: net, networkSubnetCidr: [10.0.0.1/8, 'fd00::/64']}"), from{"4.17": ""}},
		"unknown node network": {
			node("external: {network: Net}"), from{"4.17": "", "4.18": "error P.nodeNetworking.external.network invalid-value"},
		},
		"node subnet": {
			node("internal: {excludeNetworkSubnetCidr: [10.0.0.1]}"),
			from{"4.17": "", "4.18": "error P.nodeNetworking.internal.excludeNetworkSubnetCidr[0] invalid-value"},
		},
		"long region":       {with("region: " + strings.Repeat("x", 80)), from{"4.17": "error D invalid-value", "4.19": ""}},
		"template of 80":    {with(nameForTemplateOf(80)), from{"4.17": ""}},
		"template of 81":    {with(nameForTemplateOf(81)), from{"4.17": "", "4.19": "error D invalid-value"}},
		"usual types":       {with("regionType: Datacenter, zoneType: ComputeCluster"), from{"4.17": ""}},
		"region type alone": {with("regionType: Datacenter"), from{"4.17": "", "4.19": "error D.zoneType missing-field"}},
		"zone type alone":   {with("zoneType: ComputeCluster"), from{"4.17": "", "4.19": "error D.regionType missing-field"}},
		"unknown region type": {
			with("regionType: HostGroup, zoneType: ComputeCluster"), from{"4.17": "", "4.19": "error D.regionType invalid-value"},
		},
		"unknown zone type": {group("zoneType: Rack", ""), from{"4.19": "error D.zoneType invalid-value"}},
		"two clusters": {
			with("regionType: ComputeCluster, zoneType: ComputeCluster"), from{"4.17": "", "4.19": "error D.zoneType conflict"},
		},
		"group in a datacenter": {group("regionType: Datacenter", ""), from{"4.19": "warning D.regionType risky-setting"}},
		"no host group":         {group("", "hostGroup: ''"), from{"4.19": "error T.hostGroup missing-field"}},
		"group's name":          {group("name: Rack_A", ""), from{"4.19": "error D.name invalid-value"}},
		"VM group of 80":        {group(nameForGroupOf(80), "template: t"), from{"4.19": ""}},
		"VM group of 81":        {group(nameForGroupOf(81), "template: t"), from{"4.19": "warning D.name refused-by-api-server"}},
		"group's longest name":  {group("name: "+strings.Repeat("x", 169), "template: t"), from{"4.22": "warning D.name refused-by-api-server"}},
		"group's name too long": {group("name: "+strings.Repeat("x", 170), "template: t"), from{"4.22": "error D.name invalid-value"}},
		"zone twice": {
			second("zone: z-a"),
			from{"4.17": "warning P.failureDomains[1].zone duplicate-value", "4.20": "error P.failureDomains[1].zone duplicate-value"},
		},
		"zone in two regions": {second("zone: z-a, region: other"), from{"4.17": ""}},
		"template and image": {
			cluster{platform: "clusterOSImage: x", domains: []string{domain("a", "", "template: t")}},
			from{"4.17": "warning T.template conflict", "4.21": "error T.template conflict"},
		},
		"external DNS, own balancer": {
			cluster{top: techPreview, platform: "dnsRecordsType: External"}, from{"4.21": "error P.dnsRecordsType conflict"},
		},
		"unlisted datacenter": {
			cluster{vCenters: "[{server: vc.example.com, user: u, password: p, datacenters: [/dc1]}]"},
			from{"4.17": "warning T.datacenter risky-setting", "4.22": "error T.datacenter conflict"},
		},
	})
}

func TestDataDiskChecks(t *testing.T) {
	t.Parallel()
	many := func(n int) (disks string) {
		for i := range n {
			disks += fmt.Sprintf("{name: d%d, sizeGiB: 1}, ", i)
		}
		return disks
	}
	checks := map[string]check{}
	for name, test := range map[string]struct{ disks, want string }{
		"largest": {"{name: A_" + strings.Repeat("-", 77) + "9, sizeGiB: 16384}", ""},
		"29":      {many(29), ""},
		"30":      {many(30), "error W.dataDisks invalid-value"},
		"empty": {"{}, {}", "error W.dataDisks[0].name missing-field; error W.dataDisks[0].sizeGiB missing-field; " +
			"error W.dataDisks[1].name missing-field; error W.dataDisks[1].sizeGiB missing-field"},
		"long name":       {"{name: " + strings.Repeat("x", 81) + ", sizeGiB: 1}", "error W.dataDisks[0].name invalid-value"},
		"name's end":      {"{name: a_, sizeGiB: 1}", "error W.dataDisks[0].name invalid-value"},
		"name with a dot": {"{name: a.b, sizeGiB: 1}", "error W.dataDisks[0].name invalid-value"},
		"name twice":      {many(1) + many(1), "error W.dataDisks[1].name duplicate-value"},
		"size 0":          {"{name: a, sizeGiB: 0}", "error W.dataDisks[0].sizeGiB invalid-value"},
		"too large":       {"{name: a, sizeGiB: 16385}", "error W.dataDisks[0].sizeGiB invalid-value"},
		"mode":            {"{name: a, sizeGiB: 1, provisioningMode: thin}", "error W.dataDisks[0].provisioningMode invalid-value"},
	} {
		c := withDisks(test.disks)
		c.release = "4.20"
		checks[name] = check{c, test.want}
	}

	const setup = "diskSetup: [{type: user-defined, userDefined: {platformDiskID: d0, mountPath: /var/d}}], "
	const dropped = "warning compute[0].diskSetup[0].userDefined.platformDiskID no-effect"
	checks["set up"] = check{cluster{release: "4.20", top: techPreview, workers: setup + withDisks(many(1)).workers}, ""}
	checks["default set up"] = check{
		cluster{release: "4.20", top: techPreview, workers: setup, platform: "defaultMachinePlatform: {dataDisks: [" + many(1) + "]}"}, dropped,
	}
	checks["wrong default"] = check{
		cluster{release: "4.20", platform: "defaultMachinePlatform: {dataDisks: [{name: '-', sizeGiB: 1}]}"},
		"error P.defaultMachinePlatform.dataDisks[0].name invalid-value",
	}
	runChecks(t, checks)
}

func TestObjectsByRelease(t *testing.T) {
	t.Parallel()
	h := sdktest.New(t, provider.New())
	static := withStaticIPs(cluster{})
	twoNetworks := withStaticIPs(withTopology("networks: [net, other]"))
	twoNetworks.facts = "[{server: vc.example.com, computeCluster: /dc1/host/a, name: other, path: /dc1/network/found}]"
	mixed := cluster{domains: []string{domain("a", "", "hostGroup: g"), hostGroup("b", "", "folder: /dc1/vm/f")}}
	pool := func(i int) string {
		return fmt.Sprintf(`{"group":"installer.openshift.io","name":"default-%d","resource":"IPPool"}`, i)
	}
	const v1beta1, v1beta2 = `"ipam.cluster.x-k8s.io/v1beta1"`, `"ipam.cluster.x-k8s.io/v1beta2"`

	for _, test := range []struct {
		at string
		cluster
		kind, file, field, want string
	}{
		{"4.18", cluster{}, "MachineSet", "", setSpec + "template", `"test-abcde-rhcos-r-z-a"`},
		{"4.19", cluster{}, "MachineSet", "", setSpec + "template", `"test-abcde-rhcos-a"`},

		{"4.20", under(techPreview, static), "IPAddress", "worker-0", "apiVersion", v1beta1},
		{"4.21", static, "IPAddress", "worker-0", "apiVersion", v1beta1},
		{"4.21", under(techPreview, static), "IPAddress", "worker-0", "apiVersion", v1beta2},
		{"4.21", under(techPreview, static), "IPAddressClaim", "worker-0", "apiVersion", v1beta2},
		{"4.22", under(techPreview, static), "IPAddress", "worker-0", "apiVersion", v1beta1},

		{
			"4.20", twoNetworks, "VSphereMachine", "bootstrap", "spec.network.devices",
			`[{"dhcp4":true,"networkName":"/dc1/host/a/net"},{"dhcp4":true,"networkName":"/dc1/network/found"}]`,
		},
		{"4.20", twoNetworks, "Machine", "master-machines-2", machineSpec + "network.devices[0].addressesFromPools",
			"[" + pool(0) + "," + pool(1) + "]"},
		{"4.20", twoNetworks, "Machine", "master-machines-2", machineSpec + "network.devices[1]", `{"networkName":"other"}`},
		{
			"4.20", twoNetworks, "MachineSet", "", setSpec + "network.devices[1]",
			`{"addressesFromPools":[` + pool(1) + `],"nameservers":["10.0.0.3"],"networkName":"other"}`,
		},
		{
			"4.20", twoNetworks, "ControlPlaneMachineSet", "", cpmsMachine + machineSpec + "network.devices",
			`[{"addressesFromPools":[` + pool(0) + "," + pool(1) + `],"nameservers":["10.0.0.2"]}]`,
		},

		{"4.22", mixed, "VSphereMachine", "master-0", "spec.failureDomain", ""},
		{"4.22", mixed, "VSphereMachine", "master-1", "spec.failureDomain", `"b"`},
		{"4.22", mixed, "MachineSet", "machineset-0", setSpec + "workspace.vmGroup", ""},
		{"4.22", mixed, "MachineSet", "machineset-1", setSpec + "workspace.vmGroup", `"test-abcde-b"`},
		{"4.22", mixed, "VSphereDeploymentZone", "", "spec.placementConstraint.folder", `"/dc1/vm/f"`},
	} {
		t.Run(test.at+" "+test.kind+" "+test.field, func(t *testing.T) {
			t.Parallel()
			test.release = test.at
			sdktest.WantField(t, h.Generate(t, test.input(t)).Object(t, test.kind, test.file), test.field, test.want)
		})
	}
}
