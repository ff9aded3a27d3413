package config

import (
	"maps"
	"net/netip"
	"slices"

	"github.com/capigen/capigen/sdk"
)

func (c *Cluster) validateHosts(out *sdk.Diagnostics, vips sdk.VIPs) {
	at, hosts := c.PlatformPath.Child("hosts"), c.Platform.Hosts
	if hosts == nil { // [] is not nil, and asks for static addresses too
		return
	}
	c.RequireGate(out, at, "a list of hosts", c.Profile.StaticIPs)
	c.validateHostCounts(out, at)

	isVIP := map[netip.Addr]bool{}
	for _, text := range slices.Concat(vips.API.Addresses, vips.Ingress.Addresses) {
		if address, ok := sdk.ParseIP(text); ok {
			isVIP[address] = true
		}
	}
	owners := map[netip.Addr]int{}
	for i, host := range hosts {
		if host.FailureDomain != "" {
			c.validateDomainName(out, at.Index(i).Child("failureDomain"), host.FailureDomain)
		}
		device := at.Index(i).Child("networkDevice")
		host.NetworkDevice.validate(out, device)
		c.validateAddresses(out, device, host.NetworkDevice)

		for j, text := range host.NetworkDevice.IPAddrs {
			item := device.Child("ipAddrs").Index(j)
			prefix, err := netip.ParsePrefix(text)
			address := prefix.Addr().Unmap()
			if err != nil {
				out.Error(item, sdk.CodeInvalid, "must be an IP address with its prefix length, such as 192.0.2.10/24")
			} else if owner, taken := owners[address]; taken {
				out.Error(item, sdk.CodeDuplicate, "%s is already an address of hosts[%d]", address, owner)
			} else {
				owners[address] = i
			}
			if isVIP[address] && vips.UserManaged {
				out.Warning(item, sdk.CodeRisky, "%s is also the address of your load balancer", address)
			} else if isVIP[address] {
				out.Warning(item, sdk.CodeCannotWork, "%s is also an API or ingress VIP, which moves between the nodes", address)
			}
		}
	}
}

func (c *Cluster) validateHostCounts(out *sdk.Diagnostics, at sdk.Path) {
	found := map[Role]int{RoleCompute: 0}
	for _, host := range c.Platform.Hosts {
		found[host.Role]++
	}
	want := map[Role]int{RoleBootstrap: 1}
	for _, pool := range c.Pools() {
		if c.Invalid(pool.Path.Child("replicas")) {
			return
		}
		want[RoleOf(pool)] += int(pool.Replicas)
	}
	// A second compute pool is an error of its own.
	if found[""] == 0 && len(c.Compute) == 1 && !maps.Equal(found, want) {
		out.Error(at, sdk.CodeConflict, "needs 1 bootstrap, %d control-plane and %d compute hosts, but has %d, %d and %d",
			want[RoleControlPlane], want[RoleCompute], found[RoleBootstrap], found[RoleControlPlane], found[RoleCompute]).
			Hint("every machine needs a host, and a pool has 3 replicas unless it says otherwise")
	}
}

func (d NetworkDevice) validate(out *sdk.Diagnostics, at sdk.Path) {
	const maxNameservers = 3
	plainIP := func(at sdk.Path, text string) {
		if _, ok := sdk.ParseIP(text); !ok {
			out.Error(at, sdk.CodeInvalid, "must be an IP address, with no prefix length and no zone")
		}
	}
	if d.Gateway != "" {
		plainIP(at.Child("gateway"), d.Gateway)
	}
	if n := len(d.Nameservers); n > maxNameservers {
		out.Error(at.Child("nameservers"), sdk.CodeInvalid, "has %d addresses, and may have %d at most", n, maxNameservers)
	}
	for i, server := range d.Nameservers {
		plainIP(at.Child("nameservers").Index(i), server)
	}
}
