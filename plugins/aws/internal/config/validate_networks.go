package config

import (
	"net/netip"
	"slices"

	"github.com/capigen/capigen/sdk"
)

// NetworkPath is the first machine network, which a managed VPC is made from.
func NetworkPath() sdk.Path { return sdk.Field("networking", "machineNetwork").Index(0).Child("cidr") }

// MachineNetworks returns the machine networks in canonical form.
func (c *Cluster) MachineNetworks() []netip.Prefix {
	var networks []netip.Prefix
	for _, network := range c.Config.Networking.MachineNetwork {
		networks = append(networks, network.CIDR.Masked())
	}
	return networks
}

// KnownNetworks reports whether the machine networks are valid.
func (c *Cluster) KnownNetworks() bool {
	return c.firstNetworkFits() && !c.Invalid(sdk.Field("networking", "machineNetwork"))
}

func (c *Cluster) firstNetworkFits() bool {
	return isIPv4(c.Config.Networking.MachineNetwork[0].CIDR) || c.IPv6Primary() && !c.ManagedVPC()
}

// unknownIPFamily reports whether the release has ipFamily, and its value is invalid.
func (c *Cluster) unknownIPFamily() bool {
	return c.Profile.DualStack.Name != "" && c.Invalid(c.PlatformPath.Child("ipFamily"))
}

func (c *Cluster) validateNetworks(out *sdk.Diagnostics) {
	if !c.firstNetworkFits() && !c.unknownIPFamily() {
		d := out.Error(NetworkPath(), sdk.CodeUnsupported, "must be an IPv4 network on platform aws")
		if c.DualStack() && c.ManagedVPC() {
			d.Hint("AWS picks the IPv6 range of a new VPC: list only IPv4 machine networks")
		}
	}
	if c.DualStack() {
		c.validateDualStack(out)
	}
}

func (c *Cluster) validateDualStack(out *sdk.Diagnostics) {
	c.RequireGate(out, c.PlatformPath.Child("ipFamily"), "dual stack", c.Profile.DualStack)
	if c.Platform.LBType == "Classic" {
		out.Error(c.PlatformPath.Child("lbType"), sdk.CodeConflict, "must be NLB in a dual-stack cluster")
	}
	var podNetworks []netip.Prefix
	for _, network := range c.Config.Networking.ClusterNetwork {
		podNetworks = append(podNetworks, network.CIDR)
	}
	c.validateFamilies(out, "serviceNetwork", c.Config.Networking.ServiceNetwork, true)
	c.validateFamilies(out, "clusterNetwork", podNetworks, true)
	// AWS picks the IPv6 range of a managed VPC.
	c.validateFamilies(out, "machineNetwork", c.MachineNetworks(), len(c.Subnets) > 0)
}

// validateFamilies checks one list of networks in a dual-stack cluster.
func (c *Cluster) validateFamilies(out *sdk.Diagnostics, key string, networks []netip.Prefix, needsIPv6 bool) {
	at, family := sdk.Field("networking", key), c.Platform.IPFamily
	if c.Invalid(at) {
		return
	}
	hasIPv6 := slices.ContainsFunc(networks, func(n netip.Prefix) bool { return !isIPv4(n) })
	switch {
	case !slices.ContainsFunc(networks, isIPv4):
		out.Error(at, sdk.CodeMissing, "needs an IPv4 network, since ipFamily is %s", family)
	case !hasIPv6 && needsIPv6:
		out.Error(at, sdk.CodeMissing, "needs an IPv6 network, since ipFamily is %s", family)
	case hasIPv6 && isIPv4(networks[0]) == c.IPv6Primary():
		out.Error(at, sdk.CodeConflict, "must start with a network of the primary family, since ipFamily is %s", family)
	}
}

func isIPv4(network netip.Prefix) bool { return network.Addr().Is4() }
