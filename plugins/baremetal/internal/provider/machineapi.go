package provider

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/selection"

	"github.com/capigen/capigen/plugins/baremetal/internal/api"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/kube"
)

type machineSpec = api.BareMetalMachineProviderSpec

func (p *plan) machineAPI(resources []kube.Resource) kube.MachineAPI {
	objects := kube.NewMachineAPI(&p.Request.Cluster)
	objects.Masters = p.providerSpecs(p.ControlPlane.PoolSpec)
	objects.Arbiters = p.providerSpecs(p.Arbiter())
	objects.MachineSets = []kube.MachineSet{{
		Name:         kube.MachineName(p.InfraID, sdk.PoolWorker, 0),
		Pool:         sdk.PoolWorker,
		Replicas:     p.Workers().Replicas,
		ProviderSpec: p.providerSpec(sdk.PoolWorker),
		RoleLabels:   true,
	}}
	objects.Resources = resources
	return objects
}

func (p *plan) providerSpecs(pool sdk.PoolSpec) (specs []runtime.Object) {
	for range pool.Replicas {
		specs = append(specs, p.providerSpec(pool.Name))
	}
	return specs
}

func (p *plan) providerSpec(pool string) *machineSpec {
	spec := kube.Typed(api.GroupVersion, &machineSpec{
		CustomDeploy: api.CustomDeploy{Method: deployMethod},
		UserData:     &corev1.SecretReference{Name: userDataSecret(pool)},
	})
	if p.Profile.HostStreams {
		// Ruling out the other stream lets the Machine claim a host that has no such label.
		spec.HostSelector.MatchExpressions = []api.Requirement{
			{Key: streamLabel, Operator: string(selection.NotIn), Values: []string{otherStream(p.OSImageStream())}},
		}
	}
	return spec
}

func otherStream(stream string) string {
	if stream == sdk.OSStreamRHEL9 {
		return sdk.OSStreamRHEL10
	}
	return sdk.OSStreamRHEL9
}
