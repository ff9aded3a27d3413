package provider_test

import (
	"strings"
	"testing"

	"github.com/capigen/capigen/plugins/openstack/internal/provider"
	"github.com/capigen/capigen/sdk/sdktest"
)

type checkCase struct {
	name string
	in   cluster
	want string // diagnostics, joined by "; "
}

func runChecks(t *testing.T, cases []checkCase) {
	t.Helper()
	h := sdktest.New(t, provider.New())
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			wantDiagnostics(t, h.Generate(t, c.in.input()), split(c.want)...)
		})
	}
}

func TestDeprecatedFields(t *testing.T) {
	t.Parallel()
	const port = "controlPlanePort: {fixedIPs: [{subnet: {id: " + idA + "}}]}"
	runChecks(t, []checkCase{
		{"flavor alone", cluster{platform: "computeFlavor: big", noFlavor: true}, "warning P.computeFlavor deprecated-field"},
		{"flavor agrees", cluster{platform: "computeFlavor: big"}, "warning P.computeFlavor deprecated-field"},
		{
			"flavor differs",
			cluster{platform: "computeFlavor: small"},
			"warning P.computeFlavor deprecated-field; error P.computeFlavor conflict",
		},
		{
			"floating IP differs",
			cluster{platform: "externalNetwork: x, lbFloatingIP: 192.0.2.1, apiFloatingIP: 192.0.2.2"},
			"warning P.lbFloatingIP deprecated-field; error P.lbFloatingIP conflict",
		},
		{
			"bad floating IP",
			cluster{platform: "externalNetwork: x, lbFloatingIP: nope"},
			"warning P.lbFloatingIP deprecated-field; error P.lbFloatingIP invalid-value",
		},
		{"VIP outside", cluster{platform: "apiVIP: 192.0.2.1"}, "warning P.apiVIP deprecated-field; error P.apiVIP conflict"},
		{"subnet agrees", cluster{platform: port + ", machinesSubnet: " + idA}, "warning P.machinesSubnet deprecated-field"},
		{
			"subnet differs",
			cluster{platform: port + ", machinesSubnet: " + idB},
			"warning P.machinesSubnet deprecated-field; error P.machinesSubnet conflict",
		},
		{
			"subnet by name",
			cluster{platform: "machinesSubnet: nodes"},
			"warning P.machinesSubnet deprecated-field; error P.machinesSubnet invalid-value",
		},
		{
			"volume type twice",
			cluster{worker: "rootVolume: {size: 100, type: a, types: [a]}"},
			"warning W.rootVolume.type deprecated-field; error W.rootVolume.type conflict",
		},
		{
			"retired",
			cluster{platform: "region: one, trunkSupport: true, octaviaSupport: 1"},
			"warning P.region deprecated-field; warning P.trunkSupport deprecated-field; warning P.octaviaSupport deprecated-field",
		},
	})
}

