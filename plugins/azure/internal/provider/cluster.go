package provider

import (
	"net/netip"

	corev1 "k8s.io/api/core/v1"
	capz "sigs.k8s.io/cluster-api-provider-azure/api/v1beta1"

	"github.com/capigen/capigen/plugins/azure/internal/config"
	"github.com/capigen/capigen/sdk/kube"
)

// identity returns the AzureClusterIdentity and what it needs.
func (p *plan) identity(creds credentials) []kube.Resource {
	secretName, secret := p.InfraID+"-azure-client-secret", &corev1.Secret{}
	if p.Wanted.Secrets {
		secret.StringData = map[string]string{"clientSecret": creds.secret}
	}
	spec := capz.AzureClusterIdentitySpec{
		Type:              capz.UserAssignedMSI,
		TenantID:          creds.TenantID,
		ClientID:          creds.ClientID,
		AllowedNamespaces: &capz.AllowedNamespaces{}, // empty allows all; absent would allow none
	}
	switch creds.Identity {
	case config.ServicePrincipal:
		spec.Type = capz.ServicePrincipal
		spec.ClientSecret = corev1.SecretReference{Name: secretName, Namespace: kube.ClusterAPINamespace}
	case config.Certificate:
		spec.Type = capz.ServicePrincipalCertificate
		spec.CertPath = creds.CertificatePath
	}
	resources := []kube.Resource{
		{File: "00_azure-namespace.yaml", Name: "capz-system", Object: &corev1.Namespace{}},
		{File: "01_azure-cluster-controller-identity-default.yaml", Object: &capz.AzureClusterIdentity{Spec: spec}},
	}
	if hasSecret(p.Cluster, creds.Account) {
		resources = append(resources, kube.Resource{File: "01_azure-client-secret.yaml", Name: secretName, Object: secret})
	}
	return resources
}

func (p *plan) cluster() *capz.AzureCluster {
	identity := &corev1.ObjectReference{APIVersion: capz.GroupVersion.String(), Kind: capz.AzureClusterIdentityKind, Name: p.InfraID}
	return &capz.AzureCluster{Spec: capz.AzureClusterSpec{
		AzureClusterClassSpec: capz.AzureClusterClassSpec{
			SubscriptionID:   p.Subscription,
			Location:         p.Platform.Region,
			AzureEnvironment: p.Platform.CloudName,
			AdditionalTags:   p.Platform.UserTags,
			IdentityRef:      identity,
		},
		ResourceGroup: p.ResourceGroup(),
		NetworkSpec: capz.NetworkSpec{
			NetworkClassSpec:       capz.NetworkClassSpec{PrivateDNSZoneName: p.Config.ClusterDomain()},
			PrivateDNSZone:         p.privateDNSZone(),
			Vnet:                   p.vnet(),
			Subnets:                p.subnets(),
			APIServerLB:            p.apiServerLoadBalancer(),
			ControlPlaneOutboundLB: p.outboundLoadBalancer(),
		},
	}}
}

func (p *plan) privateDNSZone() *capz.PrivateDNSZoneMode {
	switch {
	case !p.Profile.ExplicitNetwork || p.Platform.OnStack():
		return nil
	case p.Platform.UserProvisionedDNS == config.Enabled:
		return new(capz.PrivateDNSZoneModeNone)
	}
	return new(capz.PrivateDNSZoneModeSystem)
}

func (p *plan) vnet() capz.VnetSpec {
	vnet := capz.VnetSpec{
		ID:            p.networkID(),
		Name:          p.Platform.VirtualNetwork,
		ResourceGroup: p.Platform.NetworkResourceGroupName,
		VnetClassSpec: capz.VnetClassSpec{CIDRBlocks: cidrs(p.network.ranges)},
	}
	if p.Profile.ExplicitNetwork && !p.Platform.HasVirtualNetwork() {
		vnet.ResourceGroup = p.Platform.ResourceGroupName
	}
	return vnet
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
	if address := p.network.loadBalancerIP; address.IsValid() {
		balancer.FrontendIPs = []capz.FrontendIP{
			{Name: name + "-frontEnd", FrontendIPClass: capz.FrontendIPClass{PrivateIPAddress: address.String()}},
		}
	}
	return balancer
}

func (p *plan) outboundLoadBalancer() *capz.LoadBalancerSpec {
	name := p.publicLoadBalancer()
	if name == "" {
		return nil
	}
	balancer := &capz.LoadBalancerSpec{Name: name, FrontendIPsCount: new(int32(1))}
	if p.Profile.OutboundBackendPool {
		balancer.BackendPool.Name = p.InfraID + "-outbound-lb-outboundBackendPool"
	}
	return balancer
}

func (p *plan) subnets() capz.Subnets {
	var specs capz.Subnets
	group := capz.SecurityGroup{Name: p.InfraID + "-nsg", SecurityGroupClass: capz.SecurityGroupClass{SecurityRules: p.securityRules()}}
	add := func(s *subnet, exists bool) {
		spec := capz.SubnetSpec{
			SubnetClassSpec: capz.SubnetClassSpec{Name: s.name, Role: capz.SubnetRole(s.role), CIDRBlocks: cidrs(s.ranges)},
			SecurityGroup:   group,
		}
		spec.NatGateway.Name = s.gateway
		spec.NatGateway.NatGatewayIP.Name = s.gatewayIP
		if s.zone != "" {
			spec.NatGateway.Zones = []string{s.zone}
		}
		switch {
		case exists && p.Profile.SubnetList:
			spec.ID = p.networkID() + "/subnets/" + s.name
		case s.role == config.RoleNode && !p.Platform.UsesNATGateway():
			spec.ID = "UNKNOWN" // the controller gives a NAT gateway to a node subnet with no ID
		}
		specs = append(specs, spec)
	}
	for _, s := range p.network.spare {
		add(s, false)
	}
	for _, s := range p.network.subnets {
		add(s, p.Platform.HasVirtualNetwork())
	}
	return specs
}

func cidrs(ranges []netip.Prefix) []string {
	texts := make([]string, len(ranges))
	for i, r := range ranges {
		texts[i] = r.String()
	}
	return texts
}
