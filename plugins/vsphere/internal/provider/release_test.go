package provider_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

const (
	techPreview = "featureSet: TechPreviewNoUpgrade"
	noGates     = "featureSet: CustomNoUpgrade"
)

type since = sdktest.Since

func under(featureSet string, c cluster) cluster {
	c.Top = featureSet
	return c
}

func withDisks(disks string) cluster {
	return cluster{Worker: "dataDisks: [" + disks + "]"}
}

func TestGatesByRelease(t *testing.T) {
	t.Parallel()
	twoVCenters := cluster{
		Platform: "vcenters: [&v {server: vc.example.com, user: u, password: p, datacenters: [dc1]}, {<<: *v, server: other}]",
	}
	twoNetworks, nodeNetworking := withTopology("networks: [a, b]"), cluster{Platform: "nodeNetworking: {}"}
	disk := withDisks("{name: d, sizeGiB: 1}")
	group := cluster{Platform: domainList(hostGroup("a", "", ""))}
	externalDNS := cluster{Platform: "dnsRecordsType: External, loadBalancer: {type: UserManaged}"}
	const defaultDisks = "$defaults.dataDisks"
	serve(t).CheckReleases(t, map[string]sdktest.ReleaseCase{
		"hosts":              {withStaticIPs(cluster{}), since{"4.17": ""}},
		"hosts, no gates":    {under(noGates, withStaticIPs(cluster{})), since{"4.17": "error $platform.hosts conflict", "4.19": ""}},
		"vCenters":           {twoVCenters, since{"4.17": "error $platform.vcenters conflict", "4.18": ""}},
		"vCenters, no gates": {under(noGates, twoVCenters), since{"4.17": "error $platform.vcenters conflict", "4.19": ""}},
		"networks": {
			twoNetworks, since{"4.17": "error $topology.networks not-supported", "4.18": "error $topology.networks conflict", "4.20": ""},
		},
		"networks, preview":  {under(techPreview, twoNetworks), since{"4.17": "error $topology.networks not-supported", "4.18": ""}},
		"networks, no gates": {under(noGates, twoNetworks), since{"4.18": "error $topology.networks conflict"}},
		"node networking":    {nodeNetworking, since{"4.17": "", "4.18": "error $platform.nodeNetworking conflict", "4.20": ""}},
		"disk": {
			disk, since{"4.17": "error $worker.dataDisks not-supported", "4.19": "error $worker.dataDisks conflict", "4.20": ""},
		},
		"disk, preview":  {under("featureSet: DevPreviewNoUpgrade", disk), since{"4.19": ""}},
		"disk, no gates": {under(noGates, disk), since{"4.19": "error $worker.dataDisks conflict"}},
		"default disk": {
			cluster{Platform: "defaultMachinePlatform: {dataDisks: [{name: d, sizeGiB: 1}]}"},
			since{"4.17": "error " + defaultDisks + " not-supported", "4.19": "warning " + defaultDisks + " refused-by-api-server", "4.20": ""},
		},
		"host group": {
			group,
			since{
				"4.17": "error $domain.zoneType not-supported; error $topology.hostGroup not-supported",
				"4.19": "error $domain.zoneType conflict",
				"4.22": "",
			},
		},
		"host group, preview":  {under(techPreview, group), since{"4.19": ""}},
		"host group, no gates": {under(noGates, group), since{"4.21": "error $domain.zoneType conflict", "4.22": ""}},
		"stray host group": {
			withTopology("hostGroup: g"),
			since{
				"4.19": "error $topology.hostGroup conflict; warning $topology.hostGroup not-as-written",
				"4.22": "warning $topology.hostGroup not-as-written",
			},
		},
		"external DNS": {
			externalDNS, since{"4.17": "error $platform.dnsRecordsType not-supported", "4.21": "error $platform.dnsRecordsType conflict"},
		},
		"external DNS, preview": {under(techPreview, externalDNS), since{"4.21": ""}},
		"empty later fields": {
			cluster{Platform: domainList(domain("a", "", "hostGroup: ''")), Worker: withDisks("").Worker}, since{"4.17": ""},
		},
	})
}

