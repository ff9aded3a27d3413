package provider_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

func TestCommonChecks(t *testing.T) {
	t.Parallel()
	serve(t).Check(t, map[string]sdktest.Case{
		"plain":    {cluster{}, ""},
		"internal": {cluster{Top: "publish: Internal"}, "error publish not-supported"},
		"IPv6": {cluster{
			Top: `networking: {machineNetwork: [{cidr: "fd00::/64"}], ` +
				`clusterNetwork: [{cidr: "fd01::/48", hostPrefix: 64}], serviceNetwork: ["fd02::/112"]}`,
		}, ""},
		"a VIP elsewhere":   {cluster{Platform: "apiVIPs: [192.0.2.1], ingressVIPs: [10.0.0.2]"}, "warning $platform.apiVIPs risky-setting"},
		"one VIP":           {cluster{Platform: "apiVIPs: [10.0.0.1]"}, "error $platform.ingressVIPs missing-field"},
		"disk type":         {cluster{Platform: "diskType: Thin"}, "error $platform.diskType invalid-value"},
		"load balancer":     {cluster{Platform: "loadBalancer: {}"}, "error $platform.loadBalancer.type missing-field"},
		"fields of no note": {cluster{Platform: "diskType: thin, clusterOSImage: x, nodeNetworking: {internal: {network: net}}"}, ""},
		"two masters":       {cluster{MasterPool: "replicas: 2"}, "warning controlPlane.replicas refused-by-api-server"},
		"countless workers": {cluster{WorkerPool: "replicas: 2147483647"}, "warning networking.clusterNetwork cannot-work"},
		"nothing of an unwanted family": {
			cluster{
				Platform: withTopology("folder: /dc1/team/vm/f").Platform, MasterPool: "replicas: 2",
				Options: sdktest.Options{Only: sdktest.ClusterAPI},
			},
			"",
		},
	})
}

func TestVCenterChecks(t *testing.T) {
	t.Parallel()
	list := func(keys ...string) string {
		for i, k := range keys {
			keys[i] = "{<<: {server: vc.example.com, user: u, password: p, datacenters: [dc1]}, " + k + "}"
		}
		return "[" + strings.Join(keys, ", ") + "]"
	}
	two := list("", "server: other")
	serve(t).Check(t, map[string]sdktest.Case{
		"none":       {cluster{Platform: "vcenters: []"}, "error $platform.vcenters missing-field"},
		"not a list": {cluster{Platform: "vcenters: vc"}, "error $platform.vcenters wrong-type"},
		"no server":  {cluster{Platform: "vcenters: " + list("server: ''")}, "error $platform.vcenters[0].server missing-field"},
		"URL": {
			cluster{Platform: "vcenters: " + list("server: 'https://vc.example.com'")}, "error $platform.vcenters[0].server invalid-value",
		},
		"capitals": {cluster{Platform: "vcenters: " + list("server: VC.example.com")}, "error $platform.vcenters[0].server invalid-value"},
		"IPv6": {
			cluster{Top: techPreview, Platform: "vcenters: " + list("", "server: '2001:db8::1'")},
			"warning $platform.vcenters[1].server cannot-work",
		},
		"twice": {
			cluster{Top: techPreview, Platform: "vcenters: " + list("", "")}, "error $platform.vcenters[1].server duplicate-value",
		},
		"no datacenters":  {cluster{Platform: "vcenters: " + list("datacenters: []")}, "error $platform.vcenters[0].datacenters missing-field"},
		"port 0":          {cluster{Platform: "vcenters: " + list("port: 0")}, ""},
		"other port":      {cluster{Platform: "vcenters: " + list("port: 8443")}, "warning $platform.vcenters[0].port not-as-written"},
		"impossible port": {cluster{Platform: "vcenters: " + list("port: 65536")}, "error $platform.vcenters[0].port invalid-value"},
		"gate on":         {cluster{Top: noGates + "\nfeatureGates: [VSphereMultiVCenters=true]", Platform: "vcenters: " + two}, ""},
		"gate unknowable": {cluster{Top: "featureSet: TechPreview", Platform: "vcenters: " + two}, "error featureSet invalid-value"},
		"four": {
			cluster{Top: techPreview, Platform: "vcenters: " + list("", "server: b", "server: c", "server: d")},
			"warning $platform.vcenters refused-by-api-server",
		},
	})
}

