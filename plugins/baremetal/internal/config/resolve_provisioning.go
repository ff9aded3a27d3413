package config

import (
	"cmp"
	"net/netip"

	"github.com/capigen/capigen/sdk"
)

var defaultProvisioningCIDR = netip.MustParsePrefix("172.22.0.0/24")

// How far the default addresses are from that of the provisioning network.
const (
	bootstrapOffset = 2
	clusterOffset   = 3
	dhcpOffset      = 10
)

// A provisioningNetwork is the network that hosts boot from, with the deprecated fields folded.
type provisioningNetwork struct {
	// mode is the value of provisioningNetwork, or "" if that is invalid.
	mode                            string
	cidr                            netip.Prefix
	bootstrapIP, clusterIP, gateway setting
	dhcpRange                       setting
}

func (c *Cluster) resolveProvisioning(out *sdk.Diagnostics) provisioningNetwork {
	p := &c.Platform
	n := provisioningNetwork{
		mode:        cmp.Or(p.ProvisioningNetwork, networkManaged),
		cidr:        cmp.Or(p.ProvisioningNetworkCIDR, defaultProvisioningCIDR),
		bootstrapIP: c.setting("bootstrapProvisioningIP", p.BootstrapProvisioningIP),
		clusterIP:   c.setting("clusterProvisioningIP", p.ClusterProvisioningIP),
		gateway:     c.setting("provisioningNetworkGateway", p.ProvisioningNetworkGateway),
		dhcpRange:   c.setting("provisioningDHCPRange", p.ProvisioningDHCPRange),
	}
	if p.ProvisioningDHCPExternal {
		out.Deprecated(c.PlatformPath.Child("provisioningDHCPExternal"), "provisioningNetwork: Unmanaged")
		n.mode = cmp.Or(p.ProvisioningNetwork, networkUnmanaged)
	}
	if c.Invalid(c.PlatformPath.Child("provisioningNetwork")) {
		n.mode = ""
	}
	if alias := c.setting("provisioningHostIP", p.ProvisioningHostIP); alias.value != "" {
		out.Deprecated(alias.path, "clusterProvisioningIP")
		if n.clusterIP.value == "" {
			n.clusterIP = alias
		} else if alias.value != n.clusterIP.value {
			out.Error(alias.path, sdk.CodeConflict, "differs from clusterProvisioningIP").Hint("remove provisioningHostIP")
		}
	}
	return n
}

// An addressRange includes both its ends. The zero value is empty.
type addressRange struct{ first, last netip.Addr }

func (r addressRange) contains(address netip.Addr) bool {
	return r.first.Compare(address) <= 0 && address.Compare(r.last) <= 0
}

func (r addressRange) String() string { return r.first.String() + "," + r.last.String() }
