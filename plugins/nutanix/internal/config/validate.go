package config

import (
	"slices"

	"github.com/capigen/capigen/sdk"
)

// MaxSubnets is the most network interfaces that a machine can have.
const MaxSubnets = 32

func (c *Cluster) validate(out *sdk.Diagnostics) {
	c.CheckRules(out, sdk.Rules{
		NameWithoutDots:  true,
		CredentialsModes: []sdk.CredentialsMode{sdk.CredentialsManual},
		Architectures:    []sdk.Architecture{sdk.AMD64},
		NoSingleNode:     true,
		IPv6:             true,
		IPv4First:        true,
	})
	c.validateVIPs(out)
	c.Platform.PrismCentral.Endpoint.validate(out, c.CentralPath("endpoint"))
	c.validateElements(out)
	c.Home.validateSubnets(out)
	c.validateDomains(out)
	c.validatePools(out)
}

func (c *Cluster) validateVIPs(out *sdk.Diagnostics) {
	vips := c.FoldVIPs(out, c.Platform.VIPFields)
	for _, list := range [][]string{vips.API.Addresses, vips.Ingress.Addresses} {
		if len(list) == 2 && !isIPv4(list[0]) { // the installer puts IPv4 first
			slices.Reverse(list)
		}
	}
	c.CheckVIPs(out, vips, sdk.VIPRules{Anywhere: true})
	c.CheckDNSRecords(out, c.Platform.DNSRecordsFields, vips)
}

func isIPv4(text string) bool {
	address, ok := sdk.ParseIP(text)
	return ok && address.Is4()
}

func (e Endpoint) validate(out *sdk.Diagnostics, at sdk.Path) {
	_, isIP := sdk.ParseIP(e.Address)
	switch {
	case e.Address == "":
		out.Error(at.Child("address"), sdk.CodeMissing, "is required")
	case !isIP && !sdk.IsDNSName(e.Address): // not quoted: a URL may hold a password
		out.Error(at.Child("address"), sdk.CodeInvalid, "is neither a host name nor an IP address").
			Hint("write it in lowercase, with no scheme, port or path")
	}
	if e.Port == 0 {
		out.Error(at.Child("port"), sdk.CodeMissing, "is required").Hint("it is usually 9440")
	}
}

func (c *Cluster) validateElements(out *sdk.Diagnostics) {
	at, elements := c.PlatformPath.Child("prismElements"), c.Platform.PrismElements
	if len(elements) > 1 {
		out.Error(at, sdk.CodeInvalid, "has %d entries, and must have exactly one", len(elements)).
			Hint("to use several Prism Elements, list them in failureDomains")
	}
	for i, element := range elements {
		element.Endpoint.validate(out, at.Index(i).Child("endpoint"))
	}
}

func (p *Place) validateSubnets(out *sdk.Diagnostics) {
	at := p.Path.Child("subnetUUIDs")
	if n := len(p.SubnetUUIDs); n > MaxSubnets {
		out.Error(at, sdk.CodeInvalid, "has %d subnets, and may have %d at most", n, MaxSubnets)
	}
	for i, id := range p.SubnetUUIDs {
		if id == "" {
			out.Error(at.Index(i), sdk.CodeInvalid, "is empty")
		}
	}
	for i, first := range sdk.Repeats(p.SubnetUUIDs) {
		if p.SubnetUUIDs[i] != "" {
			out.Error(at.Index(i), sdk.CodeDuplicate, "repeats subnetUUIDs[%d]", first)
		}
	}
}
