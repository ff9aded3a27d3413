package config

import (
	"net/netip"
	"strings"

	"github.com/capigen/capigen/sdk"
)

func (c *Cluster) validateProvisioning(out *sdk.Diagnostics, n provisioningNetwork) {
	for _, s := range []setting{n.bootstrapIP, n.clusterIP, n.gateway} {
		s.validateIP(out)
	}
	if n.gateway.value != "" && n.mode != networkManaged && n.mode != "" {
		out.Warning(n.gateway.path, sdk.CodeIgnored, "has no effect, since the provisioning network is %s", n.mode)
	}
	switch {
	case c.agentBased || n.mode == "":
	case n.mode == networkDisabled:
		c.validateInMachineNetwork(out, n.bootstrapIP)
		c.validateInMachineNetwork(out, n.clusterIP)
	case !c.Invalid(c.cidrPath()):
		c.validateCIDR(out, n)
		c.validateAddresses(out, n)
	}
}

func (c *Cluster) cidrPath() sdk.Path { return c.PlatformPath.Child("provisioningNetworkCIDR") }

func (c *Cluster) validateInMachineNetwork(out *sdk.Diagnostics, s setting) {
	address, ok := sdk.ParseIP(s.value)
	if ok && !c.Config.Networking.InMachineNetwork(address) && !c.Invalid(sdk.Field("networking", "machineNetwork")) {
		out.Error(s.path, sdk.CodeConflict, "%s is in no machine network", address).
			Hint("with provisioningNetwork: Disabled, hosts are provisioned over the machine network")
	}
}

func (c *Cluster) validateCIDR(out *sdk.Diagnostics, n provisioningNetwork) {
	const shortestIPv6 = 64 // dnsmasq serves no larger network
	at := c.cidrPath()
	if n.cidr != n.cidr.Masked() {
		out.Error(at, sdk.CodeInvalid, "has bits set beyond its prefix").Hint("the network is %s", n.cidr.Masked())
	}
	if n.mode == networkManaged && n.cidr.Addr().Is6() && n.cidr.Bits() < shortestIPv6 {
		out.Error(at, sdk.CodeInvalid, "a Managed IPv6 network must be /%d or smaller", shortestIPv6)
	}
	machines := sdk.Field("networking", "machineNetwork")
	for i, machine := range c.Config.Networking.MachineNetwork {
		if !n.cidr.Overlaps(machine.CIDR) || c.Invalid(machines.Index(i)) {
			continue
		}
		d := out.Error(at, sdk.CodeConflict, "%s overlaps the machine network %s", n.cidr, machine.CIDR)
		if !c.Platform.ProvisioningNetworkCIDR.IsValid() {
			d.Hint("that is the default: write another, or provisioningNetwork: Disabled if there is no such network")
		}
	}
}

// validateAddresses checks what has its place in the provisioning network.
func (c *Cluster) validateAddresses(out *sdk.Diagnostics, n provisioningNetwork) {
	dhcp := c.validateDHCPRange(out, n)
	validate := func(s setting, fallback netip.Addr) netip.Addr {
		address, ok := sdk.ParseIP(s.value)
		what := address.String()
		if s.value == "" && fallback.IsValid() && !c.Invalid(s.path) {
			address, ok, what = fallback, true, "the default, "+fallback.String()+","
		}
		switch {
		case !ok:
			return netip.Addr{}
		case !n.cidr.Contains(address):
			out.Error(s.path, sdk.CodeConflict, "%s is outside the provisioning network, %s", what, n.cidr)
		case dhcp.contains(address):
			out.Error(s.path, sdk.CodeConflict, "%s is inside the DHCP range, %s", what, dhcp)
		}
		return address
	}
	validate(n.bootstrapIP, sdk.AddressAt(n.cidr, bootstrapOffset))
	cluster := validate(n.clusterIP, sdk.AddressAt(n.cidr, clusterOffset))

	const pointToPoint = 31 // such a network has no address of its own, and no broadcast
	switch gateway := validate(n.gateway, netip.Addr{}); {
	case !gateway.IsValid():
	case gateway == cluster:
		out.Error(n.gateway.path, sdk.CodeConflict, "%s is also clusterProvisioningIP", gateway)
	case gateway.Is4() && n.cidr.Bits() < pointToPoint && (gateway == n.cidr.Masked().Addr() || gateway == sdk.LastAddress(n.cidr)):
		out.Error(n.gateway.path, sdk.CodeInvalid, "%s is the first or the last address of %s, which no router can have", gateway, n.cidr)
	}
}

// validateDHCPRange returns the range, which is empty if there is none or it is wrong.
func (c *Cluster) validateDHCPRange(out *sdk.Diagnostics, n provisioningNetwork) addressRange {
	at := n.dhcpRange.path
	if n.dhcpRange.value == "" {
		if n.mode != networkManaged || c.Invalid(at) {
			return addressRange{}
		}
		dhcp := addressRange{sdk.AddressAt(n.cidr, dhcpOffset), sdk.LastAddress(n.cidr).Prev()}
		if !n.cidr.Contains(dhcp.first) || dhcp.last.Less(dhcp.first) {
			out.Error(at, sdk.CodeMissing, "is required, since %s is too small for the default", n.cidr).
				Hint("the default starts at the network's address plus %d", dhcpOffset)
			return addressRange{}
		}
		return dhcp
	}

	from, to, _ := strings.Cut(n.dhcpRange.value, ",")
	first, firstIsIP := sdk.ParseIP(from)
	last, lastIsIP := sdk.ParseIP(to)
	switch {
	case !firstIsIP || !lastIsIP:
		out.Error(at, sdk.CodeInvalid, "must be two IP addresses with a comma between them, and no space")
	case !n.cidr.Contains(first) || !n.cidr.Contains(last):
		out.Error(at, sdk.CodeConflict, "is not within the provisioning network, %s", n.cidr)
	default:
		return addressRange{first, last}
	}
	return addressRange{}
}
