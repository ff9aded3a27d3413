package provider_test

import (
	"strings"
	"testing"
)

const (
	bothPods     = "clusterNetwork: [{cidr: 'fd01::/48', hostPrefix: 64}, {cidr: 10.128.0.0/14, hostPrefix: 23}]"
	bothServices = "serviceNetwork: [172.30.0.0/16, 'fd02::/112']"
	dualStack    = "ipFamily: DualStackIPv4Primary"
)

// dual returns a dual-stack cluster with these machine networks.
func dual(networks ...string) cluster {
	machines := "machineNetwork: [{cidr: '" + strings.Join(networks, "'}, {cidr: '") + "'}]"
	return cluster{Platform: dualStack, Top: preview + "\nnetworking: {" + machines + ", " + bothPods + ", " + bothServices + "}"}
}

// edited returns a dual-stack cluster with one network of each family, after an edit of its platform or its networking.
func edited(from, to string) cluster {
	c := dual("10.0.0.0/16", "fd00:10::/56")
	c.Platform, c.Top = strings.Replace(c.Platform, from, to, 1), strings.Replace(c.Top, from, to, 1)
	return c
}

func existingDual(workers string) cluster {
	c := edited(dualStack, dualStack+", "+vnet+", subnets: [{name: masters, role: control-plane}, {name: workers, role: node}]")
	c.Facts = "virtualNetwork: {id: x, internalLoadBalancerIP: 10.0.0.7, addressPrefixes: ['fd00:10::/56', 10.0.0.0/16], " +
		"subnets: {masters: ['fd00:10:0:a::/64', 10.0.0.0/24], workers: [" + workers + "]}}"
	return c
}

func TestDualStackObjects(t *testing.T) {
	t.Parallel()
	gateways := edited(dualStack, dualStack+", "+multiZone)
	gateways.Facts = natZones
	private := dual("fd00:10:0:f0::/60", "192.168.0.0/24")
	private.Top += "\npublish: Internal"
	halves := gives(fields{
		"network vnet.cidrBlocks":       `["10.0.0.0/16","fd00:10::/56"]`,
		"network subnets[0].cidrBlocks": `["10.0.128.0/17","fd00:10:0:2::/64"]`,
		"network subnets[1].cidrBlocks": `["10.0.0.0/17","fd00:10:0:1::/64"]`,
	})
	releaseCases{
		"one network of each": {edited("", ""), history{"4.23": halves}},
		"IPv6 as the primary": {edited("IPv4Primary", "IPv6Primary"), history{"4.23": halves}},
		"IPv6 first, and private": {private, history{"4.23": gives(fields{
			"network vnet.cidrBlocks": `["fd00:10:0:f0::/60","192.168.0.0/24"]`, address: `"192.168.0.4"`,
			rules + "[0].source": `"192.168.0.0/25"`, rules + "[6].name": `"apiserver_in_ipv6_00"`, rules + "[6].priority": "160",
			rules + "[11].name": `"konnectivity_in_ipv6_01"`, rules + "[11].source": `"fd00:10:0:f2::/64"`, rules + "[12]": "",
		})}},
		"a gateway in each zone": {gateways, history{"4.23": gives(fields{
			"network subnets[0].cidrBlocks": `["10.0.128.0/19","fd00:10:0:3::/64"]`,
			"network subnets[2].cidrBlocks": `["10.0.192.0/19","fd00:10:0:5::/64"]`,
		})}},
		"several IPv4 networks": {dual("10.1.0.0/24", "10.2.0.0/24", "fd00:10::/56", "10.3.0.0/24"), history{"4.23": gives(fields{
			"network subnets[0].cidrBlocks": `["10.3.0.0/24"]`, "network subnets[1].cidrBlocks": `["10.2.0.0/24","fd00:10:0:2::/64"]`,
		})}},
		"several of each": {dual("10.1.0.0/24", "10.2.0.0/24", "10.3.0.0/24", "fd00:1::/56", "fd00:2::/48", "fd00:3::/52"), history{
			"4.23": {"warning networking.machineNetwork cannot-work", fields{
				"network subnets[0].cidrBlocks": `["10.3.0.0/24","fd00:3::/52"]`, "network subnets[2].cidrBlocks": `["10.1.0.0/24","fd00:1::/56"]`,
			}},
		}},
		"existing network": {existingDual("10.0.1.0/24, 'fd00:10:0:b::/64'"), history{"4.23": gives(fields{
			"network vnet.cidrBlocks": `["fd00:10::/56","10.0.0.0/16"]`, "network subnets[0].cidrBlocks": `["fd00:10:0:a::/64","10.0.0.0/24"]`,
		})}},
	}.run(t, azure(t))
}

func TestDualStackChecks(t *testing.T) {
	t.Parallel()
	const machines, pods, services = "networking.machineNetwork", "networking.clusterNetwork", "networking.serviceNetwork"
	refused := func(diagnostics ...string) history { return history{"4.23": says(diagnostics...)} }
	ipv6 := func(code string) outcome {
		return says("error "+machines+"[1].cidr "+code, "error "+pods+"[0].cidr "+code, "error "+services+" "+code)
	}
	releaseCases{
		"ipFamily alone": {cluster{Platform: dualStack, Top: preview}, history{
			"4.21": says("error $platform.ipFamily not-supported"),
			"4.22": says("warning $platform.ipFamily not-as-written"),
			"4.23": says("error "+machines+" conflict", "error "+pods+" conflict", "error "+services+" conflict"),
		}},
		"networks alone":    {edited(dualStack, ""), history{"4.22": ipv6("not-supported"), "4.23": ipv6("conflict")}},
		"mistyped ipFamily": {edited("IPv4Primary", ""), refused("error $platform.ipFamily invalid-value")},
		"closed gate":       {edited(preview, ""), refused("error $platform.ipFamily conflict")},
		"on Stack":          {edited(dualStack, dualStack+", "+stack), refused("error $platform.ipFamily not-supported")},
		"no IPv4 machines":  {dual("fd00:10::/56"), refused("error " + machines + " conflict")},
		"no IPv6 pods":      {edited("{cidr: 'fd01::/48', hostPrefix: 64}, ", ""), refused("error " + pods + " conflict")},
		"IPv6 services first": {
			edited(bothServices, "serviceNetwork: ['fd02::/112', 172.30.0.0/16]"), refused("error " + services + " invalid-value")},
		"a /64": {edited("::/56", "::/64"), refused("error " + machines + "[1].cidr invalid-value")},
		"a /58": {edited("::/56", "::/58"), refused("error " + machines + "[1].cidr invalid-value")},
		"more IPv6 than IPv4": {
			dual("10.0.0.0/16", "fd00:1::/56", "fd00:2::/56", "fd00:3::/56"), refused("error " + machines + " conflict")},
		"subnet without IPv6": {existingDual("10.0.1.0/24"), refused("error $platform.subnets[1] conflict")},
	}.run(t, azure(t))
}
