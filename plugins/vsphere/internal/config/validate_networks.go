package config

import (
	"net/netip"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/capigen/capigen/sdk"
)

func (c *Cluster) validateNetworks(out *sdk.Diagnostics, d *Domain) {
	const maxNetworks = 10 // a virtual machine's interfaces
	for _, network := range d.Networks {
		network.required(out)
	}
	at, n := d.Path.Child("topology", "networks"), len(d.Networks)
	if n == 1 {
		return
	}
	if !c.Profile.SeveralNetworks {
		first, _ := profiles.First(func(p Profile) bool { return p.SeveralNetworks })
		c.NeedsRelease(out, at, "more than one network", first)
		return
	}
	c.RequireGate(out, at, "more than one network", c.Profile.MultiNetworks)
	if n > maxNetworks {
		out.Error(at, sdk.CodeInvalid, "has %d networks, and may have %d at most", n, maxNetworks)
	}
	if c.Platform.Hosts != nil {
		out.Warning(at, sdk.CodeRisky, "all addresses of a host go to the first network, while a MachineSet claims an address on each")
	}
}

func (c *Cluster) validateNodeNetworking(out *sdk.Diagnostics) {
	at, n := c.PlatformPath.Child("nodeNetworking"), c.Platform.NodeNetworking
	if n == nil || !c.Profile.SeveralNetworks {
		return
	}
	c.RequireGate(out, at, "", c.Profile.MultiNetworks)
	networks := sets.New[string]()
	for _, d := range c.Domains {
		networks.Insert(d.NetworkNames()...)
	}
	n.External.validate(out, at.Child("external"), networks)
	n.Internal.validate(out, at.Child("internal"), networks)
}

func (a NodeAddresses) validate(out *sdk.Diagnostics, at sdk.Path, networks sets.Set[string]) {
	if a.Network != "" && !networks.Has(a.Network) {
		suggest(out.Error(at.Child("network"), sdk.CodeInvalid, "is not a network of any failure domain"), a.Network, sets.List(networks))
	}
	validateSubnets(out, at.Child("networkSubnetCidr"), a.NetworkSubnetCIDR)
	validateSubnets(out, at.Child("excludeNetworkSubnetCidr"), a.ExcludeNetworkSubnetCIDR)
}

func validateSubnets(out *sdk.Diagnostics, at sdk.Path, subnets []string) {
	for i, text := range subnets {
		if _, err := netip.ParsePrefix(text); err != nil {
			out.Error(at.Index(i), sdk.CodeInvalid, "must be a network with its prefix length, such as 192.0.2.0/24")
		}
	}
}