func TestPlatformChecks(t *testing.T) {
	t.Parallel()
	const (
		userManaged = "loadBalancer: {type: UserManaged}"
		twoNetworks = "networking: {machineNetwork: [{cidr: 10.0.0.0/16}, {cidr: 192.0.2.0/24}]}"
	)
	runChecks(t, []checkCase{
		{
			"common rules",
			cluster{top: "publish: Internal\ncredentialsMode: Manual"},
			"error publish not-supported; error credentialsMode not-supported",
		},
		{"VIP equals the other's default", cluster{platform: "ingressVIPs: [10.0.0.5]"}, "error P.apiVIPs conflict"},
		{"network just large enough", cluster{top: "networking: {machineNetwork: [{cidr: 192.0.2.8/29}]}"}, ""},
		{
			"network too small",
			cluster{top: "networking: {machineNetwork: [{cidr: 255.255.255.252/30}]}"},
			"error P.apiVIPs missing-field; error P.ingressVIPs missing-field",
		},
		{"empty load balancer", cluster{platform: "loadBalancer: {}"}, "error P.loadBalancer.type missing-field"},
		{"user's balancer", cluster{platform: userManaged + ", apiVIPs: [192.0.2.1], ingressVIPs: [192.0.2.1]"}, ""},
		{
			"user's balancer with defaults",
			cluster{platform: userManaged},
			"warning P.apiVIPs risky-setting; warning P.ingressVIPs risky-setting",
		},
		{"DNS by name", cluster{platform: "externalDNS: [192.0.2.1, dns.example.com]"}, "error P.externalDNS[1] invalid-value"},
		{
			"DNS with a port",
			cluster{platform: "externalDNS: [192.0.2.1], controlPlanePort: {fixedIPs: [{subnet: {name: a}}]}"},
			"error P.externalDNS conflict",
		},
		{"floating IP alone", cluster{platform: "ingressFloatingIP: 192.0.2.1"}, "error P.ingressFloatingIP conflict"},
		{
			"floating IP of an invalid network",
			cluster{platform: "apiFloatingIP: 192.0.2.1, externalNetwork: [a]"},
			"error P.externalNetwork wrong-type",
		},
		{
			"one floating IP twice",
			cluster{platform: "externalNetwork: x, apiFloatingIP: 192.0.2.1, ingressFloatingIP: 192.0.2.1"},
			"error P.ingressFloatingIP conflict",
		},
		{"image path", cluster{platform: "clusterOSImage: /rhcos"}, "error P.clusterOSImage invalid-value"},
		{"image with a tag", cluster{platform: `clusterOSImage: "rhcos:4.17"`}, "error P.clusterOSImage invalid-value"},
		{"port with no subnet", cluster{platform: "controlPlanePort: {}"}, "error P.controlPlanePort.fixedIPs missing-field"},
		{
			"three subnets",
			cluster{platform: "controlPlanePort: {fixedIPs: [&s {subnet: {name: a}}, *s, *s]}"},
			"error P.controlPlanePort.fixedIPs invalid-value",
		},
		{
			"nameless subnet",
			cluster{platform: "controlPlanePort: {fixedIPs: [null, {subnet: {name: a}}]}"},
			"error P.controlPlanePort.fixedIPs[0].subnet missing-field",
		},
		{
			"IDs",
			cluster{
				platform: "controlPlanePort: {network: {id: aaaaaaaa-aaaa-1aaa-8aaa-aaaaaaaaaaaa}, fixedIPs: [{subnet: {id: '{" + idA + "}'}}]}",
			},
			"error P.controlPlanePort.network.id invalid-value; error P.controlPlanePort.fixedIPs[0].subnet.id invalid-value",
		},
		{
			"a subnet twice",
			cluster{platform: "controlPlanePort: {network: {name: net}, fixedIPs: [&s {subnet: {name: a}}, *s]}"},
			"warning P.controlPlanePort.fixedIPs[1] duplicate-value",
		},
		{"a name server twice", cluster{platform: "externalDNS: [192.0.2.1, 192.0.2.1]"}, "warning P.externalDNS[1] duplicate-value"},
		{"VIP in no subnet", cluster{top: twoNetworks, platform: "apiVIPs: [192.0.2.5]"}, "warning P.apiVIPs risky-setting"},
		{
			"VIP in an existing subnet",
			cluster{top: twoNetworks, platform: "apiVIPs: [192.0.2.5], controlPlanePort: {fixedIPs: [{subnet: {name: a}}]}"},
			"",
		},
		{"properties of an upload", cluster{platform: "clusterOSImageProperties: {a: b}"}, ""},
		{
			"properties of an existing image",
			cluster{platform: "clusterOSImage: rhcos, clusterOSImageProperties: {a: b}"},
			"warning P.clusterOSImageProperties no-effect",
		},
		{"dual stack on a new network", cluster{top: dualStack}, "warning P.controlPlanePort risky-setting"},
	})
}

