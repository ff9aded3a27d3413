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

func azureCluster(c *config.Cluster, subscription string, vnet config.VirtualNetwork) *capz.AzureCluster {
	network := capz.NetworkSpec{
		NetworkClassSpec: capz.NetworkClassSpec{PrivateDNSZoneName: c.Config.ClusterDomain()},
		Vnet: capz.VnetSpec{
			ID:            vnet.ID,
			Name:          c.Platform.VirtualNetwork,
			ResourceGroup: c.Platform.NetworkResourceGroupName,
			VnetClassSpec: capz.VnetClassSpec{CIDRBlocks: []string{c.Network().String()}},
		},
		Subnets:     subnets(c),
		APIServerLB: apiServerLoadBalancer(c, vnet.InternalLoadBalancerIP),
	}
	if name := publicLoadBalancer(c); name != "" {
		network.ControlPlaneOutboundLB = &capz.LoadBalancerSpec{Name: name, FrontendIPsCount: new(int32(1))}
	}
	return &capz.AzureCluster{Spec: capz.AzureClusterSpec{
		AzureClusterClassSpec: capz.AzureClusterClassSpec{
			SubscriptionID:   subscription,
			Location:         c.Platform.Region,
			AzureEnvironment: c.Platform.CloudName,
			AdditionalTags:   c.Platform.UserTags,
			IdentityRef:      &corev1.ObjectReference{APIVersion: capz.GroupVersion.String(), Kind: capz.AzureClusterIdentityKind, Name: c.InfraID},
		},
		ResourceGroup: c.ResourceGroup(),
		NetworkSpec:   network,
	}}
}

// apiServerLoadBalancer is internal whatever publish says: the installer adds the
// public one by itself.
func apiServerLoadBalancer(c *config.Cluster, address string) *capz.LoadBalancerSpec {
	name := internalLoadBalancer(c)
	balancer := &capz.LoadBalancerSpec{
		Name:                  name,
		BackendPool:           capz.BackendPool{Name: name},
		LoadBalancerClassSpec: capz.LoadBalancerClassSpec{Type: capz.Internal},
	}
	if address != "" {
		balancer.FrontendIPs = []capz.FrontendIP{{Name: name + "-frontEnd", FrontendIPClass: capz.FrontendIPClass{PrivateIPAddress: address}}}
	}
	return balancer
}

// subnets gives each role half of the machine network, as the installer does even
// in an existing network whose real subnets are others.
func subnets(c *config.Cluster) capz.Subnets {
	subnet := func(pool string, role capz.SubnetRole, network netip.Prefix) capz.SubnetSpec {
		return capz.SubnetSpec{
			SubnetClassSpec: capz.SubnetClassSpec{Name: subnetOf(c, pool), Role: role, CIDRBlocks: []string{network.String()}},
			SecurityGroup:   securityGroup(c),
		}
	}
	lower, upper := halves(c.Network())
	nodes := subnet(sdk.PoolWorker, capz.SubnetNode, upper)
	if c.Platform.OutboundType != config.OutboundNATGateway {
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

func securityGroup(c *config.Cluster) capz.SecurityGroup {
	source := "*"
	if c.Config.Publish == sdk.PublishInternal {
		source = c.Network().String()
	}
	return capz.SecurityGroup{
		Name: c.InfraID + "-nsg",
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
