package provider

import (
	"strconv"

	capa "sigs.k8s.io/cluster-api-provider-aws/v2/api/v1beta2"

	"github.com/capigen/capigen/plugins/aws/internal/config"
	"github.com/capigen/capigen/sdk/kube"
)

func (p *plan) internalLoadBalancer() *capa.AWSLoadBalancerSpec {
	const description = "Machine Config Server internal traffic from cluster"
	rule := fromNetworks(description, machineConfigPort, p.network)
	if p.Profile.MachineConfigFromGroups {
		rule = fromGroups(description, machineConfigPort, capa.SecurityGroupNode, capa.SecurityGroupControlPlane)
	}
	lb := p.loadBalancer(p.internalLoadBalancerName(), capa.ELBSchemeInternal, config.RoleInternalLB, rule)
	lb.AdditionalListeners = []capa.AdditionalListenerSpec{{
		Port:              machineConfigPort,
		Protocol:          capa.ELBProtocolTCP,
		TargetGroupIPType: lb.TargetGroupIPType,
		HealthCheck: &capa.TargetGroupHealthCheckAdditionalSpec{
			Protocol:                new(string(capa.ELBProtocolHTTPS)),
			Port:                    new(strconv.Itoa(machineConfigPort)),
			Path:                    new("/healthz"),
			IntervalSeconds:         lb.HealthCheck.IntervalSeconds,
			TimeoutSeconds:          lb.HealthCheck.TimeoutSeconds,
			ThresholdCount:          lb.HealthCheck.ThresholdCount,
			UnhealthyThresholdCount: lb.HealthCheck.UnhealthyThresholdCount,
		},
	}}
	if p.Internal() {
		lb.IngressRules = append(lb.IngressRules, fromNetworks("Kubernetes API Server traffic", kube.APIServerPort, p.anywhere()...))
	}
	if p.PublicOnly && !p.Profile.FullPublicOnly { // or Cluster API would look for private subnets
		for _, s := range p.subnets {
			lb.Subnets = append(lb.Subnets, s.id)
		}
	}
	return lb
}

func (p *plan) externalLoadBalancer() *capa.AWSLoadBalancerSpec {
	rule := fromNetworks("Kubernetes API Server traffic for public access", kube.APIServerPort, p.anywhere()...)
	return p.loadBalancer(p.externalLoadBalancerName(), capa.ELBSchemeInternetFacing, config.RoleExternalLB, rule)
}

func (p *plan) loadBalancer(name string, scheme capa.ELBScheme, role config.Role, rule capa.IngressRule) *capa.AWSLoadBalancerSpec {
	return &capa.AWSLoadBalancerSpec{
		Subnets:                p.SubnetsWithRole(role),
		TargetGroupIPType:      p.targetGroupIPType(),
		Name:                   &name,
		Scheme:                 &scheme,
		LoadBalancerType:       capa.LoadBalancerTypeNLB,
		CrossZoneLoadBalancing: true,
		IngressRules:           []capa.IngressRule{rule},
		HealthCheckProtocol:    new(capa.ELBProtocolHTTPS),
		HealthCheck: &capa.TargetGroupHealthCheckAPISpec{
			IntervalSeconds:         new(int64(10)),
			TimeoutSeconds:          new(int64(10)),
			ThresholdCount:          new(int64(2)),
			UnhealthyThresholdCount: new(int64(2)),
		},
	}
}

func (p *plan) targetGroupIPType() *capa.TargetGroupIPType {
	switch {
	case !p.Profile.TargetGroupIPType:
		return nil
	case p.IPv6Primary():
		return new(capa.TargetGroupIPTypeIPv6)
	}
	return new(capa.TargetGroupIPTypeIPv4)
}