func TestFlatFieldChecks(t *testing.T) {
	t.Parallel()
	const login = "vCenter: vc.example.com, username: u, password: p, "
	deprecated := func(fields ...string) (want string) {
		for _, field := range fields {
			want += "; warning $platform." + field + " deprecated-field"
		}
		return want
	}
	loginWarnings := deprecated("vCenter", "username", "password")
	serve(t).Check(t, map[string]sdktest.Case{
		"only a datacenter": {
			cluster{Platform: "failureDomains: [], datacenter: dc1"},
			"error $platform.cluster missing-field; error $platform.defaultDatastore missing-field; " +
				"error $platform.network missing-field" + deprecated("datacenter"),
		},
		"no datacenter": {
			cluster{Platform: "failureDomains: [], cluster: c, defaultDatastore: d, network: net"},
			"error $platform.datacenter missing-field" + deprecated("cluster", "defaultDatastore", "network"),
		},
		"only a folder": {
			cluster{Platform: "failureDomains: [], folder: f"}, "error $platform.failureDomains missing-field" + deprecated("folder"),
		},
		"only a login": {
			cluster{Platform: "vcenters: [], failureDomains: [], " + login},
			"error $platform.failureDomains missing-field; error $platform.datacenter missing-field" + loginWarnings,
		},
		"no server": {
			cluster{Platform: "vcenters: [], username: u, password: p"},
			"error $platform.vCenter missing-field" + deprecated("username", "password"),
		},
		"fills server and datacenter, nothing else": {
			cluster{
				Platform: "vcenters: [], " + domainList(domain("a", "server: ''", "datacenter: '', networks: []")) + ", " + login +
					"datacenter: dc1, network: net",
			},
			"error $topology.networks missing-field" + loginWarnings + deprecated("datacenter") + "; warning $platform.network not-as-written",
		},
		"fills nothing beside vcenters": {
			cluster{Platform: domainList(domain("a", "server: ''", "datacenter: ''")) + ", vCenter: vc.example.com, datacenter: dc1"},
			"error $domain.server missing-field; error $topology.datacenter missing-field" + deprecated("vCenter") +
				"; warning $platform.datacenter not-as-written",
		},
		"ignored, but the same as the list's": {cluster{Platform: "cluster: a, network: net"}, deprecated("cluster", "network")},
		"ignored, and nowhere else": {
			cluster{Platform: "folder: f, vCenter: other"}, "warning $platform.folder not-as-written; warning $platform.vCenter not-as-written",
		},
		"generated name": {
			cluster{
				Platform: "failureDomains: [], datacenter: dc1, cluster: /dc1/host/c, defaultDatastore: /dc1/datastore/d, network: net, " +
					"resourcePool: pool",
				Worker: "zones: [generated-failure-domain]",
			},
			"error $platform.resourcePool invalid-value" + deprecated("datacenter", "cluster", "defaultDatastore", "network", "resourcePool"),
		},
	})
}

