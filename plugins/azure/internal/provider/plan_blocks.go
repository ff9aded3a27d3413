package provider

import (
	"encoding/binary"
	"net/netip"
	"slices"

	"github.com/capigen/capigen/plugins/azure/internal/config"
	"github.com/capigen/capigen/sdk"
)

// blocks are the ranges of a new network's subnets, in one IP family. The installer computes
// them for an existing network too, and uses some of them there.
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
	if !p.Profile.AllMachineNetworks {
		return p.MachineNetworks()[:1]
	}
	return p.MachineNetworks()
}

// machineNetworkOf returns the path of the machine network that a block is part of.
func (p *plan) machineNetworkOf(block netip.Prefix) sdk.Path {
	return sdk.Field("networking", "machineNetwork").Index(max(slices.IndexFunc(p.machineNetworks(), block.Overlaps), 0)).Child("cidr")
}

// cutIPv4Blocks returns invalid blocks after an error.
func (p *plan) cutIPv4Blocks(workers int, out *sdk.Diagnostics) blocks {
	const maxNetworks = 200 // more than can have security rules of their own
	networks := config.IPv4Ranges(p.machineNetworks())
	if len(networks) == 0 || !config.ValidateCount(out, sdk.Field("networking", "machineNetwork"), len(p.machineNetworks()), maxNetworks) {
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
	parts := make([]netip.Prefix, n)
	for i := range parts {
		parts[i] = sdk.Subnet(network, n, i)
	}
	if !parts[0].IsValid() {
		out.Error(p.machineNetworkOf(network), sdk.CodeInvalid, "is too small: %s cannot be split into %d subnets", network, n)
		return nil
	}
	return parts
}

// cutIPv6Blocks returns invalid blocks unless the cluster is dual-stack.
func (p *plan) cutIPv6Blocks(workers int) blocks {
	networks := p.IPv6MachineNetworks()
	if len(networks) == 0 {
		return blocks{}
	}
	if len(networks) == 1 {
		networks = []netip.Prefix{nthIPv6Subnet(networks[0], 1), nthIPv6Subnet(networks[0], 2)}
	}
	b := blocks{controlPlane: networks[0], workers: networks[1:2], extra: networks[2:], uncut: networks}
	if p.Platform.OutboundType == config.OutboundNATMultiZone {
		b.workers = make([]netip.Prefix, workers)
		for i := range b.workers {
			b.workers[i] = nthIPv6Subnet(networks[1], uint64(i)+1)
		}
	}
	return b
}

// nthIPv6Subnet returns the /64 that starts n of them after the start of the range.
func nthIPv6Subnet(from netip.Prefix, n uint64) netip.Prefix {
	var address [16]byte
	binary.BigEndian.PutUint64(address[:], binary.BigEndian.Uint64(from.Addr().AsSlice())+n)
	return netip.PrefixFrom(netip.AddrFrom16(address), config.IPv6SubnetBits)
}
