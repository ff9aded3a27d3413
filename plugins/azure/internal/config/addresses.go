package config

import (
	"net/netip"
	"slices"
	"strings"

	"github.com/capigen/capigen/sdk"
)

// DualStack reports whether ipFamily gives the cluster IPv6 beside IPv4.
func (c *Cluster) DualStack() bool { return c.Profile.DualStack && c.Platform.asksForDualStack() }

func (p *Platform) asksForDualStack() bool { return strings.HasPrefix(p.IPFamily, "DualStack") }

// MachineNetworks returns the ranges of networking.machineNetwork.
func (c *Cluster) MachineNetworks() []netip.Prefix {
	var ranges []netip.Prefix
	for _, network := range c.Config.Networking.MachineNetwork {
		ranges = append(ranges, network.CIDR)
	}
	return ranges
}

// IPv6MachineNetworks returns those of a dual-stack cluster, or none if they are refused.
func (c *Cluster) IPv6MachineNetworks() []netip.Prefix {
	all := c.MachineNetworks()
	ipv6 := IPv6Ranges(all)
	if !c.DualStack() || slices.ContainsFunc(ipv6, hasBadIPv6Length) || len(ipv6) > countIPv4Subnets(all) {
		return nil
	}
	return ipv6
}

const nibble = 4

func hasBadIPv6Length(network netip.Prefix) bool {
	return network.Bits() >= IPv6SubnetBits || network.Bits()%nibble != 0
}

// countIPv4Subnets returns how many subnets the machine networks give. A single one is cut in two.
func countIPv4Subnets(networks []netip.Prefix) int { return max(len(IPv4Ranges(networks)), 2) }

// IPv4Ranges returns those of the ranges that are IPv4, in their order.
func IPv4Ranges(ranges []netip.Prefix) []netip.Prefix {
	return slices.DeleteFunc(slices.Clone(ranges), func(r netip.Prefix) bool { return !r.Addr().Is4() })
}

// IPv6Ranges returns those of the ranges that are IPv6, in their order.
func IPv6Ranges(ranges []netip.Prefix) []netip.Prefix {
	return slices.DeleteFunc(slices.Clone(ranges), func(r netip.Prefix) bool { return !r.Addr().Is6() })
}

// IPv6SubnetBits is the prefix length of every IPv6 subnet in Azure.
const IPv6SubnetBits = 64

// DefaultLoadBalancerIP returns the address that the Cluster API controller gives an
// internal load balancer that has none.
func DefaultLoadBalancerIP() netip.Addr { return netip.AddrFrom4([4]byte{10, 0, 0, 100}) }

// FirstUsableIP returns a subnet's fifth address: Azure reserves the first four.
func FirstUsableIP(subnet netip.Prefix) netip.Addr { return sdk.AddressAt(subnet, 4) }

// InRanges reports whether any of the ranges holds the address.
func InRanges(ranges []netip.Prefix, address netip.Addr) bool {
	return slices.ContainsFunc(ranges, func(r netip.Prefix) bool { return r.Contains(address) })
}
