package config

import (
	"github.com/capigen/capigen/sdk"
)

// The default VIPs are this far into the first machine network.
const (
	apiVIPOffset     = 5
	ingressVIPOffset = 7
)

func (c *Cluster) resolveVIPs(out *sdk.Diagnostics) {
	c.VIPs = c.FoldVIPs(out, c.Platform.VIPFields)
	c.defaultVIP(out, &c.VIPs.API, apiVIPOffset)
	c.defaultVIP(out, &c.VIPs.Ingress, ingressVIPOffset)
	c.CheckVIPs(out, c.VIPs, sdk.VIPRules{InMachineNetwork: true})
}

func (c *Cluster) defaultVIP(out *sdk.Diagnostics, list *sdk.VIPList, offset int) {
	if len(list.Addresses) > 0 {
		return
	}
	network := c.Config.Networking.MachineNetwork[0].CIDR.Masked()
	address := network.Addr()
	for range offset {
		address = address.Next()
	}
	if !network.Contains(address) {
		out.Error(list.Path, sdk.CodeMissing, "is needed, since the machine network %s is too small for the default, its address + %d", network, offset).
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
	c.APIFloatingIP = fold(out, Setting{p.LBFloatingIP, c.Path("lbFloatingIP")}, Setting{p.APIFloatingIP, c.Path("apiFloatingIP")}, "apiFloatingIP")
	c.IngressFloatingIP = Setting{p.IngressFloatingIP, c.Path("ingressFloatingIP")}

	for _, ip := range []Setting{c.APIFloatingIP, c.IngressFloatingIP} {
		if ip.Value == "" {
			continue
		}
		checkIP(out, ip.Path, ip.Value)
		if p.ExternalNetwork == "" && !c.Invalid(c.Path("externalNetwork")) {
			out.Error(ip.Path, sdk.CodeConflict, "needs externalNetwork").Hint("name the network that the floating IP belongs to")
		}
	}
	api, _ := sdk.ParseIP(c.APIFloatingIP.Value)
	if ingress, ok := sdk.ParseIP(c.IngressFloatingIP.Value); ok && ingress == api {
		out.Error(c.IngressFloatingIP.Path, sdk.CodeConflict, "is also the API's floating IP").Hint("each needs one of its own")
	}
}

func (c *Cluster) checkExternalDNS(out *sdk.Diagnostics) {
	at := c.Path("externalDNS")
	for i, server := range c.Platform.ExternalDNS {
		checkIP(out, at.Index(i), server)
	}
	if len(c.Platform.ExternalDNS) > 0 && c.Network != nil {
		out.Error(at, sdk.CodeConflict, "cannot be set with %s, since no subnet is created", c.Network.Path).
			Hint("set the name servers on the existing subnet")
	}
}

func checkIP(out *sdk.Diagnostics, at sdk.Path, text string) {
	if _, ok := sdk.ParseIP(text); !ok {
		out.Error(at, sdk.CodeInvalid, "%q is not an IP address", text)
	}
}
