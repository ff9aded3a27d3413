package provider

import (
	"maps"
	"net/netip"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	capa "sigs.k8s.io/cluster-api-provider-aws/v2/api/v1beta2"
)

func (p *plan) cluster() *capa.AWSCluster {
	legacy := p.Platform.PreserveBootstrapIgnition
	spec := capa.AWSClusterSpec{
		Region:                   p.Platform.Region,
		AdditionalTags:           p.additionalTags(),
		NetworkSpec:              p.networkSpec(),
		ControlPlaneLoadBalancer: p.internalLoadBalancer(),
		S3Bucket: &capa.S3Bucket{
			Name:                    "openshift-bootstrap-data-" + p.InfraID,
			PresignedURLDuration:    &metav1.Duration{Duration: time.Hour},
			BestEffortDeleteObjects: new(p.Platform.BestEffortDeleteIgnition || legacy != nil && *legacy),
		},
	}
	if p.External() {
		spec.SecondaryControlPlaneLoadBalancer = p.externalLoadBalancer()
	}
	return &capa.AWSCluster{Spec: spec}
}

func (p *plan) additionalTags() capa.Tags {
	tags := capa.Tags{p.clusterTag(): owned}
	maps.Copy(tags, p.Platform.UserTags)
	return tags
}

func (p *plan) elasticIPPool() *capa.ElasticIPPool {
	if p.Platform.PublicIPv4Pool == "" {
		return nil
	}
	return &capa.ElasticIPPool{
		PublicIpv4Pool:              new(p.Platform.PublicIPv4Pool),
		PublicIpv4PoolFallBackOrder: new(capa.PublicIpv4PoolFallbackOrderAmazonPool),
	}
}

func (p *plan) networkSpec() capa.NetworkSpec {
	networks := []netip.Prefix{p.network}
	if p.Profile.AllMachineNetworks {
		networks = p.MachineNetworks()
	}
	sshFrom := networks
	if p.External() {
		sshFrom = p.anywhere()
	}
	spec := capa.NetworkSpec{
		VPC: capa.VPCSpec{ID: p.vpc, ElasticIPPool: p.elasticIPPool()},
		CNI: &capa.CNISpec{CNIIngressRules: p.nodeToNodeRules()},
		AdditionalControlPlaneIngressRules: []capa.IngressRule{
			fromGroups("MCS traffic from cluster network", machineConfigPort,
				capa.SecurityGroupNode, capa.SecurityGroupControlPlane, capa.SecurityGroupAPIServerLB),
			fromGroups("controller-manager", 10257, capa.SecurityGroupControlPlane, capa.SecurityGroupNode),
			fromGroups("kube-scheduler", 10259, capa.SecurityGroupControlPlane, capa.SecurityGroupNode),
		},
	}
	// The installer finds these rules by their descriptions, to remove them after bootstrap.
	if p.Profile.KonnectivityRule {
		spec.AdditionalControlPlaneIngressRules = append(spec.AdditionalControlPlaneIngressRules,
			fromGroups("Bootstrap Konnectivity", 8091, capa.SecurityGroupControlPlane, capa.SecurityGroupNode))
	}
	spec.AdditionalControlPlaneIngressRules = append(spec.AdditionalControlPlaneIngressRules,
		fromNetworks("Bootstrap SSH Access", 22, sshFrom...))
	for _, network := range networks {
		spec.NodePortIngressRuleCidrBlocks = append(spec.NodePortIngressRuleCidrBlocks, network.String())
	}
	if p.ManagedVPC() {
		spec.VPC.CidrBlock = p.network.String()
	}
	if p.DualStack() {
		spec.VPC.IPv6 = &capa.IPv6{} // its presence turns IPv6 on
	}
	for _, s := range p.subnets {
		spec.Subnets = append(spec.Subnets, capa.SubnetSpec{
			ID:               s.id,
			AvailabilityZone: s.zone.Name,
			CidrBlock:        s.cidr.String(),
			IsPublic:         s.public,
			IsIPv6:           p.DualStack() && !s.exists,
		})
	}
	return spec
}
