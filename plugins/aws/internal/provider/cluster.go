package provider

import (
	"maps"
	"strconv"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	capa "sigs.k8s.io/cluster-api-provider-aws/v2/api/v1beta2"

	"github.com/capigen/capigen/sdk/kube"
)

const (
	anywhere          = "0.0.0.0/0"
	machineConfigPort = 22623
)

var tcp, udp = capa.SecurityGroupProtocolTCP, capa.SecurityGroupProtocolUDP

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
		spec.SecondaryControlPlaneLoadBalancer = loadBalancer(p.externalLoadBalancerName(), capa.ELBSchemeInternetFacing,
			fromNetwork("Kubernetes API Server traffic for public access", kube.APIServerPort, anywhere))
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
	network := p.network.String()
	sshFrom := network
	if p.External() {
		sshFrom = anywhere
	}
	spec := capa.NetworkSpec{
		VPC: capa.VPCSpec{ID: p.vpc, ElasticIPPool: p.elasticIPPool()},
		CNI: &capa.CNISpec{CNIIngressRules: nodeToNodeRules()},
		AdditionalControlPlaneIngressRules: []capa.IngressRule{
			fromGroups("MCS traffic from cluster network", machineConfigPort,
				capa.SecurityGroupNode, capa.SecurityGroupControlPlane, capa.SecurityGroupAPIServerLB),
			fromGroups("controller-manager", 10257, capa.SecurityGroupControlPlane, capa.SecurityGroupNode),
			fromGroups("kube-scheduler", 10259, capa.SecurityGroupControlPlane, capa.SecurityGroupNode),
			// The installer finds this rule by its description, to remove it after bootstrap.
			fromNetwork("Bootstrap SSH Access", 22, sshFrom),
		},
		NodePortIngressRuleCidrBlocks: []string{network},
	}
	if p.ManagedVPC() {
		spec.VPC.CidrBlock = network
	}
	for _, s := range p.subnets {
		spec.Subnets = append(spec.Subnets, capa.SubnetSpec{
			ID: s.id, AvailabilityZone: s.zone.Name, CidrBlock: s.cidr.String(), IsPublic: s.public,
		})
	}
	return spec
}

func (p *plan) internalLoadBalancer() *capa.AWSLoadBalancerSpec {
	lb := loadBalancer(p.internalLoadBalancerName(), capa.ELBSchemeInternal,
		fromNetwork("Machine Config Server internal traffic from cluster", machineConfigPort, p.network.String()))
	lb.AdditionalListeners = []capa.AdditionalListenerSpec{{
		Port:     machineConfigPort,
		Protocol: capa.ELBProtocolTCP,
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
		lb.IngressRules = append(lb.IngressRules, fromNetwork("Kubernetes API Server traffic", kube.APIServerPort, anywhere))
	}
	if p.PublicOnly { // or Cluster API would look for private subnets
		for _, s := range p.subnets {
			lb.Subnets = append(lb.Subnets, s.id)
		}
	}
	return lb
}

func loadBalancer(name string, scheme capa.ELBScheme, rule capa.IngressRule) *capa.AWSLoadBalancerSpec {
	return &capa.AWSLoadBalancerSpec{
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

func fromNetwork(description string, port int64, cidr string) capa.IngressRule {
	return capa.IngressRule{Description: description, Protocol: tcp, FromPort: port, ToPort: port, CidrBlocks: []string{cidr}}
}

func fromGroups(description string, port int64, roles ...capa.SecurityGroupRole) capa.IngressRule {
	return capa.IngressRule{Description: description, Protocol: tcp, FromPort: port, ToPort: port, SourceSecurityGroupRoles: roles}
}

func nodeToNodeRules() capa.CNIIngressRules {
	const allPorts = -1
	return capa.CNIIngressRules{
		{Description: "ICMP", Protocol: capa.SecurityGroupProtocolICMP, FromPort: allPorts, ToPort: allPorts},
		{Description: "Port 22 (TCP)", Protocol: tcp, FromPort: 22, ToPort: 22},
		{Description: "Port 4789 (UDP) for VXLAN", Protocol: udp, FromPort: 4789, ToPort: 4789},
		{Description: "Port 6081 (UDP) for geneve", Protocol: udp, FromPort: 6081, ToPort: 6081},
		{Description: "Port 500 (UDP) for IKE", Protocol: udp, FromPort: 500, ToPort: 500},
		{Description: "Port 4500 (UDP) for IKE NAT", Protocol: udp, FromPort: 4500, ToPort: 4500},
		{Description: "ESP", Protocol: capa.SecurityGroupProtocolESP, FromPort: allPorts, ToPort: allPorts},
		{Description: "Port 6441-6442 (TCP) for ovndb", Protocol: tcp, FromPort: 6441, ToPort: 6442},
		{Description: "Port 9000-9999 for node ports (TCP)", Protocol: tcp, FromPort: 9000, ToPort: 9999},
		{Description: "Port 9000-9999 for node ports (UDP)", Protocol: udp, FromPort: 9000, ToPort: 9999},
		{Description: "Service node ports (TCP)", Protocol: tcp, FromPort: 30000, ToPort: 32767},
		{Description: "Service node ports (UDP)", Protocol: udp, FromPort: 30000, ToPort: 32767},
	}
}
