package config

import (
	"net/netip"

	"github.com/capigen/capigen/sdk"
)

// The default VIPs, and the start of the allocation pool, are this far into the first machine network.
const (
	apiVIPOffset     = 5
	ingressVIPOffset = 7
	poolOffset       = 10
)

// A Range is the addresses from Start to End, with both.
type Range struct{ Start, End netip.Addr }

func (c *Cluster) resolveAllocationPool(out *sdk.Diagnostics) {
	networks := sdk.Field("networking", "machineNetwork")
	if !c.Profile.AllocationPool || c.Network != nil || c.Invalid(networks, c.Path("controlPlanePort"), c.Path("machinesSubnet")) {
		return
	}
	network := c.Config.Networking.MachineNetwork[0].CIDR
	start := sdk.AddressAt(network, poolOffset)
	if !network.Contains(start) {
		out.Error(networks.Index(0).Child("cidr"), sdk.CodeInvalid, "is too small: machines get the addresses from its own + %d", poolOffset).
			Hint("use a /%d or a larger network", network.Addr().BitLen()-4)
		return
	}
	c.AllocationPool = &Range{start, sdk.LastAddress(network).Prev()}
}

func (c *Cluster) resolveVIPs(out *sdk.Diagnostics) {
	c.VIPs = c.FoldVIPs(out, c.Platform.VIPFields)
	if !c.VIPs.UserManaged || !c.Profile.UserManagedNeedsVIPs {
		c.defaultVIP(out, &c.VIPs.API, apiVIPOffset)
		c.defaultVIP(out, &c.VIPs.Ingress, ingressVIPOffset)
	} else if len(c.VIPs.API.Addresses)+len(c.VIPs.Ingress.Addresses) == 0 { // CheckVIPs reports one without the other
		for _, at := range []sdk.Path{c.VIPs.API.Path, c.VIPs.Ingress.Path} {
			out.Error(at, sdk.CodeMissing, "is required with loadBalancer.type UserManaged").Hint("set it to your load balancer's address")
		}
	}
	c.CheckVIPs(out, c.VIPs, sdk.VIPRules{InMachineNetwork: true})
	c.CheckDNSRecords(out, c.Platform.DNSRecordsFields, c.VIPs)
}

func (c *Cluster) defaultVIP(out *sdk.Diagnostics, list *sdk.VIPList, offset int) {
	if len(list.Addresses) > 0 {
		return
	}
	network := c.Config.Networking.MachineNetwork[0].CIDR.Masked()
	address := sdk.AddressAt(network, offset)
	if !network.Contains(address) {
		out.Error(list.Path, sdk.CodeMissing, "is required: the default, address + %d, is outside the machine network %s", offset, network).
			Hint("set it, or use a larger network")
		return
	}
	list.Addresses = []string{address.String()}
	if c.VIPs.UserManaged {
		out.Warning(list.Path, sdk.CodeRisky, "defaults to %s, which is probably not your load balancer's address", address).
			Hint("with loadBalancer.type UserManaged, set it to the balancer's address")
	}
}

func (c *Cluster) resolveFloatingIPs(out *sdk.Diagnostics) {
	p := &c.Platform
	deprecated := Setting{p.LBFloatingIP, c.Path("lbFloatingIP")}
	c.APIFloatingIP = fold(out, deprecated, Setting{p.APIFloatingIP, c.Path("apiFloatingIP")}, "apiFloatingIP")
	c.IngressFloatingIP = Setting{p.IngressFloatingIP, c.Path("ingressFloatingIP")}

	for _, ip := range []Setting{c.APIFloatingIP, c.IngressFloatingIP} {
		if ip.Value == "" {
			continue
		}
		validateIP(out, ip.Path, ip.Value)
		if p.ExternalNetwork == "" && !c.Invalid(c.Path("externalNetwork")) {
			out.Error(ip.Path, sdk.CodeConflict, "needs externalNetwork").Hint("name the network that the floating IP belongs to")
		}
	}
	api, _ := sdk.ParseIP(c.APIFloatingIP.Value)
	if ingress, ok := sdk.ParseIP(c.IngressFloatingIP.Value); ok && ingress == api {
		out.Error(c.IngressFloatingIP.Path, sdk.CodeConflict, "is also the API's floating IP").Hint("each needs one of its own")
	}
}
