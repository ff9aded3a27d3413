package provider

import (
	"net/netip"
	"slices"
	"strings"

	"github.com/capigen/capigen/plugins/azure/internal/config"
	"github.com/capigen/capigen/sdk"
)

// smallestSubnet is the longest prefix that Azure allows a subnet.
const smallestSubnet = 29

func (p *plan) validateBlockSizes(out *sdk.Diagnostics) {
	for _, block := range p.network.blocks.all() {
		if block.Bits() > smallestSubnet {
			out.Warning(p.machineNetworkOf(block), sdk.CodeRisky, "gives a /%d subnet, smaller than the /%d that Azure needs",
				block.Bits(), smallestSubnet)
			return
		}
	}
}

// validateSubnetRoom warns of a subnet that has fewer addresses than machines.
func (p *plan) validateSubnetRoom(out *sdk.Diagnostics) {
	if p.Platform.HasVirtualNetwork() && !p.Profile.NetworkRanges { // the ranges are not the real ones
		return
	}
	// The bootstrap machine and the internal load balancer are beside the masters.
	needed := map[string]int64{p.network.controlPlane().name: int64(p.controlPlane.Replicas) + 2}
	for _, pool := range p.compute {
		for _, set := range pool.sets {
			needed[set.subnet] += int64(set.replicas)
		}
	}
	for _, s := range p.network.subnets {
		if room := usableAddresses(s.ranges); 0 < room && room < needed[s.name] {
			out.Warning(p.subnetPath(s), sdk.CodeRisky, "the subnet %s has %d addresses, but needs %d", s.ranges[0], room, needed[s.name])
		}
	}
}

func usableAddresses(ranges []netip.Prefix) (count int64) {
	const reserved = 5 // by Azure, in every range
	for _, r := range ranges {
		if r.Addr().Is4() && r.Bits() <= smallestSubnet {
			count += 1<<(32-r.Bits()) - reserved
		}
	}
	return count
}

// validateNetworkFact warns of a fact that describes another network than the config does.
func (p *plan) validateNetworkFact(at sdk.Path, out *sdk.Diagnostics) {
	id, ok := parseResourceID(p.network.id)
	same := strings.EqualFold(id.name, p.Platform.VirtualNetwork) && strings.EqualFold(id.group, p.Platform.NetworkResourceGroupName)
	if ok && !same {
		out.Warning(at.Child("id"), sdk.CodeRisky, "is that of the network %.64q in %.90q, which is not the one that the config names",
			id.name, id.group).Hint("run `capigen discover` again")
	}
	if !p.Profile.NetworkRanges || p.Invalid(sdk.Field("networking", "machineNetwork")) {
		return
	}
	for _, s := range p.network.subnets {
		i := slices.IndexFunc(s.ranges, func(r netip.Prefix) bool { return r.Addr().Is4() })
		if i >= 0 && !p.Config.Networking.InMachineNetwork(s.ranges[i].Addr()) {
			out.Warning(p.subnetPath(s), sdk.CodeRisky, "the subnet %.80q is %s, which is in no machine network", s.name, s.ranges[i]).
				Hint("set networking.machineNetwork to a range that holds every subnet")
		}
	}
}

// subnetPath returns the field that a subnet comes from.
func (p *plan) subnetPath(s *subnet) sdk.Path {
	if i := slices.IndexFunc(p.Subnets, func(named config.NamedSubnet) bool { return named.Name == s.name }); i >= 0 {
		return p.Subnets[i].Path
	}
	if len(s.ranges) == 0 {
		return sdk.Field("networking", "machineNetwork")
	}
	return p.machineNetworkOf(s.ranges[0])
}
