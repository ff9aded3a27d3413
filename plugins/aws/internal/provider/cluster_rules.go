package provider

import (
	"net/netip"

	capa "sigs.k8s.io/cluster-api-provider-aws/v2/api/v1beta2"
)

const machineConfigPort = 22623

var tcp, udp = capa.SecurityGroupProtocolTCP, capa.SecurityGroupProtocolUDP

// anywhere returns every address of the cluster's IP families.
func (p *plan) anywhere() []netip.Prefix {
	networks := []netip.Prefix{netip.MustParsePrefix("0.0.0.0/0")}
	if p.DualStack() {
		networks = append(networks, netip.MustParsePrefix("::/0"))
	}
	return networks
}

func fromNetworks(description string, port int64, networks ...netip.Prefix) capa.IngressRule {
	rule := capa.IngressRule{Description: description, Protocol: tcp, FromPort: port, ToPort: port}
	for _, network := range networks {
		if network.Addr().Is4() {
			rule.CidrBlocks = append(rule.CidrBlocks, network.String())
		} else {
			rule.IPv6CidrBlocks = append(rule.IPv6CidrBlocks, network.String())
		}
	}
	return rule
}

func fromGroups(description string, port int64, roles ...capa.SecurityGroupRole) capa.IngressRule {
	return capa.IngressRule{Description: description, Protocol: tcp, FromPort: port, ToPort: port, SourceSecurityGroupRoles: roles}
}

func (p *plan) nodeToNodeRules() capa.CNIIngressRules {
	const allPorts = -1
	rules := capa.CNIIngressRules{
		{Description: "ICMP", Protocol: capa.SecurityGroupProtocolICMP, FromPort: allPorts, ToPort: allPorts},
		{Description: "Port 22 (TCP)", Protocol: tcp, FromPort: 22, ToPort: 22},
		{Description: "Port 4789 (UDP) for VXLAN", Protocol: udp, FromPort: 4789, ToPort: 4789},
		{Description: "Port 6081 (UDP) for geneve", Protocol: udp, FromPort: 6081, ToPort: 6081},
		{Description: "Port 500 (UDP) for IKE", Protocol: udp, FromPort: 500, ToPort: 500},
		{Description: "Port 4500 (UDP) for IKE NAT", Protocol: udp, FromPort: 4500, ToPort: 4500},
		{Description: "ESP", Protocol: capa.SecurityGroupProtocolESP, FromPort: allPorts, ToPort: allPorts},
	}
	if p.Profile.OVNDatabaseRule {
		rules = append(rules, capa.CNIIngressRule{Description: "Port 6441-6442 (TCP) for ovndb", Protocol: tcp, FromPort: 6441, ToPort: 6442})
	}
	rules = append(rules, capa.CNIIngressRules{
		{Description: "Port 9000-9999 for node ports (TCP)", Protocol: tcp, FromPort: 9000, ToPort: 9999},
		{Description: "Port 9000-9999 for node ports (UDP)", Protocol: udp, FromPort: 9000, ToPort: 9999},
		{Description: "Service node ports (TCP)", Protocol: tcp, FromPort: 30000, ToPort: 32767},
		{Description: "Service node ports (UDP)", Protocol: udp, FromPort: 30000, ToPort: 32767},
	}...)
	if p.DualStack() {
		rules = append(rules, capa.CNIIngressRule{
			Description: "ICMPv6", Protocol: capa.SecurityGroupProtocolICMPv6, FromPort: allPorts, ToPort: allPorts,
		})
	}
	return rules
}
