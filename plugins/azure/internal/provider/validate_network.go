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

// validateBlockSizes checks the subnets that the controller is to create.
func (p *plan) validateBlockSizes(out *sdk.Diagnostics) {
	created := p.network.spare
	if !p.Platform.HasVirtualNetwork() {
		created = slices.Concat(p.network.subnets, created)
	}
	var ranges []netip.Prefix
	for _, s := range created {
		ranges = append(ranges, s.ranges...)
	}
	for _, r := range config.IPv4Ranges(ranges) {
		if r.Bits() > smallestSubnet {
			out.Warning(p.machineNetworkOf(r), sdk.CodeCannotWork, "gives a /%d subnet, smaller than the /%d that Azure needs",
				r.Bits(), smallestSubnet)
			break
		}
	}
	if slices.ContainsFunc(config.IPv6Ranges(ranges), func(r netip.Prefix) bool { return r.Bits() < config.IPv6SubnetBits }) {
		out.Warning(sdk.Field("networking", "machineNetwork"), sdk.CodeCannotWork,
			"makes a subnet of each IPv6 network, but Azure's IPv6 subnets can only be /%d", config.IPv6SubnetBits).
			Hint("list one IPv6 network, from which the subnets are cut")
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
			first := config.IPv4Ranges(s.ranges)[0]
			out.Warning(p.rangePath(s, first), sdk.CodeCannotWork, "the subnet %s has %d addresses, but needs %d", first, room, needed[s.name])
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
		out.Warning(at.Child("id"), sdk.CodeNotAsWritten, "is that of the network %.64q in %.90q, which is not the one that the config names",
			id.name, id.group).Hint("run `capigen discover` again")
	}
	if !p.Profile.NetworkRanges {
		return
	}
	for _, s := range p.network.subnets {
		if len(s.ranges) > 0 { // else that has been reported
			p.validateExistingSubnet(s, out)
		}
	}
}

func (p *plan) validateExistingSubnet(s *subnet, out *sdk.Diagnostics) {
	at, ipv4 := p.rangePath(s, s.ranges[0]), config.IPv4Ranges(s.ranges)
	if p.DualStack() && len(config.IPv6Ranges(s.ranges)) == 0 {
		out.Error(at, sdk.CodeConflict, "the facts list no IPv6 range for the subnet %.80q, and dual stack needs one", s.name).
			Hint("add one to the subnet, and run `capigen discover` again")
	}
	if len(ipv4) > 0 && !p.Config.Networking.InMachineNetwork(ipv4[0].Addr()) && !p.Invalid(sdk.Field("networking", "machineNetwork")) {
		out.Warning(at, sdk.CodeCannotWork, "the subnet %.80q is %s, which is in no machine network", s.name, ipv4[0]).
			Hint("set networking.machineNetwork to a range that holds every subnet")
	}
}

// rangePath returns the field that a subnet's range comes from.
func (p *plan) rangePath(s *subnet, r netip.Prefix) sdk.Path {
	if i := slices.IndexFunc(p.Subnets, func(named config.NamedSubnet) bool { return named.Name == s.name }); i >= 0 {
		return p.Subnets[i].Path
	}
	return p.machineNetworkOf(r)
}
