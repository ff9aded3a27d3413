package installconfig

import (
	"math"
	"net/netip"
	"slices"

	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/providerv1"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

var dockerBridge = netip.PrefixFrom(netip.AddrFrom4([4]byte{172, 17}), 16)

// A network is one valid CIDR of the networking section.
type network struct {
	netip.Prefix
	role      string // machine, service or cluster
	at        sdk.Path
	isDefault bool
}

func (n network) String() string {
	if n.isDefault {
		return "the default " + n.role + " network " + n.Prefix.String()
	}
	return "the " + n.role + " network " + n.Prefix.String()
}

func (c *Config) checkNetworking() {
	machine, service, cluster := c.networks("machine", "cidr"), c.networks("service"), c.networks("cluster", "cidr")
	all := slices.Concat(machine, service, cluster)
	for i, j := range firstOverlaps(all) {
		n := all[i]
		switch {
		case j < i && n.isDefault:
			c.Checks.Error(n.at, sdk.CodeConflict, "%s overlaps %s", n, all[j]).Hint("set networking.%sNetwork to another range", n.role)
		case j < i:
			c.Checks.Error(n.at, sdk.CodeConflict, "overlaps %s", all[j])
		}
		if n.Overlaps(dockerBridge) {
			c.Checks.Warning(n.at, sdk.CodeRisky, "overlaps %s, Docker's default bridge", dockerBridge)
		}
	}
	for _, n := range service {
		if shortest := n.Addr().BitLen() - 20; n.Bits() < shortest {
			c.Checks.Error(n.at, sdk.CodeInvalid, "is too large: a service network is /%d or smaller", shortest)
		}
	}
	c.checkStack(machine, service, cluster)
	c.checkHostPrefixes()
	c.checkRoomForNodes()
	c.checkNetworkType()
	c.checkOVNSubnets(all)
	c.checkJoinSubnet(all)
}

// firstOverlaps returns, for each network, the index of the first one that it overlaps,
// which may be its own. Two networks overlap only if one contains the other, so in
// sorted order each needs comparing only with the chain of those that contain it.
func firstOverlaps(networks []network) []int {
	first := make([]int, len(networks))
	for i := range first {
		first[i] = i
	}
	order := slices.Clone(first)
	slices.SortStableFunc(order, func(i, j int) int { return networks[i].Compare(networks[j].Prefix) })

	var chain []int
	for _, i := range order {
		chain = slices.DeleteFunc(chain, func(outer int) bool { return !networks[outer].Overlaps(networks[i].Prefix) })
		for _, outer := range chain {
			first[i] = min(first[i], outer)
			first[outer] = min(first[outer], i)
		}
		if len(chain) == 0 || networks[chain[len(chain)-1]].Prefix != networks[i].Prefix {
			chain = append(chain, i)
		}
	}
	return first
}

// networks returns the valid CIDRs of one list, and drops the others.
func (c *Config) networks(role string, keys ...string) (valid []network) {
	listPath := sdk.Field("networking", role+"Network")
	for i, item := range c.Tree.Get("networking", role+"Network").Items() {
		value, at := item.Get(keys...), listPath.Index(i).Child(keys...)
		prefix, err := netip.ParsePrefix(value.Str())
		switch {
		case err != nil, value.Origin == nil && c.isInvalid(listPath): // reported already
			continue
		case c.checkCIDR(at, prefix):
			valid = append(valid, network{prefix, role, at, value.Origin == nil})
			continue
		}
		*value = tree.Node{Kind: tree.String, Key: value.Key, Origin: value.Origin}
		c.Invalid = append(c.Invalid, at.String())
	}
	return valid
}

// checkCIDR reports whether the prefix can be a network, and an error if not.
func (c *Config) checkCIDR(at sdk.Path, prefix netip.Prefix) bool {
	switch {
	case prefix.Addr().IsUnspecified():
		c.Checks.Error(at, sdk.CodeInvalid, "a network's address cannot be all zeros")
	case prefix != prefix.Masked():
		c.Checks.Error(at, sdk.CodeInvalid, "has bits set beyond its prefix").Hint("did you mean %s?", prefix.Masked())
	default:
		return true
	}
	return false
}

func (c *Config) checkStack(machine, service, cluster []network) {
	// A list from which an entry was dropped says nothing about families.
	isWhole := func(key string, list []network) bool { return len(list) == len(c.Tree.Get("networking", key).Items()) }
	servicePath := sdk.Field("networking", "serviceNetwork")
	if !isWhole("serviceNetwork", service) {
		return
	}
	is4 := func(n network) bool { return n.Addr().Is4() }
	is6 := func(n network) bool { return n.Addr().Is6() }
	hasBoth := func(list []network) bool { return slices.ContainsFunc(list, is4) && slices.ContainsFunc(list, is6) }

	if !hasBoth(service) {
		if is4(service[0]) && len(service) > 1 {
			c.Checks.Error(servicePath, sdk.CodeInvalid, "an IPv4 cluster has exactly one service network")
		}
		// Machines may have addresses that the cluster does not use, but the network operator refuses such a network for pods.
		for code, list := range map[sdk.Code][]network{sdk.CodeRisky: machine, sdk.CodeCannotWork: cluster} {
			for _, n := range list {
				if is4(n) != is4(service[0]) {
					c.Checks.Warning(n.at, code, "%s is of an IP family that serviceNetwork does not have", n)
				}
			}
		}
		return
	}
	if len(service) != 2 {
		c.Checks.Error(servicePath, sdk.CodeInvalid, "a dual-stack cluster has exactly two service networks")
	}
	lists := map[string][]network{"clusterNetwork": cluster}
	if !c.profile.anyMachineFamilies {
		lists["machineNetwork"] = machine
	}
	for key, list := range lists {
		if isWhole(key, list) && !hasBoth(list) {
			c.Checks.Error(sdk.Field("networking", key), sdk.CodeConflict, providerv1.NeedsBothFamilies)
		}
	}
}

func (c *Config) checkHostPrefixes() {
	earlier := map[int]bool{} // those of the IPv4 networks so far
	for i, n := range c.file.Networking.ClusterNetwork {
		at, hostPrefix := sdk.Field("networking", "clusterNetwork").Index(i).Child("hostPrefix"), int(n.HostPrefix)
		if !n.CIDR.IsValid() || c.isInvalid(at) {
			continue
		}
		switch {
		case hostPrefix == 0:
			if c.file.Networking.NetworkType == ovn {
				c.Checks.Error(at, sdk.CodeMissing, "is required with networkType %s", ovn).Hint("23 is usual for IPv4; IPv6 needs 64")
			}
		case hostPrefix < n.CIDR.Bits():
			c.Checks.Error(at, sdk.CodeInvalid, "gives each node a /%d, which is larger than the whole network %s", hostPrefix, n.CIDR)
		case n.CIDR.Addr().Is6() && hostPrefix != 64:
			c.Checks.Error(at, sdk.CodeInvalid, "gives each node a /%d, and IPv6 needs a /64", hostPrefix)
		case n.CIDR.Addr().Is4() && hostPrefix > 32:
			c.Checks.Warning(at, sdk.CodeCannotWork, "gives each node a /%d, which is less than one IPv4 address", hostPrefix)
		}
		if n.CIDR.Addr().Is4() {
			earlier[hostPrefix] = true
			if len(earlier) > 1 && hostPrefix != 0 {
				c.report(c.profile.oneHostPrefix, at, sdk.CodeConflict, sdk.CodeCannotWork,
					"differs from that of an earlier IPv4 network; all must be the same")
			}
		}
	}
}

// nodeSubnets returns for how many nodes the cluster networks of one address length have room.
func (c *Config) nodeSubnets(addressBits int) (subnets float64) {
	for _, n := range c.file.Networking.ClusterNetwork {
		if n.CIDR.Addr().BitLen() == addressBits && int(n.HostPrefix) >= n.CIDR.Bits() {
			subnets += math.Ldexp(1, min(int(n.HostPrefix), addressBits)-n.CIDR.Bits())
		}
	}
	return subnets
}

func (c *Config) checkRoomForNodes() {
	at, nodes := sdk.Field("networking", "clusterNetwork"), float64(c.file.ControlPlane.Replicas)
	for _, pool := range c.file.Compute {
		nodes += float64(pool.Replicas)
	}
	for _, addressBits := range []int{32, 128} {
		if room := c.nodeSubnets(addressBits); 0 < room && room < nodes && !c.isInvalid(at) {
			c.Checks.Warning(at, sdk.CodeCannotWork, "has room for %.0f nodes, and the cluster has %.0f", room, nodes).
				Hint("each node takes a block of hostPrefix: use a larger network, or a longer hostPrefix")
		}
	}
}
