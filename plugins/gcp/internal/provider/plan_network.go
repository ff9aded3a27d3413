package provider

import (
	"cmp"
	"net/netip"

	"github.com/capigen/capigen/plugins/gcp/internal/config"
	"github.com/capigen/capigen/sdk"
)

// placeSubnets gives each subnet its range: the one that it has, or else a half of the machine network.
func (p *planner) placeSubnets() {
	network := p.MachineNetwork()
	for i, subnet := range p.NamedSubnets() {
		half := cmp.Or(sdk.Subnet(network, 2, i), network) // one that has no halves stands for both
		p.subnetRanges[i] = half.String()
		if p.ExistingNetwork() && subnet.Name != "" {
			p.subnetRanges[i] = p.existingRange(subnet, half)
		}
	}
}

func (p *planner) existingRange(subnet config.NamedSubnet, assumed netip.Prefix) string {
	text, fact := p.Facts.Subnets[subnet.Name], p.FactsPath.Child("subnets", subnet.Name)
	if text == "" {
		p.reportMissing(missingFact{at: subnet.Path, fact: fact, assumed: assumed, example: "subnets:\n    " + subnet.Name + ": 10.0.0.0/19"})
		return assumed.String()
	}
	cidr, err := netip.ParsePrefix(text)
	switch {
	case err != nil || !cidr.Addr().Is4():
		p.out.Error(fact, sdk.CodeInvalid, "must be an IPv4 network, such as 10.0.0.0/19")
	case !p.HoldsSubnet(cidr):
		p.out.Warning(subnet.Path, sdk.CodeRisky, "its addresses, %s, are in no machine network", cidr).
			Hint("add them to networking.machineNetwork")
	}
	return text
}

// firewallManagement returns who makes the firewall rules, or "" at a release that does not say.
func (p *planner) firewallManagement() string {
	at := p.PlatformPath.Child("firewallRulesManagement")
	switch permitted := p.Facts.FirewallPermissions; {
	case !p.Profile.FirewallManagement || p.Invalid(at):
		return ""
	case !p.FirewallDependsOnLogin():
		return cmp.Or(p.Platform.FirewallRules, config.Managed)
	case permitted == nil:
		p.reportMissing(missingFact{
			at: at, fact: p.FactsPath.Child("firewallPermissions"), assumed: true, example: "firewallPermissions: true",
			otherwise: "set firewallRulesManagement to Managed or Unmanaged",
		})
	case !*permitted:
		return config.Unmanaged
	}
	return config.Managed
}
