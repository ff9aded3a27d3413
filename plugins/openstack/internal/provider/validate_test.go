package provider_test

import (
	"strings"
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

func TestDeprecatedFields(t *testing.T) {
	t.Parallel()
	const port = "controlPlanePort: {fixedIPs: [{subnet: {id: " + idA + "}}]}"
	serve(t).Check(t, map[string]sdktest.Case{
		"flavor alone":  {cluster{Platform: "computeFlavor: big", Defaults: "type: null"}, "warning $platform.computeFlavor deprecated-field"},
		"flavor agrees": {cluster{Platform: "computeFlavor: big"}, "warning $platform.computeFlavor deprecated-field"},
		"flavor differs": {
			cluster{Platform: "computeFlavor: small"},
			"warning $platform.computeFlavor deprecated-field; error $platform.computeFlavor conflict",
		},
		"floating IP differs": {
			cluster{Platform: "externalNetwork: x, lbFloatingIP: 192.0.2.1, apiFloatingIP: 192.0.2.2"},
			"warning $platform.lbFloatingIP deprecated-field; error $platform.lbFloatingIP conflict",
		},
		"bad floating IP": {
			cluster{Platform: "externalNetwork: x, lbFloatingIP: nope"},
			"warning $platform.lbFloatingIP deprecated-field; error $platform.lbFloatingIP invalid-value",
		},
		"VIP outside":   {cluster{Platform: "apiVIP: 192.0.2.1"}, "warning $platform.apiVIP deprecated-field; error $platform.apiVIP conflict"},
		"subnet agrees": {cluster{Platform: port + ", machinesSubnet: " + idA}, "warning $platform.machinesSubnet deprecated-field"},
		"subnet differs": {
			cluster{Platform: port + ", machinesSubnet: " + idB},
			"warning $platform.machinesSubnet deprecated-field; error $platform.machinesSubnet conflict",
		},
		"subnet by name": {
			cluster{Platform: "machinesSubnet: nodes"},
			"warning $platform.machinesSubnet deprecated-field; error $platform.machinesSubnet invalid-value",
		},
		"volume type twice": {
			cluster{Worker: "rootVolume: {size: 100, type: a, types: [a]}"},
			"warning $worker.rootVolume.type deprecated-field; error $worker.rootVolume.type conflict",
		},
		"retired": {
			cluster{Platform: "region: one, trunkSupport: true, octaviaSupport: 1"},
			"warning $platform.region deprecated-field; warning $platform.trunkSupport deprecated-field; " +
				"warning $platform.octaviaSupport deprecated-field",
		},
	})
}

func TestPlatformChecks(t *testing.T) {
	t.Parallel()
	const twoNetworks = "networking: {machineNetwork: [{cidr: 10.0.0.0/16}, {cidr: 192.0.2.0/24}]}"
	serve(t).Check(t, map[string]sdktest.Case{
		"internal":                       {cluster{Top: "publish: Internal"}, "error publish not-supported"},
		"VIP equals the other's default": {cluster{Platform: "ingressVIPs: [10.0.0.5]"}, "error $platform.apiVIPs conflict"},
		"network just large enough":      {cluster{Top: "networking: {machineNetwork: [{cidr: 192.0.2.8/29}]}"}, ""},
		"network too small": {
			cluster{Top: "networking: {machineNetwork: [{cidr: 255.255.255.252/30}]}"},
			"error $platform.apiVIPs missing-field; error $platform.ingressVIPs missing-field",
		},
		"empty load balancer": {cluster{Platform: "loadBalancer: {}"}, "error $platform.loadBalancer.type missing-field"},
		"user's balancer":     {cluster{Platform: ownBalancer + ", apiVIPs: [192.0.2.1], ingressVIPs: [192.0.2.1]"}, ""},
		"DNS by name":         {cluster{Platform: "externalDNS: [192.0.2.1, dns.example.com]"}, "error $platform.externalDNS[1] invalid-value"},
		"DNS with a port":     {cluster{Platform: "externalDNS: [192.0.2.1], " + oneSubnet}, "error $platform.externalDNS conflict"},
		"floating IP alone":   {cluster{Platform: "ingressFloatingIP: 192.0.2.1"}, "error $platform.ingressFloatingIP conflict"},
		"floating IP of an invalid network": {
			cluster{Platform: "apiFloatingIP: 192.0.2.1, externalNetwork: [a]"},
			"error $platform.externalNetwork wrong-type",
		},
		"one floating IP twice": {
			cluster{Platform: "externalNetwork: x, apiFloatingIP: 192.0.2.1, ingressFloatingIP: 192.0.2.1"},
			"error $platform.ingressFloatingIP conflict",
		},
		"image path":          {cluster{Platform: "clusterOSImage: /rhcos"}, "error $platform.clusterOSImage invalid-value"},
		"image with a tag":    {cluster{Platform: `clusterOSImage: "rhcos:4.17"`}, "error $platform.clusterOSImage invalid-value"},
		"port with no subnet": {cluster{Platform: "controlPlanePort: {}"}, "error $platform.controlPlanePort.fixedIPs missing-field"},
		"three subnets": {
			cluster{Platform: "controlPlanePort: {fixedIPs: [&s {subnet: {name: a}}, *s, *s]}"},
			"error $platform.controlPlanePort.fixedIPs invalid-value",
		},
		"nameless subnet": {
			cluster{Platform: "controlPlanePort: {fixedIPs: [null, {subnet: {name: a}}]}"},
			"error $platform.controlPlanePort.fixedIPs[0].subnet missing-field",
		},
		"IDs": {
			cluster{
				Platform: "controlPlanePort: {network: {id: aaaaaaaa-aaaa-1aaa-8aaa-aaaaaaaaaaaa}, fixedIPs: [{subnet: {id: '{" + idA + "}'}}]}",
			},
			"error $platform.controlPlanePort.network.id invalid-value; error $platform.controlPlanePort.fixedIPs[0].subnet.id invalid-value",
		},
		"a subnet twice": {
			cluster{Platform: "controlPlanePort: {network: {name: net}, fixedIPs: [&s {subnet: {name: a}}, *s]}"},
			"warning $platform.controlPlanePort.fixedIPs[1] duplicate-value",
		},
		"a name server twice":       {cluster{Platform: "externalDNS: [192.0.2.1, 192.0.2.1]"}, "warning $platform.externalDNS[1] cannot-work"},
		"VIP in no subnet":          {cluster{Top: twoNetworks, Platform: "apiVIPs: [192.0.2.5]"}, "warning $platform.apiVIPs cannot-work"},
		"VIP in an existing subnet": {cluster{Top: twoNetworks, Platform: "apiVIPs: [192.0.2.5], " + oneSubnet}, ""},
		"properties of an upload":   {cluster{Platform: "clusterOSImageProperties: {a: b}"}, ""},
		"properties of an existing image": {
			cluster{Platform: "clusterOSImage: rhcos, clusterOSImageProperties: {a: b}"},
			"warning $platform.clusterOSImageProperties no-effect",
		},
		"dual stack on one subnet":    {cluster{Top: dualStack, Platform: oneSubnet}, "warning $platform.controlPlanePort risky-setting"},
		"dual stack on a new network": {cluster{Top: dualStack}, "warning $platform.controlPlanePort cannot-work"},
	})
}

func TestPoolChecks(t *testing.T) {
	t.Parallel()
	const volume = "rootVolume: {size: 100, types: [a]}"
	serve(t).Check(t, map[string]sdktest.Case{
		"no flavor":      {cluster{Master: "type: big", Defaults: "type: null"}, "error $worker.type missing-field"},
		"invalid flavor": {cluster{Defaults: "type: [big]"}, "error $defaults.type wrong-type"},
		"policy":         {cluster{Worker: "serverGroupPolicy: Affinity"}, "error $worker.serverGroupPolicy invalid-value"},
		"IDs": {
			cluster{Defaults: "additionalNetworkIDs: [" + idA + ", x], additionalSecurityGroupIDs: [z]"},
			"error $defaults.additionalNetworkIDs[1] invalid-value; error $defaults.additionalSecurityGroupIDs[0] invalid-value",
		},
		"nothing of a volume is inherited but zones": {
			cluster{Defaults: volume, Worker: "rootVolume: {}"},
			"error $worker.rootVolume.size missing-field; error $worker.rootVolume.types missing-field",
		},
		"tiny volume":  {cluster{Worker: "rootVolume: {size: 24, types: [a]}"}, "error $worker.rootVolume.size invalid-value"},
		"small volume": {cluster{Defaults: "rootVolume: {size: 25, types: [a]}"}, "warning $defaults.rootVolume.size risky-setting"},
		"empty names": {
			cluster{Worker: `zones: [a, ""], rootVolume: {size: 100, types: [""], zones: ["", b]}`},
			"error $worker.zones[1] invalid-value; error $worker.rootVolume.types[0] invalid-value; error $worker.rootVolume.zones[0] invalid-value",
		},
		"zones and a volume without": {cluster{Master: "zones: [a], " + volume}, "error $master.rootVolume.zones missing-field"},
		"the same from two sections": {cluster{Defaults: volume, Worker: "zones: [a]"}, ""},
		"the same for the control plane": {
			cluster{Defaults: volume, Master: "zones: [a]"},
			"warning $defaults.rootVolume.zones refused-by-api-server",
		},
		"the same for one master": {cluster{Defaults: volume, Master: "zones: [a]", MasterPool: "replicas: 1"}, ""},
		"counts, reported once": {
			cluster{Defaults: "zones: [a, b, c], rootVolume: {size: 100, types: [a, b], zones: [a]}"},
			"error $defaults.rootVolume.types conflict",
		},
		"counts in a section that no pool keeps": {
			cluster{
				Defaults: "zones: [a, b, c], rootVolume: {size: 100, types: [a, b], zones: [a]}",
				Master:   "zones: [a]",
				Worker:   "zones: [a]",
			},
			"error $defaults.rootVolume.types conflict",
		},
		"counts after merging": {
			cluster{Defaults: "zones: [a, b], rootVolume: {size: 100, types: [a], zones: [a, b]}", Worker: "zones: [a, b, c]"},
			"error $defaults.rootVolume.zones conflict",
		},
		"counts with an invalid list": {
			cluster{Defaults: "zones: [a, b]", Worker: "zones: a, rootVolume: {size: 100, types: [a, b, c]}"},
			"error $worker.zones wrong-type",
		},
		"volume zones alone": {
			cluster{Defaults: "rootVolume: {size: 100, types: [a], zones: [a, b]}"},
			"warning $defaults.rootVolume.zones cannot-work",
		},
		"five masters": {cluster{MasterPool: "replicas: 5"}, "warning controlPlane.replicas cannot-work"},
		"names that the schemas refuse": {
			cluster{
				Master: `zones: ["a:host", ` + strings.Repeat("z", 64) + `], rootVolume: {size: 100, types: [a], zones: [a b]}`,
				Worker: `zones: ["b:host"]`,
			},
			"warning $master.zones[0] refused-by-api-server; warning $master.zones[1] refused-by-api-server; " +
				"warning $master.rootVolume.zones[0] refused-by-api-server",
		},
		"a huge zone name": {cluster{Worker: "zones: [" + strings.Repeat("a", 4097) + "]"}, "error $worker.zones[0] limit-exceeded"},
		"too many sets": {
			cluster{Worker: "zones: [" + strings.Repeat("a, ", 5001) + "]"},
			"error compute[0] limit-exceeded; warning $worker.zones[1] duplicate-value",
		},
		"long lists multiplied": {
			cluster{Worker: "zones: [" + strings.Repeat("a, ", 1000) + "], additionalNetworkIDs: [" + strings.Repeat(idA+", ", 1000) + "]"},
			"error compute[0] limit-exceeded; warning $worker.zones[1] duplicate-value; warning $worker.additionalNetworkIDs[1] duplicate-value",
		},
		"a zone twice":                 {cluster{Defaults: "zones: [a, b, a]"}, "warning $defaults.zones[2] duplicate-value"},
		"a zone with two volume types": {cluster{Worker: "zones: [a, a], rootVolume: {size: 100, types: [a, b], zones: [a]}"}, ""},
		"a volume type twice": {
			cluster{Worker: "rootVolume: {size: 100, types: [a, a]}"}, "warning $worker.rootVolume.types[1] duplicate-value",
		},
		"a security group twice": {
			cluster{Worker: "additionalSecurityGroupIDs: [" + idA + ", " + strings.ToUpper(idA) + "]"},
			"warning $worker.additionalSecurityGroupIDs[1] duplicate-value",
		},
		"one host in two zones": {
			cluster{Defaults: "serverGroupPolicy: affinity, zones: [a, b]"}, "warning $defaults.serverGroupPolicy cannot-work",
		},
		"one host in each zone": {cluster{Defaults: "serverGroupPolicy: affinity", Master: "zones: [a]", Worker: "zones: [a, b]"}, ""},
	})
}

func TestFactChecks(t *testing.T) {
	t.Parallel()
	facts := func(subnets string) cluster {
		return cluster{Top: dualStack, Platform: twoSubnets, Facts: "subnets: [" + subnets + "]"}
	}
	serve(t).Check(t, map[string]sdktest.Case{
		"only the second subnet": {facts("{name: four, networkID: " + idA + "}"), "error $platform.controlPlanePort missing-fact"},
		"two that agree":         {facts("{name: six, networkID: " + idA + "}, {id: x, name: six, networkID: " + idA + "}"), ""},
		"two that disagree": {
			facts("{name: six, networkID: " + idA + "}, {name: six, networkID: " + idB + "}"),
			"error $platform.controlPlanePort conflict",
		},
		"a name for an ID": {facts("{name: six, networkID: private}"), "warning $platform.controlPlanePort cannot-work"},
		"an invalid fact":  {facts("{name: six}"), "error openstack.subnets[0].networkID missing-field"},
	})
}

func TestDoingWithoutTheFact(t *testing.T) {
	t.Parallel()
	h := serve(t)
	in := h.Input(t, cluster{Top: dualStack, Platform: twoSubnets})

	in.Only = sdktest.ClusterAPI
	h.Want(t, h.Generate(t, in), "")

	in.Only, in.Assume = "", true
	result := h.Generate(t, in)
	h.Want(t, result, "warning $platform.controlPlanePort assumed")
	sdktest.WantField(t, result.Object(t, "MachineSet", ""), setSpec+"networks[0].filter", "{}")
}

func TestNoWarningAboutAnUnwantedFamily(t *testing.T) {
	t.Parallel()
	h := serve(t)
	in := h.Input(t, cluster{MasterPool: "replicas: 2", Defaults: "rootVolume: {size: 100, types: [a]}", Master: `zones: ["a:host"]`})
	h.Want(t, h.Generate(t, in), "warning controlPlane.replicas refused-by-api-server; "+
		"warning $master.zones[0] refused-by-api-server; warning $defaults.rootVolume.zones refused-by-api-server")
	in.Only = sdktest.ClusterAPI
	h.Want(t, h.Generate(t, in), "")

	in = h.Input(t, cluster{MasterPool: "replicas: 1", Master: "rootVolume: {size: 100, types: [a], zones: [a b]}"})
	h.Want(t, h.Generate(t, in), "warning $master.rootVolume.zones[0] refused-by-api-server")
	in.Only = sdktest.MachineAPI
	h.Want(t, h.Generate(t, in), "")
}
