package provider

import (
	"encoding/binary"
	"net/netip"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	capz "sigs.k8s.io/cluster-api-provider-azure/api/v1beta1"

	"github.com/capigen/capigen/plugins/azure/internal/config"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/kube"
)

func (p *plan) cluster(subscription string) *capz.AzureCluster {
	network := capz.NetworkSpec{
		NetworkClassSpec: capz.NetworkClassSpec{PrivateDNSZoneName: p.Config.ClusterDomain()},
		Vnet: capz.VnetSpec{
			ID:            p.vnet.ID,
			Name:          p.Platform.VirtualNetwork,
			ResourceGroup: p.Platform.NetworkResourceGroupName,
			VnetClassSpec: capz.VnetClassSpec{CIDRBlocks: []string{p.Network().String()}},
		},
		Subnets:     p.subnets(),
		APIServerLB: p.apiServerLoadBalancer(),
	}
	if name := p.publicLoadBalancer(); name != "" {
		network.ControlPlaneOutboundLB = &capz.LoadBalancerSpec{Name: name, FrontendIPsCount: new(int32(1))}
	}
	identity := &corev1.ObjectReference{APIVersion: capz.GroupVersion.String(), Kind: capz.AzureClusterIdentityKind, Name: p.InfraID}
	return &capz.AzureCluster{Spec: capz.AzureClusterSpec{
		AzureClusterClassSpec: capz.AzureClusterClassSpec{
			SubscriptionID:   subscription,
			Location:         p.Platform.Region,
			AzureEnvironment: p.Platform.CloudName,
			AdditionalTags:   p.Platform.UserTags,
			IdentityRef:      identity,
		},
		ResourceGroup: p.ResourceGroup(),
		NetworkSpec:   network,
	}}
}

// apiServerLoadBalancer is internal whatever publish says: the installer adds the
// public one by itself.
func (p *plan) apiServerLoadBalancer() *capz.LoadBalancerSpec {
	name := p.internalLoadBalancer()
	balancer := &capz.LoadBalancerSpec{
		Name:                  name,
		BackendPool:           capz.BackendPool{Name: name},
		LoadBalancerClassSpec: capz.LoadBalancerClassSpec{Type: capz.Internal},
	}
	if address := p.vnet.InternalLoadBalancerIP; address != "" {
		balancer.FrontendIPs = []capz.FrontendIP{{Name: name + "-frontEnd", FrontendIPClass: capz.FrontendIPClass{PrivateIPAddress: address}}}
	}
	return balancer
}

// subnets gives each role half of the machine network, as the installer does even
// in an existing network whose real subnets are others.
func (p *plan) subnets() capz.Subnets {
	subnet := func(pool string, role capz.SubnetRole, network netip.Prefix) capz.SubnetSpec {
		return capz.SubnetSpec{
			SubnetClassSpec: capz.SubnetClassSpec{Name: p.subnetOf(pool), Role: role, CIDRBlocks: []string{network.String()}},
			SecurityGroup:   p.securityGroup(),
		}
	}
	lower, upper := halves(p.Network())
	nodes := subnet(sdk.PoolWorker, capz.SubnetNode, upper)
	if p.Platform.OutboundType != config.OutboundNATGateway {
		nodes.ID = "UNKNOWN" // the controller gives a NAT gateway to a node subnet with no ID
	}
	return capz.Subnets{subnet(sdk.PoolMaster, capz.SubnetControlPlane, lower), nodes}
}

// halves splits an IPv4 network of at least two addresses.
func halves(network netip.Prefix) (lower, upper netip.Prefix) {
	bits, address := network.Bits()+1, network.Addr().As4()
	binary.BigEndian.PutUint32(address[:], binary.BigEndian.Uint32(address[:])|1<<(32-bits))
	return netip.PrefixFrom(network.Addr(), bits), netip.PrefixFrom(netip.AddrFrom4(address), bits)
}

func (p *plan) securityGroup() capz.SecurityGroup {
	source := "*"
	if p.Config.Publish == sdk.PublishInternal {
		source = p.Network().String()
	}
	return capz.SecurityGroup{
		Name: p.InfraID + "-nsg",
		SecurityGroupClass: capz.SecurityGroupClass{SecurityRules: capz.SecurityRules{{
			Name:             "apiserver_in",
			Protocol:         capz.SecurityGroupProtocolTCP,
			Direction:        capz.SecurityRuleDirectionInbound,
			Priority:         101,
			Source:           &source,
			SourcePorts:      new("*"),
			Destination:      new("*"),
			DestinationPorts: new(strconv.Itoa(kube.APIServerPort)),
			Action:           capz.SecurityRuleActionAllow,
		}}},
	}
}
