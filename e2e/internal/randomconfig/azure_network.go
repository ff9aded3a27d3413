package randomconfig

import (
	"fmt"
	"maps"
	"slices"
)

// addNetwork picks the machine networks, a new or an existing virtual network, and the way out of it.
func (a *azure) addNetwork(c Cluster) {
	r := a.r
	base := pick(r, "10.0", "10.40", "192.168")
	networks := []Object{{"cidr": fmt.Sprintf("%s.0.0/%d", base, 16+r.IntN(7))}}
	if oneIn(r, 3) {
		for i := range 1 + r.IntN(2) {
			networks = append(networks, Object{"cidr": fmt.Sprintf("10.%d.0.0/20", 50+i)})
		}
	}
	c.Config["networking"] = Object{"machineNetwork": networks}

	existing := oneIn(r, 3)
	outbound := pick(r, a.outboundTypes(c, existing)...)
	if outbound != "" {
		a.platform["outboundType"] = outbound
	}
	if outbound == "NATGatewayMultiZone" {
		a.addNATZones(c)
	}
	if existing {
		a.addExistingNetwork(base, networks, outbound)
	}
}

func (a *azure) outboundTypes(c Cluster, existing bool) []string {
	types := []string{"", "Loadbalancer"}
	if a.stack {
		return types
	}
	if existing {
		types = append(types, "UserDefinedRouting")
	}
	strategy, _ := c.Config["operatorPublishingStrategy"].(Object)
	switch publicRouter := c.Config["publish"] != "Internal" && strategy["ingress"] == nil; {
	case a.release >= 21 && publicRouter:
		return append(types, "NATGatewaySingleZone", "NATGatewayMultiZone", "NATGatewayMultiZone")
	case a.release == 20 && !existing:
		return append(types, "NATGatewaySingleZone")
	case a.release < 20 && !existing && a.preview:
		return append(types, "NatGateway")
	}
	return types
}

// addNATZones gives the workers the zone of the first gateway, and a machine for each subnet.
func (a *azure) addNATZones(c Cluster) {
	a.facts["natGatewayZones"] = []string{"3", "1", "2"}[:2+a.r.IntN(2)]
	worker := c.Config["compute"].([]Object)[0]
	azureSection(worker)["zones"] = pick(a.r, []string{"1"}, []string{"3", "1"}, []string{"2", "3", "1"})
	c.Replicas["worker"] += 4
	worker["replicas"] = c.Replicas["worker"]
}

func (a *azure) addExistingNetwork(base string, networks []Object, outbound string) {
	r := a.r
	maps.Copy(a.platform, Object{"virtualNetwork": "shared", "networkResourceGroupName": "net-rg"})
	nodes := some(r, []string{"workers", "Workers_2", "apps", "web"})
	if outbound == "NATGatewayMultiZone" {
		nodes = append(nodes[:min(len(nodes), 3)], "zonal")
	} else if a.release < 21 || outbound == "NATGatewaySingleZone" {
		nodes = nodes[:1]
	}

	ranges := Object{"masters": []string{base + ".0.0/24"}}
	var subnets []Object
	for i, name := range nodes {
		ranges[name] = []string{fmt.Sprintf("%s.%d.%d/25", base, 1+i/2, i%2*128)}
		subnets = append(subnets, Object{"name": name, "role": "node"})
	}
	switch {
	case a.release < 21:
		a.platform["controlPlaneSubnet"], a.platform["computeSubnet"] = "masters", pick(r, nodes[0], nodes[0], nodes[0], "masters")
	case oneIn(r, 3): // the two forms can be mixed
		a.platform["controlPlaneSubnet"], a.platform["subnets"] = "masters", subnets
	default:
		a.platform["subnets"] = append(subnets, Object{"name": "masters", "role": "control-plane"})
	}

	var prefixes []any
	for _, network := range networks {
		prefixes = append(prefixes, network["cidr"])
	}
	if a.release >= 18 || oneIn(r, 2) {
		a.facts["virtualNetwork"] = Object{
			"id":                     "/subscriptions/" + uuid(r) + "/resourceGroups/net-rg/providers/Microsoft.Network/virtualNetworks/shared",
			"internalLoadBalancerIP": fmt.Sprintf("%s.0.%d", base, 4+r.IntN(200)),
			"addressPrefixes":        prefixes,
			"subnets":                ranges,
		}
	}
}

// addIPv6 gives each list of networks, and an existing network's facts, the second family.
func (a *azure) addIPv6(c Cluster) {
	const ipv6 = "fd00:10::/56"
	networking := c.Config["networking"].(Object)
	machines := networking["machineNetwork"].([]Object)
	networking["machineNetwork"] = slices.Insert(machines, a.r.IntN(len(machines)+1), Object{"cidr": ipv6})
	networking["clusterNetwork"] = []Object{{"cidr": "10.128.0.0/14", "hostPrefix": 23}, {"cidr": "fd01::/48", "hostPrefix": 64}}
	networking["serviceNetwork"] = []string{"172.30.0.0/16", "fd02::/112"}

	existing, found := a.facts["virtualNetwork"].(Object)
	if !found {
		return
	}
	existing["addressPrefixes"] = append(existing["addressPrefixes"].([]any), ipv6)
	subnets := existing["subnets"].(Object)
	for i, name := range slices.Sorted(maps.Keys(subnets)) {
		subnets[name] = append(subnets[name].([]string), fmt.Sprintf("fd00:10:0:%d::/64", i+1))
	}
}
