package provider_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/capigen/capigen/plugins/vsphere/internal/provider"
	"github.com/capigen/capigen/sdk/sdktest"
)

// A check is a cluster and all its diagnostics, with ";" between them. In their paths,
// P is the platform, D the first failure domain, T its topology, W the workers'
// section, and H the second host.
type check struct {
	cluster
	want string
}

func runChecks(t *testing.T, checks map[string]check) {
	t.Helper()
	h := sdktest.New(t, provider.New())
	expand := strings.NewReplacer(
		" P.", " platform.vsphere.",
		" D", " platform.vsphere.failureDomains[0]",
		" T.", " platform.vsphere.failureDomains[0].topology.",
		" W.", " compute[0].platform.vsphere.",
		" H.", " platform.vsphere.hosts[1].",
	)
	for name, c := range checks {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var want []string
			if c.want != "" {
				want = strings.Split(expand.Replace(c.want), "; ")
			}
			h.Generate(t, c.input(t)).WantFindings(t, want...)
		})
	}
}

func TestCommonChecks(t *testing.T) {
	t.Parallel()
	runChecks(t, map[string]check{
		"plain":    {cluster{}, ""},
		"internal": {cluster{top: "publish: Internal"}, "error publish not-supported"},
		"IPv6": {cluster{top: `networking: {machineNetwork: [{cidr: "fd00::/64"}], ` +
			`clusterNetwork: [{cidr: "fd01::/48", hostPrefix: 64}], serviceNetwork: ["fd02::/112"]}`}, ""},
		"a VIP elsewhere":   {cluster{platform: "apiVIPs: [192.0.2.1], ingressVIPs: [10.0.0.2]"}, "warning P.apiVIPs risky-setting"},
		"one VIP":           {cluster{platform: "apiVIPs: [10.0.0.1]"}, "error P.ingressVIPs missing-field"},
		"disk type":         {cluster{platform: "diskType: Thin"}, "error P.diskType invalid-value"},
		"load balancer":     {cluster{platform: "loadBalancer: {}"}, "error P.loadBalancer.type missing-field"},
		"fields of no note": {cluster{platform: "diskType: thin, clusterOSImage: x, nodeNetworking: {internal: {network: net}}"}, ""},
		"two masters":       {cluster{masters: "replicas: 2"}, "warning controlPlane.replicas refused-by-api-server"},
		"countless workers": {cluster{workers: "replicas: 2147483647"}, "warning networking.clusterNetwork risky-setting"},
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
	runChecks(t, map[string]check{
		"none":            {cluster{vCenters: "[]"}, "error P.vcenters missing-field"},
		"not a list":      {cluster{vCenters: "vc"}, "error P.vcenters wrong-type"},
		"no server":       {cluster{vCenters: list("server: ''")}, "error P.vcenters[0].server missing-field"},
		"URL":             {cluster{vCenters: list("server: 'https://vc.example.com'")}, "error P.vcenters[0].server invalid-value"},
		"capitals":        {cluster{vCenters: list("server: VC.example.com")}, "error P.vcenters[0].server invalid-value"},
		"IPv6":            {cluster{vCenters: list("", "server: '2001:db8::1'"), top: techPreview}, "warning P.vcenters[1].server risky-setting"},
		"twice":           {cluster{vCenters: list("", ""), top: techPreview}, "error P.vcenters[1].server duplicate-value"},
		"no datacenters":  {cluster{vCenters: list("datacenters: []")}, "error P.vcenters[0].datacenters missing-field"},
		"port 0":          {cluster{vCenters: list("port: 0")}, ""},
		"other port":      {cluster{vCenters: list("port: 8443")}, "warning P.vcenters[0].port no-effect"},
		"impossible port": {cluster{vCenters: list("port: 65536")}, "error P.vcenters[0].port invalid-value"},
		"gate on":         {cluster{vCenters: two, top: noGates + "\nfeatureGates: [VSphereMultiVCenters=true]"}, ""},
		"gate unknowable": {cluster{vCenters: two, top: "featureSet: TechPreview"}, "error featureSet invalid-value"},
		"four": {
			cluster{vCenters: list("", "server: b", "server: c", "server: d"), top: techPreview}, "warning P.vcenters risky-setting",
		},
	})
}

func TestFlatFieldChecks(t *testing.T) {
	t.Parallel()
	const login = "vCenter: vc.example.com, username: u, password: p, "
	deprecated := func(fields ...string) (want string) {
		for _, field := range fields {
			want += "; warning P." + field + " deprecated-field"
		}
		return want
	}
	loginWarnings := deprecated("vCenter", "username", "password")
	runChecks(t, map[string]check{
		"only a datacenter": {
			cluster{withoutDomainList: true, platform: "datacenter: dc1"},
			"error P.cluster missing-field; error P.defaultDatastore missing-field; error P.network missing-field" + deprecated("datacenter"),
		},
		"no datacenter": {
			cluster{withoutDomainList: true, platform: "cluster: c, defaultDatastore: d, network: net"},
			"error P.datacenter missing-field" + deprecated("cluster", "defaultDatastore", "network"),
		},
		"only a folder": {cluster{withoutDomainList: true, platform: "folder: f"}, "error P.failureDomains missing-field" + deprecated("folder")},
		"only a login": {
			cluster{vCenters: "[]", withoutDomainList: true, platform: login},
			"error P.failureDomains missing-field; error P.datacenter missing-field" + loginWarnings,
		},
		"no server": {
			cluster{vCenters: "[]", platform: "username: u, password: p"}, "error P.vCenter missing-field" + deprecated("username", "password"),
		},
		"fills server and datacenter, nothing else": {
			cluster{vCenters: "[]", platform: login + "datacenter: dc1, network: net",
				domains: []string{domain("a", "server: ''", "datacenter: '', networks: []")}},
			"error T.networks missing-field" + loginWarnings + deprecated("datacenter", "network"),
		},
		"fills nothing beside vcenters": {
			cluster{platform: "vCenter: vc.example.com, datacenter: dc1", domains: []string{domain("a", "server: ''", "datacenter: ''")}},
			"error D.server missing-field; error T.datacenter missing-field" + deprecated("vCenter", "datacenter"),
		},
		"generated name": {
			cluster{
				withoutDomainList: true, workers: "platform: {vsphere: {zones: [generated-failure-domain]}}",
				platform: "datacenter: dc1, cluster: /dc1/host/c, defaultDatastore: /dc1/datastore/d, network: net, resourcePool: pool",
			},
			"error P.resourcePool invalid-value" + deprecated("datacenter", "cluster", "defaultDatastore", "network", "resourcePool"),
		},
	})
}

func TestDomainChecks(t *testing.T) {
	t.Parallel()
	with := func(keys string) cluster { return cluster{domains: []string{domain("a", keys, "")}} }
	region := func(n int) string { return "region: " + strings.Repeat("é", n-len(sdktest.InfraID+"-rhcos--z-a")) }
	runChecks(t, map[string]check{
		"none": {
			cluster{withoutDomainList: true, workers: "platform: {vsphere: {zones: [a]}}"}, "error P.failureDomains missing-field",
		},
		"no name":  {with("name: ''"), "error D.name missing-field"},
		"any name": {with("name: 'Room #1'"), ""},
		"name twice": {
			cluster{domains: []string{domain("a", "", ""), domain("a", "zone: b", "")}}, "error P.failureDomains[1].name duplicate-value",
		},
		"no region or zone": {with("region: '', zone: ~"), "error D.region missing-field; error D.zone missing-field"},
		"later server": {
			cluster{domains: []string{domain("a", "", ""), domain("b", "server: vc", "")}}, "error P.failureDomains[1].server invalid-value",
		},
		"template of 80":      {with(region(80)), ""},
		"template of 81":      {with(region(81)), "error D invalid-value"},
		"template given":      {cluster{domains: []string{domain("a", region(81), "template: t")}}, ""},
		"no network":          {withTopology("networks: []"), "error T.networks missing-field"},
		"empty network":       {withTopology("networks: ['']"), "error T.networks[0] missing-field"},
		"endless value":       {withTopology("template: " + strings.Repeat("x", 1025)), "error T.template invalid-value"},
		"ten tags":            {withTopology("tagIDs: [" + strings.Repeat(tag(1)+",", 10) + "]"), ""},
		"eleven tags":         {withTopology("tagIDs: [" + strings.Repeat(tag(1)+",", 11) + "]"), "error T.tagIDs invalid-value"},
		"tag's name":          {withTopology("tagIDs: [" + tag(1) + ", prod]"), "error T.tagIDs[1] invalid-value"},
		"tag with no scope":   {withTopology("tagIDs: [" + strings.Replace(tag(1), "GLOBAL", "", 1) + "]"), "error T.tagIDs[0] invalid-value"},
		"tag with two scopes": {withTopology("tagIDs: [" + strings.Replace(tag(1), "GLOBAL", "a:b", 1) + "]"), "error T.tagIDs[0] invalid-value"},
		"masters' tags differ": {
			cluster{domains: []string{domain("a", "", ""), domain("b", "", "tagIDs: ["+tag(1)+"]")}},
			"warning P.failureDomains[1].topology.tagIDs risky-setting",
		},
		"masters' tags in another order": {
			cluster{domains: []string{domain("a", "", "tagIDs: ["+tag(1)+","+tag(2)+"]"), domain("b", "", "tagIDs: ["+tag(2)+","+tag(1)+"]")}}, "",
		},
		"no topology": {
			cluster{domains: []string{"{name: a, region: r, zone: z, server: vc.example.com}"}},
			"error T.datacenter missing-field; error T.computeCluster missing-field; " +
				"error T.datastore missing-field; error T.networks missing-field",
		},
	})
}

func TestPathChecks(t *testing.T) {
	t.Parallel()
	checks := map[string]check{}
	for keys, want := range map[string]string{
		"datacenter: '', computeCluster: a": "error T.datacenter missing-field",
		"datacenter: /dc1": "warning T.datacenter risky-setting; " +
			"warning T.datacenter refused-by-api-server",
		"datacenter: /dc1, folder: f": "warning T.datacenter risky-setting; warning T.folder short-name; " +
			"warning T.folder refused-by-api-server",
		"networks: [/dc1/network/n]":                              "",
		"networks: [/dc2/network/n]":                              "warning T.networks[0] risky-setting",
		"folder: /dc1/team/vm/f":                                  "warning T.folder refused-by-api-server",
		"folder: /dc1//vm/f":                                      "warning T.folder refused-by-api-server",
		"folder: /dc1/vm/../../f":                                 "warning T.folder risky-setting",
		"computeCluster: prod/a":                                  "warning T.computeCluster short-name",
		"computeCluster: /dc1/a":                                  "error T.computeCluster invalid-value",
		"computeCluster: /host/a":                                 "error T.computeCluster invalid-value",
		"computeCluster: /dc1/host/":                              "error T.computeCluster invalid-value",
		`computeCluster: "/dc1/host/a\n"`:                         "error T.computeCluster invalid-value",
		"computeCluster: /dc10/host/a":                            "error T.computeCluster conflict",
		"computeCluster: /dc/host/a":                              "warning T.computeCluster risky-setting",
		"datastore: ds":                                           "warning T.datastore short-name",
		"datastore: /dc1/datastore/":                              "error T.datastore invalid-value",
		"datastore: /dc2/datastore/ds":                            "error T.datastore conflict",
		"datastore: /dc10/datastore/ds":                           "warning T.datastore risky-setting",
		"folder: f":                                               "warning T.folder short-name",
		"folder: /dc1/vm/":                                        "",
		"folder: /dc1/vm":                                         "error T.folder invalid-value",
		"folder: /dc2/vm/f":                                       "error T.folder conflict",
		"folder: /dc2/vm/dc1":                                     "warning T.folder refused-by-api-server",
		"resourcePool: /dc1/host/a//Resources":                    "",
		"resourcePool: p":                                         "error T.resourcePool invalid-value",
		"resourcePool: /dc1/host/a":                               "error T.resourcePool invalid-value",
		"resourcePool: /dc2/host/a/Resources":                     "error T.resourcePool conflict",
		"resourcePool: /dc1/host/b/Resources":                     "error T.resourcePool conflict",
		"resourcePool: /dc1/host/a/ResourcesToo":                  "warning T.resourcePool risky-setting",
		"computeCluster: /a, resourcePool: /dc1/host/b/Resources": "error T.computeCluster invalid-value",
	} {
		checks[keys] = check{withTopology(keys), want}
	}
	runChecks(t, checks)
}

func TestPoolChecks(t *testing.T) {
	t.Parallel()
	pools := func(defaults, workers string, names ...string) cluster {
		return cluster{platform: "defaultMachinePlatform: " + defaults, workers: "platform: {vsphere: " + workers + "}",
			domains: domains(append(names, "a")...)}
	}
	const defaults = "P.defaultMachinePlatform."
	long := strings.Repeat("x", 55)
	runChecks(t, map[string]check{
		"negative": {
			pools("{memoryMB: -1}", "{osDisk: {diskSizeGB: -1}}"),
			"error " + defaults + "memoryMB invalid-value; error W.osDisk.diskSizeGB invalid-value",
		},
		"least sizes": {pools("{osDisk: {diskSizeGB: 100}}", "{cpus: 2, coresPerSocket: 1, memoryMB: 8192}"), ""},
		"small workers": {
			pools("~", "{cpus: 1, coresPerSocket: 1, memoryMB: 8, osDisk: {diskSizeGB: 99}}"),
			"warning W.cpus risky-setting; warning W.memoryMB risky-setting; warning W.osDisk.diskSizeGB risky-setting",
		},
		"defaults too small for masters": {
			pools("{cpus: 2, coresPerSocket: 2, memoryMB: 8192}", "~"),
			"warning " + defaults + "cpus risky-setting; warning " + defaults + "memoryMB risky-setting",
		},
		"disk in MiB": {pools("~", "{osDisk: {diskSizeGB: 122880}}"), "warning W.osDisk.diskSizeGB risky-setting"},
		"arm64": {
			cluster{masters: "architecture: arm64", workers: "architecture: arm64"}, "warning controlPlane.architecture risky-setting",
		},
		"two cpus":          {pools("{coresPerSocket: 2}", "{cpus: 2}"), "error W.coresPerSocket conflict"},
		"odd cpus":          {pools("~", "{cpus: 6}"), "error W.cpus conflict"},
		"cpus refused":      {pools("~", "{cpus: many, coresPerSocket: 8}"), "error W.cpus wrong-type"},
		"odd default cpus":  {pools("{cpus: 6}", "~"), "warning " + defaults + "cpus risky-setting"},
		"odd default cores": {pools("{coresPerSocket: 3}", "~"), "warning " + defaults + "coresPerSocket risky-setting"},
		"odd once merged":   {pools("{cpus: 6, coresPerSocket: 3}", "{cpus: 8}"), "warning W.cpus risky-setting"},
		"unknown zones": {
			pools("{zones: [b]}", "{zones: [a, z-a, '']}"),
			"error " + defaults + "zones[0] invalid-value; error W.zones[1] invalid-value; error W.zones[2] invalid-value",
		},
		"zones twice": {
			pools("{zones: [a, a]}", "{zones: [a, a]}"), "error " + defaults + "zones[1] duplicate-value; error W.zones[1] duplicate-value",
		},
		"zones not DNS names": {
			pools("~", "{zones: [B, 1a, "+long+"]}", "B", "1a", long),
			"error W.zones[0] invalid-value; error W.zones[1] invalid-value; error W.zones[2] invalid-value",
		},
		"default zones any name": {pools("{zones: [B]}", "~", "B"), ""},
		"default zones hidden":   {pools("{zones: [a]}", "{}"), "warning W.zones no-effect"},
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
	runChecks(t, map[string]check{
		"fine":             {withHosts(""), ""},
		"empty":            {cluster{platform: "hosts: []"}, "error P.hosts conflict"},
		"default replicas": {edit(withHosts(""), func(c *cluster) { c.workers = "" }), "error P.hosts conflict"},
		"replicas refused": {edit(withHosts(""), func(c *cluster) { c.workers = "replicas: none" }), "error compute[0].replicas wrong-type"},
		"two bootstraps":   {withHosts("role: bootstrap"), "error P.hosts conflict"},
		"null": {
			cluster{platform: hosts(host("bootstrap", 9, ""), "~")}, "error H.role missing-field; error H.networkDevice.ipAddrs missing-field",
		},
		"role":           {withHosts("role: master"), "error H.role invalid-value"},
		"unknown domain": {withHosts("failureDomain: b"), "error H.failureDomain invalid-value"},
		"no address":     {device("ipAddrs: []"), "error H.networkDevice.ipAddrs missing-field"},
		"no prefix":      {device("ipAddrs: [10.0.0.10]"), "error H.networkDevice.ipAddrs[0] invalid-value"},
		"another's":      {device("ipAddrs: [10.0.0.9/16]"), "error H.networkDevice.ipAddrs[0] duplicate-value"},
		"respelt": {
			device("ipAddrs: ['fd00::a/64', 'FD00:0::A/64', 10.0.0.10/24]"), "error H.networkDevice.ipAddrs[1] duplicate-value",
		},
		"too many objects": {device("ipAddrs: [" + strings.Join(crowd, ", ") + "]"), "error P.hosts limit-exceeded"},
		"gateway":          {device("ipAddrs: [10.0.0.10/24], gateway: 'fe80::1%eth0'"), "error H.networkDevice.gateway invalid-value"},
		"name servers": {
			device("ipAddrs: [10.0.0.10/24], nameservers: [10.0.0.1, '', 10.0.0.2, 10.0.0.3]"),
			"error H.networkDevice.nameservers invalid-value; error H.networkDevice.nameservers[1] invalid-value",
		},
		"a VIP": {
			edit(withHosts(""), func(c *cluster) { c.platform += ", apiVIPs: [10.0.0.5], ingressVIPs: [10.0.0.10]" }),
			"warning H.networkDevice.ipAddrs[0] risky-setting",
		},
		"bootstrap elsewhere": {
			cluster{masters: "replicas: 1", workers: "replicas: 0", domains: domains("a", "b"),
				platform: hosts(host("control-plane", 10, ""), host("bootstrap", 9, "failureDomain: b"))},
			"warning H.failureDomain no-effect",
		},
	})
}

func TestAddressChecks(t *testing.T) {
	t.Parallel()
	const gateway, first = "warning H.networkDevice.gateway risky-setting", "warning H.networkDevice.ipAddrs[0] risky-setting"
	checks := map[string]check{}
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
		"ipAddrs: [10.0.0.31/28]":                                    first,
		"ipAddrs: [10.0.0.255/23, 10.0.2.0/31]":                      "",
	} {
		checks[keys] = check{withHosts("networkDevice: {" + keys + "}"), want}
	}
	dualStack := withHosts("networkDevice: {ipAddrs: ['fd09::a/64', 10.0.0.18/24]}")
	dualStack.top = `networking: {machineNetwork: [{cidr: 10.0.0.0/16}, {cidr: "fd00::/64"}], serviceNetwork: [172.30.0.0/16, "fd02::/112"],
  clusterNetwork: [{cidr: 10.128.0.0/14, hostPrefix: 23}, {cidr: "fd01::/48", hostPrefix: 64}]}`
	checks["one family off its network"] = check{dualStack, first}
	runChecks(t, checks)
}

func TestFactChecks(t *testing.T) {
	t.Parallel()
	const key = "server: s, computeCluster: /c, name: net"
	runChecks(t, map[string]check{
		"matches nothing": {cluster{facts: "[{" + key + ", path: /p}]"}, ""},
		"no path":         {cluster{facts: "[{" + key + "}]"}, "error vsphere.networks[0].path missing-field"},
		"relative path":   {cluster{facts: "[{" + key + ", path: p}]"}, "error vsphere.networks[0].path invalid-value"},
		"twice":           {cluster{facts: "[{" + key + ", path: /p}, {" + key + ", path: /q}]"}, "error vsphere.networks[1] duplicate-value"},
	})
}
