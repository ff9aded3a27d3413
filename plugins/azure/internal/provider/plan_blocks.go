package provider

import (
	"encoding/binary"
	"math/bits"
	"net/netip"
	"slices"

	"github.com/capigen/capigen/plugins/azure/internal/config"
	"github.com/capigen/capigen/sdk"
)

// blocks are the ranges of a new network's subnets. The installer computes them for an
// existing network too, and uses some of them there.
type blocks struct {
	controlPlane netip.Prefix
	// workers has one range for each zonal NAT gateway, or else one.
	workers []netip.Prefix
	// extra are the machine networks after the second. No machine uses them.
	extra []netip.Prefix
	// uncut is all of these, with the workers' as one range. Only rules per range need it.
	uncut []netip.Prefix
}

func (b blocks) valid() bool { return len(b.workers) > 0 }

func (b blocks) all() []netip.Prefix {
	return slices.Concat([]netip.Prefix{b.controlPlane}, b.workers, b.extra)
}

// loadBalancerIP returns the address of a new network's internal load balancer.
func (b blocks) loadBalancerIP() netip.Addr {
	if usual := config.DefaultLoadBalancerIP(); config.InRanges(b.all(), usual) {
		return usual
	}
	return config.FirstUsableIP(b.controlPlane)
}

// machineNetworks returns those that reach the objects.
func (p *plan) machineNetworks() []netip.Prefix {
	var networks []netip.Prefix
	for _, network := range p.Config.Networking.MachineNetwork {
		networks = append(networks, network.CIDR)
	}
	if !p.Profile.AllMachineNetworks {
		return networks[:1]
	}
	return networks
}

// machineNetworkOf returns the path of the machine network that a block is part of.
func (p *plan) machineNetworkOf(block netip.Prefix) sdk.Path {
	return sdk.Field("networking", "machineNetwork").Index(max(slices.IndexFunc(p.machineNetworks(), block.Overlaps), 0)).Child("cidr")
}

// cutBlocks returns invalid blocks after an error.
func (p *plan) cutBlocks(workers int, out *sdk.Diagnostics) blocks {
	const maxNetworks = 200 // each may get security rules 20 priorities apart, from 100 to at most 4096
	networks := p.machineNetworks()
	if slices.ContainsFunc(networks, func(n netip.Prefix) bool { return n.Addr().Is6() }) ||
		!config.ValidateCount(out, sdk.Field("networking", "machineNetwork"), len(networks), maxNetworks) {
		return blocks{}
	}
	if !p.Profile.AllMachineNetworks {
		parts := p.cut(networks[0], 1+workers, out)
		if parts == nil {
			return blocks{}
		}
		return blocks{controlPlane: parts[0], workers: parts[1:]}
	}
	if len(networks) == 1 {
		if networks = p.cut(networks[0], 2, out); networks == nil {
			return blocks{}
		}
	}
	return blocks{controlPlane: networks[0], workers: p.cut(networks[1], workers, out), extra: networks[2:], uncut: networks}
}

// cut splits an IPv4 range into the smallest power of two that is at least n, and keeps
// the first n parts. It returns nil if the range is too small.
func (p *plan) cut(network netip.Prefix, n int, out *sdk.Diagnostics) []netip.Prefix {
	length := network.Bits() + bits.Len(uint(n-1))
	if length > 32 {
		out.Error(p.machineNetworkOf(network), sdk.CodeInvalid, "is too small: %s cannot be split into %d subnets", network, n)
		return nil
	}
	parts, address := make([]netip.Prefix, n), network.Addr().As4()
	for i := range parts {
		parts[i] = netip.PrefixFrom(netip.AddrFrom4(address), length)
		binary.BigEndian.PutUint32(address[:], binary.BigEndian.Uint32(address[:])+1<<(32-length))
	}
	return parts
}
