package config

import (
	"net/netip"
	"slices"

	"github.com/capigen/capigen/sdk"
)

// validateAddresses warns of well-formed static addresses with which a machine may not join the cluster.
func (c *Cluster) validateAddresses(out *sdk.Diagnostics, at sdk.Path, device NetworkDevice) {
	list := at.Child("ipAddrs")
	if len(device.IPAddrs) == 0 || c.Invalid(list) {
		return
	}
	addresses := make([]netip.Prefix, len(device.IPAddrs))
	for i, text := range device.IPAddrs {
		var err error
		if addresses[i], err = netip.ParsePrefix(text); err != nil {
			return // an error of its own
		}
	}
	for i, address := range addresses {
		validateHostPart(out, list.Index(i), address)
	}
	if gateway, ok := sdk.ParseIP(device.Gateway); ok {
		validateGateway(out, at.Child("gateway"), gateway, addresses)
	}
	if !c.Invalid(sdk.Field("networking", "machineNetwork")) {
		c.validateInMachineNetwork(out, list, addresses)
	}
}

// validateHostPart reports an IPv4 network's own address, and its broadcast address.
func validateHostPart(out *sdk.Diagnostics, at sdk.Path, address netip.Prefix) {
	if !address.Addr().Is4() || address.Bits() > 30 {
		return
	}
	switch address.Addr() {
	case address.Masked().Addr():
		out.Warning(at, sdk.CodeRisky, "%s is the address of the network itself, which many routers do not serve", address)
	case sdk.LastAddress(address):
		out.Warning(at, sdk.CodeCannotWork, "%s is the broadcast address of its network", address)
	}
}

func validateGateway(out *sdk.Diagnostics, at sdk.Path, gateway netip.Addr, addresses []netip.Prefix) {
	reaches := func(address netip.Prefix) bool {
		return address.Contains(gateway) || address.Addr().Is6() && gateway.Is6() && gateway.IsLinkLocalUnicast()
	}
	if slices.ContainsFunc(addresses, func(address netip.Prefix) bool { return address.Addr() == gateway }) {
		out.Warning(at, sdk.CodeRisky, "%s is the host's own address", gateway)
	} else if !slices.ContainsFunc(addresses, reaches) {
		out.Warning(at, sdk.CodeRisky, "%s is outside the network of each of the host's addresses, so it may be out of reach", gateway).
			Hint("check the gateway, and the prefix lengths in ipAddrs")
	}
}

// validateInMachineNetwork wants an address in a machine network, and one of each family that both
// the host and the machine networks have. Further addresses may be anywhere.
func (c *Cluster) validateInMachineNetwork(out *sdk.Diagnostics, at sdk.Path, addresses []netip.Prefix) {
	networking := &c.Config.Networking
	// These are by whether the family is IPv4.
	needed, found := map[bool]bool{}, map[bool]bool{}
	for _, network := range networking.MachineNetwork {
		needed[network.CIDR.Addr().Is4()] = true
	}
	for _, address := range addresses {
		if networking.InMachineNetwork(address.Addr()) {
			found[address.Addr().Is4()] = true
		}
	}
	i := slices.IndexFunc(addresses, func(address netip.Prefix) bool {
		family := address.Addr().Is4()
		return len(found) == 0 || needed[family] && !found[family]
	})
	if i >= 0 {
		out.Warning(at.Index(i), sdk.CodeRisky, "%s is in no machine network", addresses[i].Addr()).
			Hint("the first entry of networking.machineNetwork is %s", networking.MachineNetwork[0].CIDR)
	}
}