func TestDomainChecks(t *testing.T) {
	t.Parallel()
	with := func(keys string) cluster { return cluster{Platform: domainList(domain("a", keys, ""))} }
	region := func(n int) string { return "region: " + strings.Repeat("é", n-len(sdktest.InfraID+"-rhcos--z-a")) }
	serve(t).Check(t, map[string]sdktest.Case{
		"none": {
			cluster{Platform: "failureDomains: []", Worker: "zones: [a]"}, "error $platform.failureDomains missing-field",
		},
		"no name":  {with("name: ''"), "error $domain.name missing-field"},
		"any name": {with("name: 'Room #1'"), ""},
		"name twice": {
			cluster{Platform: domainList(domain("a", "", ""), domain("a", "zone: b", ""))}, "error $platform.failureDomains[1].name duplicate-value",
		},
		"no region or zone": {with("region: '', zone: ~"), "error $domain.region missing-field; error $domain.zone missing-field"},
		"later server": {
			cluster{Platform: domainList(domain("a", "", ""), domain("b", "server: vc", ""))},
			"error $platform.failureDomains[1].server invalid-value",
		},
		"template of 80": {with(region(80)), ""},
		"template of 81": {with(region(81)), "error $domain invalid-value"},
		"template given": {cluster{Platform: domainList(domain("a", region(81), "template: t"))}, ""},
		"no network":     {withTopology("networks: []"), "error $topology.networks missing-field"},
		"empty network":  {withTopology("networks: ['']"), "error $topology.networks[0] missing-field"},
		"endless value":  {withTopology("template: " + strings.Repeat("x", 1025)), "error $topology.template invalid-value"},
		"ten tags":       {withTopology("tagIDs: [" + strings.Repeat(tag(1)+",", 10) + "]"), ""},
		"eleven tags":    {withTopology("tagIDs: [" + strings.Repeat(tag(1)+",", 11) + "]"), "error $topology.tagIDs invalid-value"},
		"tag's name":     {withTopology("tagIDs: [" + tag(1) + ", prod]"), "error $topology.tagIDs[1] invalid-value"},
		"tag with no scope": {
			withTopology("tagIDs: [" + strings.Replace(tag(1), "GLOBAL", "", 1) + "]"), "error $topology.tagIDs[0] invalid-value",
		},
		"tag with two scopes": {
			withTopology("tagIDs: [" + strings.Replace(tag(1), "GLOBAL", "a:b", 1) + "]"), "error $topology.tagIDs[0] invalid-value",
		},
		"masters' tags differ": {
			cluster{Platform: domainList(domain("a", "", ""), domain("b", "", "tagIDs: ["+tag(1)+"]"))},
			"warning $platform.failureDomains[1].topology.tagIDs not-as-written",
		},
		"masters' tags in another order": {
			cluster{Platform: domainList(domain("a", "", "tagIDs: ["+tag(1)+","+tag(2)+"]"), domain("b", "", "tagIDs: ["+tag(2)+","+tag(1)+"]"))},
			"",
		},
		"no topology": {
			cluster{Platform: domainList("{name: a, region: r, zone: z, server: vc.example.com}")},
			"error $topology.datacenter missing-field; error $topology.computeCluster missing-field; " +
				"error $topology.datastore missing-field; error $topology.networks missing-field",
		},
	})
}

