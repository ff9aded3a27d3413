package provider

import (
	configv1 "github.com/openshift/api/config/v1"
	machinev1 "github.com/openshift/api/machine/v1"

	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/kube"
)

func (p *plan) machineAPI() kube.MachineAPI {
	api := kube.NewMachineAPI(&p.Request.Cluster)
	for _, master := range p.masters {
		api.Masters = append(api.Masters, master)
	}
	api.ControlPlaneSet = p.controlPlaneSet()
	api.MachineSets = p.sets
	return api
}

// controlPlaneSet lists every failure domain of the pool, also one that has no master.
func (p *plan) controlPlaneSet() kube.ControlPlaneSet {
	spec, domains := *p.masters[0], p.DomainsOf(p.ControlPlane)
	if len(domains) == 0 {
		return kube.ControlPlaneSet{ProviderSpec: &spec}
	}
	spec.FailureDomain, spec.Cluster, spec.Subnets = nil, identifier{}, []identifier{}
	listed := &machinev1.FailureDomains{Platform: configv1.NutanixPlatformType}
	for _, d := range domains {
		listed.Nutanix = append(listed.Nutanix, machinev1.NutanixFailureDomainReference{Name: d.Name})
	}
	return kube.ControlPlaneSet{ProviderSpec: &spec, FailureDomains: listed}
}

// randomSetNumbers says that the installer numbers the sets of the failure domains in any order.
func randomSetNumbers() sdk.Chance {
	return sdk.Chance{
		Files:       "openshift/*_worker-machineset-*.yaml",
		Identifying: sdk.Field("spec", "template", "spec", "providerSpec", "value", "failureDomain", "name"),
	}
}
