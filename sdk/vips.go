package sdk

import (
	"net/netip"
	"slices"
)

// VIPFields is the fields of a platform whose API and router have virtual IP
// addresses. Embed it in the platform's struct.
type VIPFields struct {
	APIVIPs      []string      `json:"apiVIPs,omitempty" doc:"Virtual IP addresses of the API: one, or one of each family."`
	IngressVIPs  []string      `json:"ingressVIPs,omitempty" doc:"Virtual IP addresses of the router: one, or one of each family."`
	APIVIP       string        `json:"apiVIP,omitempty" deprecated:"true" doc:"Use apiVIPs."`
	IngressVIP   string        `json:"ingressVIP,omitempty" deprecated:"true" doc:"Use ingressVIPs."`
	LoadBalancer *LoadBalancer `json:"loadBalancer,omitempty" doc:"Who serves the virtual IP addresses; the cluster's nodes when absent."`
}

// LoadBalancer says who serves the virtual IP addresses.
type LoadBalancer struct {
	Type string `json:"type" required:"true" enum:"OpenShiftManagedDefault,UserManaged" doc:"UserManaged puts the addresses on your own load balancer."`
}

// VIPs is [VIPFields] with its aliases folded.
type VIPs struct {
	API, Ingress VIPList
	// UserManaged is set when the addresses are on the user's own load balancer.
	UserManaged bool
}

// A VIPList is the addresses of one endpoint, as written.
type VIPList struct {
	Addresses []string
	// Path is the list's, or the alias's if the address came from there.
	Path Path
}

// FoldVIPs resolves the deprecated fields. A provider then sets its defaults, if
// it has any, and calls [Cluster.CheckVIPs].
func (c *Cluster) FoldVIPs(out *Diagnostics, fields VIPFields) VIPs {
	fold := func(alias, single string, list []string) VIPList {
		aliasPath, listPath := c.PlatformPath.Child(alias), c.PlatformPath.Child(alias+"s")
		if single == "" {
			return VIPList{list, listPath}
		}
		out.Deprecated(aliasPath, alias+"s")
		if len(list) == 0 {
			return VIPList{[]string{single}, aliasPath}
		}
		if !slices.Contains(list, single) {
			out.Error(aliasPath, CodeConflict, "%q is not among %ss", single, alias).Hint("remove %s", alias)
		}
		return VIPList{list, listPath}
	}
	return VIPs{
		API:         fold("apiVIP", fields.APIVIP, fields.APIVIPs),
		Ingress:     fold("ingressVIP", fields.IngressVIP, fields.IngressVIPs),
		UserManaged: fields.LoadBalancer != nil && fields.LoadBalancer.Type == "UserManaged",
	}
}

// VIPRules says what a platform asks of virtual IP addresses.
type VIPRules struct {
	// InMachineNetwork refuses an address that the nodes serve and that is in no
	// machine network. Otherwise that is a warning, since the network operator rejects such an address.
	InMachineNetwork bool
	// Anywhere takes an address that is in no machine network without a warning.
	Anywhere bool
	// AllowEmpty leaves it to the provider to report a list with no address, even beside one that has some.
	AllowEmpty bool
}

// CheckVIPs reports what is wrong with the addresses. Its codes are [CodeInvalid] for a
// list that is wrong by itself, [CodeMissing] for one that is needed, [CodeConflict] for one
// that does not fit the networks or the other list, and [CodeRisky] for its one warning.
func (c *Cluster) CheckVIPs(out *Diagnostics, vips VIPs, rules VIPRules) {
	managed := !vips.UserManaged && !c.Invalid(c.PlatformPath.Child("loadBalancer"))
	api := c.checkVIPList(out, vips.API, vips.Ingress, rules)
	ingress := c.checkVIPList(out, vips.Ingress, vips.API, rules)
	if managed && !rules.Anywhere {
		c.checkVIPNetwork(out, vips.API.Path, api, rules)
		c.checkVIPNetwork(out, vips.Ingress.Path, ingress, rules)
	}
	for _, address := range api {
		if managed && slices.Contains(ingress, address) {
			out.Error(vips.API.Path, CodeConflict, "%s is also an ingress VIP", address).
				Hint("they may be equal only with loadBalancer.type UserManaged")
		}
	}
}

// checkVIPList returns the addresses that it could read.
func (c *Cluster) checkVIPList(out *Diagnostics, list, other VIPList, rules VIPRules) []netip.Addr {
	if c.Invalid(list.Path) || len(list.Addresses) == 0 && rules.AllowEmpty {
		return nil
	}
	var addresses []netip.Addr
	for _, item := range list.Addresses {
		if address, ok := ParseIP(item); ok {
			addresses = append(addresses, address)
		} else {
			out.Error(list.Path, CodeInvalid, "%q is not an IP address", item)
		}
	}

	networking := &c.Config.Networking
	switch n := len(list.Addresses); {
	case n == 0 && len(other.Addresses) > 0:
		out.Error(list.Path, CodeMissing, "is needed, since %s is set", other.Path)
	case n > 2:
		out.Error(list.Path, CodeInvalid, "has %d addresses, and may have two at most", n)
	case len(addresses) == 2 && addresses[0].Is4() == addresses[1].Is4():
		out.Error(list.Path, CodeInvalid, "two addresses must be one IPv4 and one IPv6")
	case n > 0 && len(addresses) == n && networking.DualStack():
		c.checkVIPFamily(out, list.Path, addresses)
	}
	return addresses
}

func (c *Cluster) checkVIPNetwork(out *Diagnostics, at Path, addresses []netip.Addr, rules VIPRules) {
	report, code := out.Warning, CodeRisky
	if rules.InMachineNetwork {
		report, code = out.Error, CodeConflict
	}
	networking := &c.Config.Networking
	for _, address := range addresses {
		if !networking.InMachineNetwork(address) && !c.Invalid(Field("networking", "machineNetwork")) {
			report(at, code, "%s is in no machine network", address).
				Hint("the first entry of networking.machineNetwork is %s", networking.MachineNetwork[0].CIDR)
		}
	}
}

// checkVIPFamily checks the first address of a dual-stack cluster's list.
func (c *Cluster) checkVIPFamily(out *Diagnostics, at Path, addresses []netip.Addr) {
	lists := c.Config.Networking.firstNetworks()
	if !c.profile.onePrimaryFamily {
		if len(addresses) > 1 {
			return
		}
		lists = lists[:1]
	}
	for _, list := range lists {
		if addresses[0].Is4() != list.first.Addr().Is4() && !c.Invalid(list.path()) {
			out.Error(at, CodeConflict, "must start with an address of the family of the first %s network, %s", list.role, list.first)
			return
		}
	}
}
