package config

import (
	"net/netip"

	"github.com/capigen/capigen/sdk"
)

// validateIPFamily checks that the three lists of networks have the families that ipFamily asks for.
func (c *Cluster) validateIPFamily(out *sdk.Diagnostics) {
	at := c.PlatformPath.Child("ipFamily")
	if c.Platform.asksForDualStack() {
		c.RequireGate(out, at, "dual stack", c.Profile.DualStackGate)
	}
	switch {
	case c.DualStack() && c.Platform.OnStack():
		out.Error(at, sdk.CodeUnsupported, "dual stack is not supported on %s", CloudStack)
	case c.DualStack():
		c.validateDualStack(out)
	case c.Profile.DualStack && c.Invalid(at): // the user may mean either
	case c.Platform.asksForDualStack():
		out.Warning(at, sdk.CodeNotAsWritten, "gives the objects of IPv4, since this release's dual stack on Azure is unfinished").
			Hint("it works from OpenShift %s", firstWithDualStack())
		c.validateIPv4Only(out)
	default:
		c.validateIPv4Only(out)
	}
}

func firstWithDualStack() sdk.Release {
	release, _ := profiles.First(func(p Profile) bool { return p.DualStack })
	return release
}

func (c *Cluster) validateIPv4Only(out *sdk.Diagnostics) {
	refuse := func(at sdk.Path) {
		if c.Profile.DualStack {
			out.Error(at, sdk.CodeConflict, "IPv6 needs a dual-stack %s", c.PlatformPath.Child("ipFamily")).
				Hint("set it to DualStackIPv4Primary, and give each list of networks both families")
		} else {
			c.NeedsRelease(out, at, "IPv6 on platform azure", firstWithDualStack())
		}
	}
	networking := &c.Config.Networking
	for i, network := range networking.MachineNetwork {
		if network.CIDR.Addr().Is6() {
			refuse(networkingPath("machineNetwork").Index(i).Child("cidr"))
		}
	}
	for i, network := range networking.ClusterNetwork {
		if network.CIDR.Addr().Is6() {
			refuse(networkingPath("clusterNetwork").Index(i).Child("cidr"))
		}
	}
	if _, ipv6 := networking.IPFamilies(); ipv6 {
		refuse(networkingPath("serviceNetwork"))
	}
}

func (c *Cluster) validateDualStack(out *sdk.Diagnostics) {
	networking := &c.Config.Networking
	var pods []netip.Prefix
	for _, network := range networking.ClusterNetwork {
		pods = append(pods, network.CIDR)
	}
	if !networking.DualStack() { // else the host has checked them
		c.validateBothFamilies(out, networkingPath("clusterNetwork"), pods)
	}

	at := networkingPath("serviceNetwork")
	if c.validateBothFamilies(out, at, networking.ServiceNetwork) && networking.ServiceNetwork[0].Addr().Is6() {
		out.Error(at, sdk.CodeInvalid, "must start with the IPv4 network on platform azure, whatever ipFamily says")
	}
	c.validateDualMachineNetworks(out)
}

func (c *Cluster) validateDualMachineNetworks(out *sdk.Diagnostics) {
	at, networks := networkingPath("machineNetwork"), c.MachineNetworks()
	for i, network := range networks {
		if network.Addr().Is6() && hasBadIPv6Length(network) {
			out.Error(at.Index(i).Child("cidr"), sdk.CodeInvalid, "must have a prefix length below %d that is a multiple of %d, such as /56",
				IPv6SubnetBits, nibble).Hint("each subnet takes a /%d of it", IPv6SubnetBits)
		}
	}
	if !c.validateBothFamilies(out, at, networks) {
		return
	}
	if ipv4, ipv6 := countIPv4Subnets(networks), len(IPv6Ranges(networks)); ipv6 > ipv4 {
		out.Error(at, sdk.CodeConflict, "has %d IPv6 networks, but its IPv4 ones give only %d subnets", ipv6, ipv4).
			Hint("each IPv6 network goes with an IPv4 subnet; one is enough for the control plane and the workers")
	}
}

func (c *Cluster) validateBothFamilies(out *sdk.Diagnostics, at sdk.Path, networks []netip.Prefix) (ok bool) {
	if c.Invalid(at) {
		return false
	}
	ok = len(IPv4Ranges(networks)) > 0 && len(IPv6Ranges(networks)) > 0
	if !ok {
		out.Error(at, sdk.CodeConflict, "needs an IPv4 and an IPv6 network with ipFamily: %s", c.Platform.IPFamily)
	}
	return ok
}

func networkingPath(list string) sdk.Path { return sdk.Field("networking", list) }
