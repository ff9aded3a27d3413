package provider

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	capa "sigs.k8s.io/cluster-api-provider-aws/v2/api/v1beta2"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/kube"
)

func (p *plan) clusterAPISets(pool placedPool) []kube.ClusterAPISet {
	sets := make([]kube.ClusterAPISet, len(pool.sites))
	for i, replicas := range pool.shares() {
		s := pool.sites[i]
		sets[i] = kube.ClusterAPISet{
			Name:          p.machineSetName(pool.Name, s.zone),
			Replicas:      replicas,
			FailureDomain: s.zone.Name,
			Template:      p.machineTemplate(pool, s),
			TemplateZone:  []sdk.Path{sdk.Field("spec", "template", "spec", "subnet")},
		}
		if pool.Name == sdk.PoolEdge {
			sets[i].NodeLabels = edgeLabels(s.zone)
			sets[i].Taints = []clusterv1.MachineTaint{
				{Key: edgeRole, Effect: corev1.TaintEffectNoSchedule, Propagation: clusterv1.MachineTaintPropagationAlways},
			}
		}
	}
	return sets
}

func (p *plan) machineTemplate(pool placedPool, s site) *capa.AWSMachineTemplate {
	spec := p.clusterAPISpec(pool, s)
	spec.AdditionalSecurityGroups = slices.Insert(spec.AdditionalSecurityGroups, 0,
		clusterAPIName(p.nodeGroupName()), clusterAPIName(p.loadBalancerGroupName()))
	if s.host != "" {
		spec.Tenancy = "host"
		spec.HostAffinity = new("host")
		spec.HostID = &s.host
	}
	return kube.Typed(capa.GroupVersion, &capa.AWSMachineTemplate{
		Spec: capa.AWSMachineTemplateSpec{Template: capa.AWSMachineTemplateResource{Spec: spec}},
	})
}
