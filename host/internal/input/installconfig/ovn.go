package installconfig

import (
	"math"
	"net/netip"
	"slices"
	"strings"

	"github.com/capigen/capigen/sdk"
)

const ovn = "OVNKubernetes"

// ovnSubnets are the networks that OVN uses itself.
var ovnSubnets = []struct {
	role   string
	prefix netip.Prefix
}{
	{"join", netip.MustParsePrefix("100.64.0.0/16")},
	{"join", netip.MustParsePrefix("fd98::/64")},
	{"transit", netip.MustParsePrefix("100.88.0.0/16")},
	{"transit", netip.MustParsePrefix("fd97::/64")},
	{"masquerade", netip.MustParsePrefix("169.254.0.0/17")},
	{"masquerade", netip.MustParsePrefix("fd69::/112")},
}

var joinSubnetPath = sdk.Field("networking", "ovnKubernetesConfig", "ipv4", "internalJoinSubnet")

func (c *Config) checkNetworkType() {
	at, plugin := sdk.Field("networking", "networkType"), c.file.Networking.NetworkType
	if plugin == ovn {
		return
	}
	removed := strings.EqualFold(plugin, "OpenShiftSDN") || plugin == "Kuryr"
	if c.profile.joinSubnet && c.file.Networking.OVNKubernetesConfig != nil && !strings.EqualFold(plugin, ovn) && !removed {
		c.Checks.Error(at, sdk.CodeConflict, "must be %s, since ovnKubernetesConfig is set", ovn)
		return
	}
	d := c.Checks.Warning(at, sdk.CodeRisky, "is not %s, the only network plugin that OpenShift %s brings", ovn, c.Release)
	if removed {
		d.Hint("openshift-install refuses %s", plugin)
	}
}

// joinSubnet returns internalJoinSubnet, if it is written and the release acts on it.
func (c *Config) joinSubnet() netip.Prefix {
	if config := c.file.Networking.OVNKubernetesConfig; config != nil && c.profile.joinSubnet {
		return config.IPv4.InternalJoinSubnet
	}
	return netip.Prefix{}
}

func (c *Config) checkOVNSubnets(networks []network) {
	if c.file.Networking.NetworkType != ovn {
		return
	}
	joinIsMoved := c.joinSubnet().IsValid() || c.isInvalid(joinSubnetPath)
	for _, own := range ovnSubnets {
		movable := own.role == "join" && own.prefix.Addr().Is4()
		for _, n := range networks {
			if !n.Overlaps(own.prefix) || movable && joinIsMoved {
				continue
			}
			d := c.report(c.profile.ovnSubnets, n.at, sdk.CodeConflict, sdk.CodeCannotWork, "overlaps %s, OVN's %s subnet", own.prefix, own.role)
			if movable && c.profile.joinSubnet {
				d.Hint("choose another range, or move OVN's with %s", joinSubnetPath)
			}
		}
	}
}

func (c *Config) checkJoinSubnet(networks []network) {
	at, join := joinSubnetPath, c.joinSubnet()
	if !join.IsValid() || !c.checkCIDR(at, join) {
		return
	}
	if !join.Addr().Is4() {
		c.Checks.Error(at, sdk.CodeInvalid, "must be an IPv4 network")
		return
	}
	if i := slices.IndexFunc(networks, func(n network) bool { return n.Overlaps(join) }); i >= 0 {
		c.Checks.Error(at, sdk.CodeConflict, "overlaps %s", networks[i])
	}
	nodes := c.nodeSubnets(32)
	const reserved = 3 // the network's own address, its gateway and its broadcast address
	if nodes >= math.Ldexp(1, 32-join.Bits())-reserved {
		c.Checks.Error(at, sdk.CodeInvalid, "is too small for the %.0f nodes that the cluster networks have room for", nodes)
	}
}
