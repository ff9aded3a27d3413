package provider

import (
	capg "sigs.k8s.io/cluster-api-provider-gcp/api/v1beta1"

	"github.com/capigen/capigen/plugins/gcp/internal/config"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/kube"
)

func (p *plan) gcpCluster() *capg.GCPCluster {
	loadBalancer := capg.InternalExternal
	if p.internal() {
		loadBalancer = capg.Internal
	}
	spec := capg.GCPClusterSpec{
		Project:             p.Platform.ProjectID,
		Region:              p.Platform.Region,
		AdditionalLabels:    p.labels(ownerLabel(p.InfraID), "capg-cluster-"+p.InfraID),
		ResourceManagerTags: p.resourceTags(),
		FailureDomains:      p.failureDomains(),
		LoadBalancer:        capg.LoadBalancerSpec{APIServerInstanceGroupTagOverride: new(sdk.PoolMaster), LoadBalancerType: &loadBalancer},
		Network:             p.networkSpec(),
		ServiceEndpoints: optional(capg.ServiceEndpoints{
			ComputeServiceEndpoint:         p.EndpointURL(config.Compute),
			ContainerServiceEndpoint:       p.EndpointURL(config.Container),
			IAMServiceEndpoint:             p.EndpointURL(config.IAM),
			ResourceManagerServiceEndpoint: p.EndpointURL(config.ResourceManager),
		}),
	}
	spec.ControlPlaneEndpoint.Port = kube.APIServerPort
	return &capg.GCPCluster{Spec: spec}
}

func (p *plan) networkSpec() capg.NetworkSpec {
	spec := capg.NetworkSpec{
		Name:                  new(p.network()),
		HostProject:           optional(p.Platform.NetworkProjectID),
		AutoCreateSubnetworks: new(false), // absent would mean true
		Firewall:              capg.FirewallSpec{DefaultRulesManagement: capg.RulesManagementPolicy(p.firewallRules)},
	}
	for i, name := range []string{p.controlPlane.subnet, p.compute[0].subnet} {
		spec.Subnets = append(spec.Subnets, capg.SubnetSpec{
			Name: name, Region: p.Platform.Region, CidrBlock: p.subnetRanges[i], Description: new("Created By OpenShift Installer"),
		})
	}
	return spec
}

func (p *plan) resourceTags() (tags capg.ResourceManagerTags) {
	for _, tag := range p.Platform.UserTags {
		tags = append(tags, capg.ResourceManagerTag(tag))
	}
	return tags
}

// optional returns a pointer to a value, or nil for the zero value.
func optional[T comparable](value T) *T {
	if value == *new(T) {
		return nil
	}
	return &value
}