func TestPathChecks(t *testing.T) {
	t.Parallel()
	checks := map[string]sdktest.Case{}
	for keys, want := range map[string]string{
		"datacenter: '', computeCluster: a": "error $topology.datacenter missing-field",
		"datacenter: /dc1": "warning $topology.datacenter risky-setting; " +
			"warning $topology.datacenter refused-by-api-server",
		"datacenter: /dc1, folder: f": "warning $topology.datacenter risky-setting; warning $topology.folder short-name; " +
			"warning $topology.folder refused-by-api-server",
		"networks: [/dc1/network/n]":                              "",
		"networks: [/dc2/network/n]":                              "warning $topology.networks[0] risky-setting",
		"folder: /dc1/team/vm/f":                                  "warning $topology.folder refused-by-api-server",
		"folder: /dc1//vm/f":                                      "warning $topology.folder refused-by-api-server",
		"folder: /dc1/vm/../../f":                                 "warning $topology.folder risky-setting",
		"computeCluster: prod/a":                                  "warning $topology.computeCluster short-name",
		"computeCluster: /dc1/a":                                  "error $topology.computeCluster invalid-value",
		"computeCluster: /host/a":                                 "error $topology.computeCluster invalid-value",
		"computeCluster: /dc1/host/":                              "error $topology.computeCluster invalid-value",
		`computeCluster: "/dc1/host/a\n"`:                         "error $topology.computeCluster invalid-value",
		"computeCluster: /dc10/host/a":                            "error $topology.computeCluster conflict",
		"computeCluster: /dc/host/a":                              "warning $topology.computeCluster risky-setting",
		"datastore: ds":                                           "warning $topology.datastore short-name",
		"datastore: /dc1/datastore/":                              "error $topology.datastore invalid-value",
		"datastore: /dc2/datastore/ds":                            "error $topology.datastore conflict",
		"datastore: /dc10/datastore/ds":                           "warning $topology.datastore risky-setting",
		"folder: f":                                               "warning $topology.folder short-name",
		"folder: /dc1/vm/":                                        "",
		"folder: /dc1/vm":                                         "error $topology.folder invalid-value",
		"folder: /dc2/vm/f":                                       "error $topology.folder conflict",
		"folder: /dc2/vm/dc1":                                     "warning $topology.folder refused-by-api-server",
		"resourcePool: /dc1/host/a//Resources":                    "",
		"resourcePool: p":                                         "error $topology.resourcePool invalid-value",
		"resourcePool: /dc1/host/a":                               "error $topology.resourcePool invalid-value",
		"resourcePool: /dc2/host/a/Resources":                     "error $topology.resourcePool conflict",
		"resourcePool: /dc1/host/b/Resources":                     "error $topology.resourcePool conflict",
		"resourcePool: /dc1/host/a/ResourcesToo":                  "warning $topology.resourcePool risky-setting",
		"computeCluster: /a, resourcePool: /dc1/host/b/Resources": "error $topology.computeCluster invalid-value",
	} {
		checks[keys] = sdktest.Case{withTopology(keys), want}
	}
	serve(t).Check(t, checks)
}

func TestPoolChecks(t *testing.T) {
	t.Parallel()
	pools := func(defaults, workers string, names ...string) cluster {
		return cluster{
			Platform:   domains(append(names, "a")...) + ", defaultMachinePlatform: " + defaults,
			WorkerPool: "platform: {vsphere: " + workers + "}",
		}
	}
	const defaults = "$defaults."
	long := strings.Repeat("x", 55)
	serve(t).Check(t, map[string]sdktest.Case{
		"negative": {
			pools("{memoryMB: -1}", "{osDisk: {diskSizeGB: -1}}"),
			"error " + defaults + "memoryMB invalid-value; error $worker.osDisk.diskSizeGB invalid-value",
		},
		"least sizes": {pools("{osDisk: {diskSizeGB: 100}}", "{cpus: 2, coresPerSocket: 1, memoryMB: 8192}"), ""},
		"small workers": {
			pools("~", "{cpus: 1, coresPerSocket: 1, memoryMB: 8, osDisk: {diskSizeGB: 99}}"),
			"warning $worker.cpus risky-setting; warning $worker.memoryMB risky-setting; warning $worker.osDisk.diskSizeGB risky-setting",
		},
		"defaults too small for masters": {
			pools("{cpus: 2, coresPerSocket: 2, memoryMB: 8192}", "~"),
			"warning " + defaults + "cpus risky-setting; warning " + defaults + "memoryMB risky-setting",
		},
		"disk in MiB": {pools("~", "{osDisk: {diskSizeGB: 122880}}"), "warning $worker.osDisk.diskSizeGB cannot-work"},
		"arm64": {
			cluster{MasterPool: "architecture: arm64", WorkerPool: "architecture: arm64"}, "warning controlPlane.architecture cannot-work",
		},
		"two cpus":          {pools("{coresPerSocket: 2}", "{cpus: 2}"), "error $worker.coresPerSocket conflict"},
		"odd cpus":          {pools("~", "{cpus: 6}"), "error $worker.cpus conflict"},
		"cpus refused":      {pools("~", "{cpus: many, coresPerSocket: 8}"), "error $worker.cpus wrong-type"},
		"odd default cpus":  {pools("{cpus: 6}", "~"), "warning " + defaults + "cpus cannot-work"},
		"odd default cores": {pools("{coresPerSocket: 3}", "~"), "warning " + defaults + "coresPerSocket cannot-work"},
		"odd once merged":   {pools("{cpus: 6, coresPerSocket: 3}", "{cpus: 8}"), "warning $worker.cpus cannot-work"},
		"unknown zones": {
			pools("{zones: [b]}", "{zones: [a, z-a, '']}"),
			"error " + defaults + "zones[0] invalid-value; error $worker.zones[1] invalid-value; error $worker.zones[2] invalid-value",
		},
		"zones twice": {
			pools("{zones: [a, a]}", "{zones: [a, a]}"), "error " + defaults + "zones[1] duplicate-value; error $worker.zones[1] duplicate-value",
		},
		"zones not DNS names": {
			pools("~", "{zones: [B, 1a, "+long+"]}", "B", "1a", long),
			"error $worker.zones[0] invalid-value; error $worker.zones[1] invalid-value; error $worker.zones[2] invalid-value",
		},
		"default zones any name":     {pools("{zones: [B]}", "~", "B"), ""},
		"fewer default zones hidden": {pools("{zones: [a]}", "{}", "b"), "warning $worker.zones not-as-written"},
		"default zones hidden":       {pools("{zones: [a]}", "{}"), "warning $worker.zones no-effect"},
	})
}