func TestDomainsByRelease(t *testing.T) {
	t.Parallel()
	with := func(keys string) cluster {
		return under(techPreview, cluster{Platform: domainList(domain("a", keys, ""))})
	}
	group := func(keys, topology string) cluster {
		return under(techPreview, cluster{Platform: domainList(hostGroup("a", keys, topology))})
	}
	networks := func(n int) cluster {
		return under(techPreview, withTopology("networks: ["+strings.Repeat("net, ", n)+"]"))
	}
	nameForTemplateOf := func(n int) string { return "name: " + strings.Repeat("x", n-len(sdktest.InfraID+"-rhcos-")) }
	nameForGroupOf := func(n int) string { return "name: " + strings.Repeat("x", n-len(sdktest.InfraID+"-")) }
	second := func(keys string) cluster {
		return cluster{Platform: domainList(domain("a", "", ""), domain("b", keys, ""))}
	}
	node := func(keys string) cluster {
		return cluster{Top: techPreview, Platform: "nodeNetworking: {" + keys + "}"}
	}
	serve(t).CheckReleases(t, map[string]sdktest.ReleaseCase{
		"one master":         {cluster{MasterPool: "replicas: 1"}, since{"4.17": "", "4.18": "error controlPlane.replicas not-supported"}},
		"ten networks":       {networks(10), since{"4.18": ""}},
		"eleven networks":    {networks(11), since{"4.18": "error $topology.networks invalid-value"}},
		"empty network":      {under(techPreview, withTopology("networks: [a, '']")), since{"4.18": "error $topology.networks[1] missing-field"}},
		"networks and hosts": {withStaticIPs(networks(2)), since{"4.18": "warning $topology.networks risky-setting"}},
		"node network":       {node("internal: {network: net, networkSubnetCidr: [10.0.0.1/8, 'fd00::/64']}"), since{"4.17": ""}},
		"unknown node network": {
			node("external: {network: Net}"), since{"4.17": "", "4.18": "error $platform.nodeNetworking.external.network invalid-value"},
		},
		"node subnet": {
			node("internal: {excludeNetworkSubnetCidr: [10.0.0.1]}"),
			since{"4.17": "", "4.18": "error $platform.nodeNetworking.internal.excludeNetworkSubnetCidr[0] invalid-value"},
		},
		"long region":       {with("region: " + strings.Repeat("x", 80)), since{"4.17": "error $domain invalid-value", "4.19": ""}},
		"template of 80":    {with(nameForTemplateOf(80)), since{"4.17": ""}},
		"template of 81":    {with(nameForTemplateOf(81)), since{"4.17": "", "4.19": "error $domain invalid-value"}},
		"usual types":       {with("regionType: Datacenter, zoneType: ComputeCluster"), since{"4.17": ""}},
		"region type alone": {with("regionType: Datacenter"), since{"4.17": "", "4.19": "error $domain.zoneType missing-field"}},
		"zone type alone":   {with("zoneType: ComputeCluster"), since{"4.17": "", "4.19": "error $domain.regionType missing-field"}},
		"unknown region type": {
			with("regionType: HostGroup, zoneType: ComputeCluster"), since{"4.17": "", "4.19": "error $domain.regionType invalid-value"},
		},
		"unknown zone type": {group("zoneType: Rack", ""), since{"4.19": "error $domain.zoneType invalid-value"}},
		"two clusters": {
			with("regionType: ComputeCluster, zoneType: ComputeCluster"), since{"4.17": "", "4.19": "error $domain.zoneType conflict"},
		},
		"group in a datacenter": {group("regionType: Datacenter", ""), since{"4.19": "warning $domain.regionType refused-by-api-server"}},
		"no host group":         {group("", "hostGroup: ''"), since{"4.19": "error $topology.hostGroup missing-field"}},
		"group's name":          {group("name: Rack_A", ""), since{"4.19": "error $domain.name invalid-value"}},
		"VM group of 80":        {group(nameForGroupOf(80), "template: t"), since{"4.19": ""}},
		"VM group of 81":        {group(nameForGroupOf(81), "template: t"), since{"4.19": "warning $domain.name refused-by-api-server"}},
		"group's longest name": {
			group("name: "+strings.Repeat("x", 169), "template: t"), since{"4.22": "warning $domain.name refused-by-api-server"},
		},
		"group's name too long": {group("name: "+strings.Repeat("x", 170), "template: t"), since{"4.22": "error $domain.name invalid-value"}},
		"zone twice": {
			second("zone: z-a"),
			since{
				"4.17": "warning $platform.failureDomains[1].zone duplicate-value", "4.20": "error $platform.failureDomains[1].zone duplicate-value",
			},
		},
		"zone in two regions": {second("zone: z-a, region: other"), since{"4.17": ""}},
		"template and image": {
			cluster{Platform: domainList(domain("a", "", "template: t")) + ", clusterOSImage: x"},
			since{"4.17": "warning $topology.template conflict", "4.21": "error $topology.template conflict"},
		},
		"external DNS, own balancer": {
			cluster{Top: techPreview, Platform: "dnsRecordsType: External"}, since{"4.21": "error $platform.dnsRecordsType conflict"},
		},
		"unlisted datacenter": {
			cluster{Platform: "vcenters: [{server: vc.example.com, user: u, password: p, datacenters: [/dc1]}]"},
			since{"4.17": "warning $topology.datacenter risky-setting", "4.22": "error $topology.datacenter conflict"},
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
	const setup = "diskSetup: [{type: user-defined, userDefined: {platformDiskID: d0, mountPath: /var/d}}]"
	serve(t).With(cluster{Release: "4.20"}).WithPath("$disk", "compute[0].platform.vsphere.dataDisks[0]").Check(t, map[string]sdktest.Case{
		"largest": {withDisks("{name: A_" + strings.Repeat("-", 77) + "9, sizeGiB: 16384}"), ""},
		"29":      {withDisks(many(29)), ""},
		"30":      {withDisks(many(30)), "error $worker.dataDisks invalid-value"},
		"empty": {withDisks("{}, {}"), `error $disk.name missing-field; error $disk.sizeGiB missing-field
			error $worker.dataDisks[1].name missing-field; error $worker.dataDisks[1].sizeGiB missing-field`},
		"long name":       {withDisks("{name: " + strings.Repeat("x", 81) + ", sizeGiB: 1}"), "error $disk.name invalid-value"},
		"name's end":      {withDisks("{name: a_, sizeGiB: 1}"), "error $disk.name invalid-value"},
		"name with a dot": {withDisks("{name: a.b, sizeGiB: 1}"), "error $disk.name invalid-value"},
		"name twice":      {withDisks(many(1) + many(1)), "error $worker.dataDisks[1].name duplicate-value"},
		"size 0":          {withDisks("{name: a, sizeGiB: 0}"), "error $disk.sizeGiB invalid-value"},
		"too large":       {withDisks("{name: a, sizeGiB: 16385}"), "error $disk.sizeGiB invalid-value"},
		"mode":            {withDisks("{name: a, sizeGiB: 1, provisioningMode: thin}"), "error $disk.provisioningMode invalid-value"},

		"set up": {cluster{Top: techPreview, WorkerPool: setup, Worker: withDisks(many(1)).Worker}, ""},
		"default set up": {
			cluster{Top: techPreview, WorkerPool: setup, Defaults: "dataDisks: [" + many(1) + "]"},
			"warning compute[0].diskSetup[0].userDefined.platformDiskID not-as-written",
		},
		"wrong default": {cluster{Defaults: "dataDisks: [{name: '-', sizeGiB: 1}]"}, "error $defaults.dataDisks[0].name invalid-value"},
	})
}

func TestObjectsByRelease(t *testing.T) {
	t.Parallel()
	h := serve(t)
	static := withStaticIPs(cluster{})
	twoNetworks := withStaticIPs(withTopology("networks: [net, other]"))
	twoNetworks.Facts = "networks: [{server: vc.example.com, computeCluster: /dc1/host/a, name: other, path: /dc1/network/found}]"
	mixed := cluster{Platform: domainList(domain("a", "", "hostGroup: g"), hostGroup("b", "", "folder: /dc1/vm/f"))}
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
			test.Release = test.at
			sdktest.WantField(t, h.Run(t, test.cluster).Object(t, test.kind, test.file), test.field, test.want)
		})
	}
}

func TestWorkerFilesArePaddedByRelease(t *testing.T) {
	t.Parallel()
	h := serve(t)
	list := []string{host("bootstrap", 9, ""), host("control-plane", 10, ""), host("control-plane", 11, ""), host("control-plane", 12, "")}
	for i := range 10 {
		list = append(list, host("compute", 20+i, ""))
	}
	for release, file := range map[string]string{"4.22": "worker-machines-3.yaml", "4.23": "worker-machines-03.yaml"} {
		result := h.Run(t, cluster{Release: release, Platform: hosts(list...), WorkerPool: "replicas: 10"})
		sdktest.WantField(t, result.Object(t, "Machine", file), "metadata.name", `"test-abcde-worker-3"`)
	}
}
