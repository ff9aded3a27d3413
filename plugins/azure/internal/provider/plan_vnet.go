package provider

import (
	"cmp"
	"fmt"
	"net/netip"
	"strings"

	"github.com/capigen/capigen/plugins/azure/internal/config"
	"github.com/capigen/capigen/sdk"
)

// lookUpNetwork fills in what the facts tell of an existing network.
func (p *plan) lookUpNetwork(out *sdk.Diagnostics) {
	n, field := &p.network, p.PlatformPath.Child("virtualNetwork")
	at, fact := p.FactsPath.Child("virtualNetwork"), p.Facts.VirtualNetwork
	if fact == nil {
		p.withoutNetworkFact(field, at, out)
		return
	}

	const maxID = 1024 // longer than any that Azure makes; each subnet repeats it
	switch n.id = fact.ID; {
	case len(n.id) > maxID && p.Profile.SubnetList:
		out.Error(at.Child("id"), sdk.CodeInvalid, "is longer than %d characters", maxID)
	case n.id == "" && p.Assume && p.Profile.NetworkRanges:
		out.Warning(field, sdk.CodeAssumed, "without the fact %s, assuming that the network is in the cluster's subscription", at.Child("id"))
	case n.id == "":
		out.Error(at.Child("id"), sdk.CodeMissing, "is required").Hint("`capigen discover` finds it")
	}
	if p.Profile.NetworkRanges {
		n.ranges = parseRanges(fact.AddressPrefixes, at.Child("addressPrefixes"), out)
		for _, subnet := range n.subnets {
			if subnet.name == "" {
				continue // reported already
			}
			key, _ := config.FindKey(fact.Subnets, subnet.name)
			subnet.ranges = parseRanges(fact.Subnets[key], at.Child("subnets", cmp.Or(key, subnet.name)), out)
		}
	}
	p.validateNetworkFact(at, out)
	if p.Platform.OnStack() && p.Profile.StackClusterAPI {
		n.loadBalancerIP = p.stackLoadBalancerIP()
	} else {
		n.loadBalancerIP = p.parseLoadBalancerIP(fact.InternalLoadBalancerIP, at.Child("internalLoadBalancerIP"), out)
	}
}

func (p *plan) withoutNetworkFact(field, fact sdk.Path, out *sdk.Diagnostics) {
	if p.Invalid(fact) {
		return
	}
	if !p.Profile.NetworkRanges {
		out.Warning(field, sdk.CodeMissingFact,
			"without the fact %s, the network's name stands in for its ID, and the internal load balancer gets no address", fact).
			Hint(addToFacts + "virtualNetwork: {id: /subscriptions/…, internalLoadBalancerIP: …}")
		// Any ID tells the controller that the network is not its own to manage.
		p.network.id = p.Platform.VirtualNetwork
		return
	}
	example := []string{
		"azure:", "  virtualNetwork:", "    id: /subscriptions/…", "    internalLoadBalancerIP: …", "    addressPrefixes: […]", "    subnets:",
	}
	for _, subnet := range p.network.subnets {
		example = append(example, fmt.Sprintf("      %.256q: […]", subnet.name))
	}
	out.MissingFact(field, fact, strings.Join(example, "\n"))
}

func parseRanges(texts []string, at sdk.Path, out *sdk.Diagnostics) []netip.Prefix {
	if len(texts) == 0 {
		out.Error(at, sdk.CodeMissing, "is required: a list of address ranges").Hint("`capigen discover` finds them")
	}
	var ranges []netip.Prefix
	for i, text := range texts {
		prefix, err := netip.ParsePrefix(text)
		if err != nil {
			out.Error(at.Index(i), sdk.CodeInvalid, "must be a CIDR, such as 10.0.0.0/24")
			return nil
		}
		ranges = append(ranges, prefix)
	}
	return ranges
}

func (p *plan) parseLoadBalancerIP(text string, at sdk.Path, out *sdk.Diagnostics) netip.Addr {
	switch address, ok := sdk.ParseIP(text); {
	case !ok || !address.Is4():
		out.Error(at, sdk.CodeInvalid, "must be an IPv4 address").Hint("`capigen discover` finds a free one")
	case p.Config.Networking.InMachineNetwork(address):
		return address
	case !p.Invalid(sdk.Field("networking", "machineNetwork")):
		out.Error(at, sdk.CodeConflict, "%s is in none of the machine networks", address).
			Hint("correct networking.machineNetwork, or run `capigen discover` again")
	}
	return netip.Addr{}
}

// stackLoadBalancerIP takes the address from the subnet, without asking whether it is free.
func (p *plan) stackLoadBalancerIP() netip.Addr {
	ranges := p.network.controlPlane().ranges
	if len(ranges) == 0 {
		return netip.Addr{}
	}
	if usual := p.network.ipv4.loadBalancerIP(); p.Profile.StackUsualIP && ranges[0].Contains(usual) {
		return usual
	}
	return config.FirstUsableIP(ranges[0])
}