func TestHostChecks(t *testing.T) {
	t.Parallel()
	device := func(keys string) cluster { return withHosts("networkDevice: {" + keys + "}") }
	edit := func(c cluster, change func(*cluster)) cluster { change(&c); return c }
	var crowd []string
	for i := range 2501 {
		crowd = append(crowd, fmt.Sprintf("10.0.%d.%d/16", 1+i/256, i%256))
	}
	serve(t).Check(t, map[string]sdktest.Case{
		"fine":             {withHosts(""), ""},
		"empty":            {cluster{Platform: "hosts: []"}, "error $platform.hosts conflict"},
		"default replicas": {edit(withHosts(""), func(c *cluster) { c.WorkerPool = "" }), "error $platform.hosts conflict"},
		"replicas refused": {edit(withHosts(""), func(c *cluster) { c.WorkerPool = "replicas: none" }), "error compute[0].replicas wrong-type"},
		"two bootstraps":   {withHosts("role: bootstrap"), "error $platform.hosts conflict"},
		"null": {
			cluster{Platform: hosts(host("bootstrap", 9, ""), "~")},
			"error $host.role missing-field; error $host.networkDevice.ipAddrs missing-field",
		},
		"role":           {withHosts("role: master"), "error $host.role invalid-value"},
		"unknown domain": {withHosts("failureDomain: b"), "error $host.failureDomain invalid-value"},
		"no address":     {device("ipAddrs: []"), "error $host.networkDevice.ipAddrs missing-field"},
		"no prefix":      {device("ipAddrs: [10.0.0.10]"), "error $host.networkDevice.ipAddrs[0] invalid-value"},
		"another's":      {device("ipAddrs: [10.0.0.9/16]"), "error $host.networkDevice.ipAddrs[0] duplicate-value"},
		"respelt": {
			device("ipAddrs: ['fd00::a/64', 'FD00:0::A/64', 10.0.0.10/24]"), "error $host.networkDevice.ipAddrs[1] duplicate-value",
		},
		"too many objects": {device("ipAddrs: [" + strings.Join(crowd, ", ") + "]"), "error $platform.hosts limit-exceeded"},
		"gateway":          {device("ipAddrs: [10.0.0.10/24], gateway: 'fe80::1%eth0'"), "error $host.networkDevice.gateway invalid-value"},
		"name servers": {
			device("ipAddrs: [10.0.0.10/24], nameservers: [10.0.0.1, '', 10.0.0.2, 10.0.0.3]"),
			"error $host.networkDevice.nameservers invalid-value; error $host.networkDevice.nameservers[1] invalid-value",
		},
		"a VIP": {
			edit(withHosts(""), func(c *cluster) { c.Platform += ", apiVIPs: [10.0.0.5], ingressVIPs: [10.0.0.10]" }),
			"warning $host.networkDevice.ipAddrs[0] cannot-work",
		},
		"the address of one's own load balancer": {
			edit(withHosts(""), func(c *cluster) {
				c.Platform += ", apiVIPs: [10.0.0.5], ingressVIPs: [10.0.0.10], loadBalancer: {type: UserManaged}"
			}),
			"warning $host.networkDevice.ipAddrs[0] risky-setting",
		},
		"bootstrap elsewhere": {
			cluster{
				Platform:   domains("a", "b") + ", " + hosts(host("control-plane", 10, ""), host("bootstrap", 9, "failureDomain: b")),
				MasterPool: "replicas: 1",
				WorkerPool: "replicas: 0",
			},
			"warning $host.failureDomain not-as-written",
		},
	})
}

