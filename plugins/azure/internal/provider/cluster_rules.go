package provider

import (
	"fmt"
	"strconv"

	capz "sigs.k8s.io/cluster-api-provider-azure/api/v1beta1"

	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/kube"
)

const (
	sshPort          = 22
	konnectivityPort = 8091
)

// An opening is a port that the security group lets in.
type opening struct {
	name string
	port int
	// publicPriority is that of its one rule in a cluster whose API is public.
	publicPriority int32
}

// securityRules returns those of the security group that all subnets share.
func (p *plan) securityRules() capz.SecurityRules {
	if !p.Profile.RulesPerRange {
		return p.rulesOfFirstNetwork()
	}
	openings := []opening{{"apiserver_in", kube.APIServerPort, 100}, {"ssh_in", sshPort, 220}}
	if p.Profile.KonnectivityRule {
		openings = append(openings, opening{"konnectivity_in", konnectivityPort, 230})
	}
	if p.Publishing().APIServer == sdk.PublishInternal {
		return p.rulesPerRange(openings)
	}
	var rules capz.SecurityRules
	for _, o := range openings {
		rules = append(rules, allow(o.name, o.publicPriority, o.port, "*"))
	}
	return rules
}

func (p *plan) rulesOfFirstNetwork() capz.SecurityRules {
	source := "*"
	if p.Config.Publish == sdk.PublishInternal {
		source = p.machineNetworks()[0].String()
	}
	rules := capz.SecurityRules{allow("apiserver_in", 101, kube.APIServerPort, source)}
	if p.Profile.SSHRule {
		rules = append(rules, allow(p.InfraID+"_ssh_in", 220, sshPort, source))
	}
	return rules
}

func (p *plan) rulesPerRange(openings []opening) capz.SecurityRules {
	var rules capz.SecurityRules
	priority := int32(100)
	add := func(family string, b blocks) {
		for i, block := range b.uncut {
			for _, o := range openings {
				rules = append(rules, allow(fmt.Sprintf("%s_%s_%02d", o.name, family, i), priority, o.port, block.String()))
				priority += 10
			}
		}
	}
	add("ipv4", p.network.ipv4)
	add("ipv6", p.network.ipv6)
	return rules
}

func allow(name string, priority int32, port int, source string) capz.SecurityRule {
	return capz.SecurityRule{
		Name:             name,
		Protocol:         capz.SecurityGroupProtocolTCP,
		Direction:        capz.SecurityRuleDirectionInbound,
		Priority:         priority,
		Source:           &source,
		SourcePorts:      new("*"),
		Destination:      new("*"),
		DestinationPorts: new(strconv.Itoa(port)),
		Action:           capz.SecurityRuleActionAllow,
	}
}