func TestPoolChecks(t *testing.T) {
	t.Parallel()
	const volume = "rootVolume: {size: 100, types: [a]}"
	runChecks(t, []checkCase{
		{"no flavor", cluster{noFlavor: true, master: "type: big"}, "error W.type missing-field"},
		{"invalid flavor", cluster{noFlavor: true, defaults: "type: [big]"}, "error D.type wrong-type"},
		{"policy", cluster{worker: "serverGroupPolicy: Affinity"}, "error W.serverGroupPolicy invalid-value"},
		{
			"IDs",
			cluster{defaults: "additionalNetworkIDs: [" + idA + ", x], additionalSecurityGroupIDs: [z]"},
			"error D.additionalNetworkIDs[1] invalid-value; error D.additionalSecurityGroupIDs[0] invalid-value",
		},
		{
			"nothing of a volume is inherited but zones",
			cluster{defaults: volume, worker: "rootVolume: {}"},
			"error W.rootVolume.size missing-field; error W.rootVolume.types missing-field",
		},
		{"tiny volume", cluster{worker: "rootVolume: {size: 24, types: [a]}"}, "error W.rootVolume.size invalid-value"},
		{"small volume", cluster{defaults: "rootVolume: {size: 25, types: [a]}"}, "warning D.rootVolume.size risky-setting"},
		{
			"empty names",
			cluster{worker: `zones: [a, ""], rootVolume: {size: 100, types: [""], zones: ["", b]}`},
			"error W.zones[1] invalid-value; error W.rootVolume.types[0] invalid-value; error W.rootVolume.zones[0] invalid-value",
		},
		{"zones and a volume without", cluster{master: "zones: [a], " + volume}, "error M.rootVolume.zones missing-field"},
		{"the same from two sections", cluster{defaults: volume, worker: "zones: [a]"}, ""},
		{
			"the same for the control plane",
			cluster{defaults: volume, master: "zones: [a]"},
			"warning D.rootVolume.zones refused-by-api-server",
		},
		{"the same for one master", cluster{defaults: volume, master: "zones: [a]", masters: 1}, ""},
		{
			"counts, reported once",
			cluster{defaults: "zones: [a, b, c], rootVolume: {size: 100, types: [a, b], zones: [a]}"},
			"error D.rootVolume.types conflict",
		},
		{
			"counts in a section that no pool keeps",
			cluster{
				defaults: "zones: [a, b, c], rootVolume: {size: 100, types: [a, b], zones: [a]}",
				master:   "zones: [a]",
				worker:   "zones: [a]",
			},
			"error D.rootVolume.types conflict",
		},
		{
			"counts after merging",
			cluster{defaults: "zones: [a, b], rootVolume: {size: 100, types: [a], zones: [a, b]}", worker: "zones: [a, b, c]"},
			"error D.rootVolume.zones conflict",
		},
		{
			"counts with an invalid list",
			cluster{defaults: "zones: [a, b]", worker: "zones: a, rootVolume: {size: 100, types: [a, b, c]}"},
			"error W.zones wrong-type",
		},
		{
			"volume zones alone",
			cluster{defaults: "rootVolume: {size: 100, types: [a], zones: [a, b]}"},
			"warning D.rootVolume.zones risky-setting",
		},
		{"five masters", cluster{masters: 5}, "warning controlPlane.replicas risky-setting"},
		{
			"names that the schemas refuse",
			cluster{
				master: `zones: ["a:host", ` + strings.Repeat("z", 64) + `], rootVolume: {size: 100, types: [a], zones: [a b]}`,
				worker: `zones: ["b:host"]`,
			},
			"warning M.zones[0] refused-by-api-server; warning M.zones[1] refused-by-api-server; " +
				"warning M.rootVolume.zones[0] refused-by-api-server",
		},
		{"a huge zone name", cluster{worker: "zones: [" + strings.Repeat("a", 4097) + "]"}, "error W.zones[0] limit-exceeded"},
		{
			"too many sets",
			cluster{worker: "zones: [" + strings.Repeat("a, ", 5001) + "]"},
			"error compute[0] limit-exceeded; warning W.zones[1] duplicate-value",
		},
		{
			"long lists multiplied",
			cluster{worker: "zones: [" + strings.Repeat("a, ", 1000) + "], additionalNetworkIDs: [" + strings.Repeat(idA+", ", 1000) + "]"},
			"error compute[0] limit-exceeded; warning W.zones[1] duplicate-value; warning W.additionalNetworkIDs[1] duplicate-value",
		},
		{"a zone twice", cluster{defaults: "zones: [a, b, a]"}, "warning D.zones[2] duplicate-value"},
		{"a zone with two volume types", cluster{worker: "zones: [a, a], rootVolume: {size: 100, types: [a, b], zones: [a]}"}, ""},
		{"a volume type twice", cluster{worker: "rootVolume: {size: 100, types: [a, a]}"}, "warning W.rootVolume.types[1] duplicate-value"},
		{
			"a security group twice",
			cluster{worker: "additionalSecurityGroupIDs: [" + idA + ", " + strings.ToUpper(idA) + "]"},
			"warning W.additionalSecurityGroupIDs[1] duplicate-value",
		},
		{"one host in two zones", cluster{defaults: "serverGroupPolicy: affinity, zones: [a, b]"}, "warning D.serverGroupPolicy risky-setting"},
		{"one host in each zone", cluster{defaults: "serverGroupPolicy: affinity", master: "zones: [a]", worker: "zones: [a, b]"}, ""},
	})
}