func TestAddressChecks(t *testing.T) {
	t.Parallel()
	const gateway, first = "warning $host.networkDevice.gateway risky-setting", "warning $host.networkDevice.ipAddrs[0] risky-setting"
	checks := map[string]sdktest.Case{}
	for keys, want := range map[string]string{
		"ipAddrs: [10.0.0.18/24], gateway: 10.0.0.1":                 "",
		"ipAddrs: [10.0.0.18/28], gateway: 10.0.0.1":                 gateway,
		"ipAddrs: [10.0.0.18/24], gateway: 10.0.0.18":                gateway,
		"ipAddrs: [10.0.0.18/24], gateway: 'fe80::1'":                gateway,
		"ipAddrs: [10.0.0.18/24, 'fd00::a/64'], gateway: 'fe80::1'":  "",
		"ipAddrs: [10.0.0.18/24, 'fd00::a/64'], gateway: 'fd01::1'":  gateway,
		"ipAddrs: [192.0.2.18/24, 10.0.0.18/24], gateway: 192.0.2.1": "",
		"ipAddrs: [192.0.2.18/24, 192.0.2.19/24]":                    first,
		"ipAddrs: ['fd00::a/64']":                                    first,
		"ipAddrs: [10.0.0.0/24]":                                     first,
		"ipAddrs: [10.0.0.31/28]":                                    "warning $host.networkDevice.ipAddrs[0] cannot-work",
		"ipAddrs: [10.0.0.255/23, 10.0.2.0/31]":                      "",
	} {
		checks[keys] = sdktest.Case{withHosts("networkDevice: {" + keys + "}"), want}
	}
	dualStack := withHosts("networkDevice: {ipAddrs: ['fd09::a/64', 10.0.0.18/24]}")
	dualStack.Top = `networking: {machineNetwork: [{cidr: 10.0.0.0/16}, {cidr: "fd00::/64"}], serviceNetwork: [172.30.0.0/16, "fd02::/112"],
  clusterNetwork: [{cidr: 10.128.0.0/14, hostPrefix: 23}, {cidr: "fd01::/48", hostPrefix: 64}]}`
	checks["one family off its network"] = sdktest.Case{dualStack, first}
	serve(t).Check(t, checks)
}

func TestFactChecks(t *testing.T) {
	t.Parallel()
	const key = "server: s, computeCluster: /c, name: net"
	serve(t).Check(t, map[string]sdktest.Case{
		"matches nothing": {cluster{Facts: "networks: [{" + key + ", path: /p}]"}, ""},
		"no path":         {cluster{Facts: "networks: [{" + key + "}]"}, "error vsphere.networks[0].path missing-field"},
		"relative path":   {cluster{Facts: "networks: [{" + key + ", path: p}]"}, "error vsphere.networks[0].path invalid-value"},
		"twice": {
			cluster{Facts: "networks: [{" + key + ", path: /p}, {" + key + ", path: /q}]"}, "error vsphere.networks[1] duplicate-value",
		},
	})
}
