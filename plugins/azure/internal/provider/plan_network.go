package provider

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"

	"github.com/capigen/capigen/plugins/azure/internal/config"
	"github.com/capigen/capigen/sdk"
)

// A network is the cluster's virtual network. Only the Cluster API objects show its addresses.
type network struct {
	// id is empty for a new network, and for an existing one whose ID is assumed.
	id     string
	ranges []netip.Prefix
	// subnets are those that hold machines, in the AzureCluster's order.
	subnets []*subnet
	// spare are the subnets of the machine networks after the second. No machine uses them.
	spare []*subnet
	// natZones are the zones that offer NAT gateways, if each is to have one.
	natZones []string
	// ipv6 is invalid unless the cluster is dual-stack.
	ipv4, ipv6 blocks
	// loadBalancerIP is invalid if the controller is to pick it.
	loadBalancerIP netip.Addr
}

type subnet struct {
	name, role string
	ranges     []netip.Prefix
	// gateway, gatewayIP and zone describe its NAT gateway. Any of them may be empty.
	gateway, gatewayIP, zone string
}

func (n *network) withRole(role string) []*subnet {
	return slices.DeleteFunc(slices.Clone(n.subnets), func(s *subnet) bool { return s.role != role })
}

// controlPlane returns the masters' subnet, which only an invalid config lacks.
func (n *network) controlPlane() *subnet {
	return cmp.Or(append(n.withRole(config.RoleControlPlane), &subnet{})...)
}

// assign adds the blocks to the ranges of the subnets that hold machines.
func (n *network) assign(b blocks) {
	if !b.valid() {
		return
	}
	controlPlane := n.controlPlane()
	controlPlane.ranges = append(controlPlane.ranges, b.controlPlane)
	for i, subnet := range n.withRole(config.RoleNode) {
		subnet.ranges = append(subnet.ranges, b.workers[i%len(b.workers)])
	}
}

func (n *network) spareSubnets() []*subnet {
	var spare []*subnet
	for i, block := range n.ipv4.extra {
		s := &subnet{name: fmt.Sprintf("subnet_%02d", i), role: config.RoleNode, ranges: []netip.Prefix{block}}
		if i < len(n.ipv6.extra) {
			s.ranges = append(s.ranges, n.ipv6.extra[i])
		}
		spare = append(spare, s)
	}
	return spare
}

func (p *plan) placeNetwork(out *sdk.Diagnostics) {
	n, existing := &p.network, p.Platform.HasVirtualNetwork()
	n.natZones = p.lookUpNATZones(out)
	if existing {
		n.subnets = p.existingSubnets()
	} else {
		n.subnets = p.newSubnets()
	}
	workers := max(min(len(n.natZones), len(n.withRole(config.RoleNode))), 1)
	n.ipv4, n.ipv6 = p.cutIPv4Blocks(workers, out), p.cutIPv6Blocks(workers)
	n.spare = n.spareSubnets()
	if n.ipv4.valid() && (!existing || !p.Profile.NetworkRanges) {
		n.ranges = p.machineNetworks()
		n.assign(n.ipv4)
		n.assign(n.ipv6)
	}
	p.validateBlockSizes(out)
	switch {
	case existing && p.Wanted.ClusterAPI:
		p.lookUpNetwork(out)
	case !existing && p.Profile.LoadBalancerIP:
		n.loadBalancerIP = n.ipv4.loadBalancerIP()
	}
}

func (p *plan) newSubnets() []*subnet {
	controlPlane := &subnet{name: p.InfraID + "-master-subnet", role: config.RoleControlPlane}
	nodes := []*subnet{{name: p.InfraID + "-worker-subnet", role: config.RoleNode}}
	if p.Platform.OutboundType == config.OutboundNATSingleZone {
		nodes[0].gateway = p.InfraID + "-natgw"
	}
	for i, zone := range p.network.natZones {
		if i > 0 {
			nodes = append(nodes, &subnet{name: fmt.Sprintf("%s-%d", nodes[0].name, i+1), role: config.RoleNode})
		}
		nodes[i].gateway = fmt.Sprintf("%s-natgw-%d", p.InfraID, p.Profile.FirstNATGateway+i)
		nodes[i].zone = zone
	}
	if p.Profile.SubnetList {
		return append(nodes, controlPlane)
	}
	return append([]*subnet{controlPlane}, nodes...)
}

func (p *plan) existingSubnets() []*subnet {
	var subnets []*subnet
	for _, named := range p.Subnets[:min(len(p.Subnets), config.MaxItems)] {
		subnets = append(subnets, &subnet{name: named.Name, role: named.Role})
	}
	if p.Profile.SubnetList {
		slices.SortStableFunc(subnets, func(a, b *subnet) int { return cmp.Compare(a.name, b.name) })
	}
	nodes := 0
	for i, subnet := range subnets {
		if subnet.role != config.RoleNode || !p.Platform.UsesNATGateway() {
			continue
		}
		subnet.gateway = fmt.Sprintf("%s-natgw-%d", p.InfraID, i)
		subnet.gatewayIP = fmt.Sprintf("%s-publicip-%d", p.InfraID, i)
		if zones := p.network.natZones; len(zones) > 0 {
			subnet.zone = zones[nodes%len(zones)]
		}
		nodes++
	}
	return subnets
}

// lookUpNATZones returns nothing unless each zone is to have a gateway, or after an error.
func (p *plan) lookUpNATZones(out *sdk.Diagnostics) []string {
	at, fact, zones := p.PlatformPath.Child("outboundType"), p.FactsPath.Child("natGatewayZones"), p.Facts.NATGatewayZones
	if p.Platform.OutboundType != config.OutboundNATMultiZone || p.Platform.OnStack() || p.Invalid(fact) {
		return nil
	}
	switch {
	case zones == nil && p.Assume:
		out.Warning(at, sdk.CodeAssumed, "assuming that the zones 1, 2 and 3 offer NAT gateways")
		return []string{"1", "2", "3"}
	case zones == nil:
		out.MissingFact(at, fact, `azure: {natGatewayZones: ["1", "2", "3"]}`).Hint("--assume takes those three")
	case len(zones) == 0:
		out.Error(at, sdk.CodeConflict, "needs zones, but %s is empty", fact).Hint("use %s", config.OutboundNATSingleZone)
	case slices.ContainsFunc(zones, func(zone string) bool { return !sdk.IsDNSName(zone) }):
		out.Error(fact, sdk.CodeInvalid, `must list zones, such as "1"`)
	case config.ValidateCount(out, fact, len(zones), config.MaxItems):
		return config.SortedSet(zones)
	}
	return nil
}