func TestFactChecks(t *testing.T) {
	t.Parallel()
	facts := func(subnets string) cluster {
		return cluster{top: dualStack, platform: twoSubnets, facts: "openstack: {subnets: [" + subnets + "]}"}
	}
	runChecks(t, []checkCase{
		{"only the second subnet", facts("{name: four, networkID: " + idA + "}"), "error P.controlPlanePort missing-fact"},
		{"two that agree", facts("{name: six, networkID: " + idA + "}, {id: x, name: six, networkID: " + idA + "}"), ""},
		{
			"two that disagree",
			facts("{name: six, networkID: " + idA + "}, {name: six, networkID: " + idB + "}"),
			"error P.controlPlanePort conflict",
		},
		{"a name for an ID", facts("{name: six, networkID: private}"), "warning P.controlPlanePort risky-setting"},
		{"an invalid fact", facts("{name: six}"), "error openstack.subnets[0].networkID missing-field"},
	})
}

func TestDoingWithoutTheFact(t *testing.T) {
	t.Parallel()
	h := sdktest.New(t, provider.New())
	in := cluster{top: dualStack, platform: twoSubnets}.input()

	in.Only = sdktest.ClusterAPI
	wantDiagnostics(t, h.Generate(t, in))

	in.Only, in.Assume = "", true
	result := h.Generate(t, in)
	wantDiagnostics(t, result, "warning P.controlPlanePort assumed")
	if got := result.Object(t, "MachineSet", "").Field(setSpec + "networks[0].filter"); got != "{}" {
		t.Errorf("got the network filter %s, want an empty one", got)
	}
}

func TestNoWarningAboutAnUnwantedFamily(t *testing.T) {
	t.Parallel()
	h := sdktest.New(t, provider.New())
	in := cluster{masters: 2, defaults: "rootVolume: {size: 100, types: [a]}", master: `zones: ["a:host"]`}.input()
	wantDiagnostics(t, h.Generate(t, in), "warning controlPlane.replicas refused-by-api-server",
		"warning M.zones[0] refused-by-api-server", "warning D.rootVolume.zones refused-by-api-server")
	in.Only = sdktest.ClusterAPI
	wantDiagnostics(t, h.Generate(t, in))

	in = cluster{masters: 1, master: "rootVolume: {size: 100, types: [a], zones: [a b]}"}.input()
	wantDiagnostics(t, h.Generate(t, in), "warning M.rootVolume.zones[0] refused-by-api-server")
	in.Only = sdktest.MachineAPI
	wantDiagnostics(t, h.Generate(t, in))
}
