package config

import (
	"net/netip"
	"slices"

	"github.com/capigen/capigen/sdk"
)

func (c checker) hosts(vips sdk.VIPs) {
	at, hosts := c.req.PlatformPath.Child("hosts"), c.req.Platform.Hosts
	if hosts == nil { // [] is not nil, and asks for static addresses too
		return
	}
	c.needGate(at, "a list of hosts", sdk.Gate{Name: "VSphereStaticIPs", Default: true, Preview: true})
	c.hostCounts(at)

	isVIP := map[netip.Addr]bool{}
	for _, text := range slices.Concat(vips.API.Addresses, vips.Ingress.Addresses) {
		if address, ok := sdk.ParseIP(text); ok {
			isVIP[address] = true
		}
	}
	owners := map[netip.Addr]int{}
	for i, host := range hosts {
		if host.FailureDomain != "" {
			c.domainName(at.Index(i).Child("failureDomain"), host.FailureDomain)
		}
		device := at.Index(i).Child("networkDevice")
		c.gatewayAndNameservers(device, host.NetworkDevice)

		for j, text := range host.NetworkDevice.IPAddrs {
			item := device.Child("ipAddrs").Index(j)
			prefix, err := netip.ParsePrefix(text)
			address := prefix.Addr().Unmap()
			if err != nil {
				c.out.Error(item, sdk.CodeInvalid, "must be an IP address with its prefix length, such as 192.0.2.10/24")
			} else if owner, taken := owners[address]; taken {
				c.out.Error(item, sdk.CodeDuplicate, "%s is already an address of hosts[%d]", address, owner)
			} else {
				owners[address] = i
			}
			if isVIP[address] {
				c.out.Warning(item, sdk.CodeRisky, "%s is also an API or ingress VIP", address)
			}
		}
	}
}

func (c checker) hostCounts(at sdk.Path) {
	found := map[Role]int{}
	for _, host := range c.req.Platform.Hosts {
		found[host.Role]++
	}
	masters, workers := c.req.ControlPlane, c.req.Compute[0]
	// A second compute pool is refused elsewhere, and may be the one that was meant.
	if found[""] > 0 || len(c.req.Compute) > 1 || c.req.Invalid(masters.Path.Child("replicas"), workers.Path.Child("replicas")) {
		return
	}
	if found[RoleBootstrap] != 1 || found[RoleControlPlane] != int(masters.Replicas) || found[RoleCompute] != int(workers.Replicas) {
		c.out.Error(at, sdk.CodeConflict, "needs 1 bootstrap, %d control-plane and %d compute hosts, but has %d, %d and %d",
			masters.Replicas, workers.Replicas, found[RoleBootstrap], found[RoleControlPlane], found[RoleCompute]).
			Hint("every machine needs a host, and a pool has 3 replicas unless it says otherwise")
	}
}

func (c checker) gatewayAndNameservers(at sdk.Path, device NetworkDevice) {
	const mostNameservers = 3
	plainIP := func(at sdk.Path, text string) {
		if _, ok := sdk.ParseIP(text); !ok {
			c.out.Error(at, sdk.CodeInvalid, "must be an IP address, with no prefix length and no zone")
		}
	}
	if device.Gateway != "" {
		plainIP(at.Child("gateway"), device.Gateway)
	}
	if n := len(device.Nameservers); n > mostNameservers {
		c.out.Error(at.Child("nameservers"), sdk.CodeInvalid, "has %d addresses, and may have %d at most", n, mostNameservers)
	}
	for i, server := range device.Nameservers {
		plainIP(at.Child("nameservers").Index(i), server)
	}
}
