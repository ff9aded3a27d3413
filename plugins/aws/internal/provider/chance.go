package provider

import (
	"strings"

	"github.com/capigen/capigen/sdk"
)

// chances returns what the installer leaves to chance.
func (p *plan) chances() []sdk.Chance {
	chances := []sdk.Chance{
		{Files: "cluster-api/02_infra-cluster.yaml", Unordered: fields("spec.network.subnets", "spec.controlPlaneLoadBalancer.subnets")},
		{
			Files:     "openshift/*-control-plane-machine-set.yaml",
			Unordered: fields("spec.template.machines_v1beta1_machine_openshift_io.failureDomains.aws"),
		},
	}
	if p.ManagedVPC() {
		return chances
	}
	// The AWSCluster and the ControlPlaneMachineSet still tell where these machines can be.
	chances = append(chances, sdk.Chance{Files: "cluster-api/machines/10_inframachine_*-bootstrap.yaml", Random: fields("spec.subnet")})
	if p.Profile.RandomMasterZones {
		chances = append(chances,
			sdk.Chance{Files: "cluster-api/machines/10_inframachine_*.yaml", Random: fields("spec.subnet")},
			sdk.Chance{
				Files:  "openshift/*_master-machines-*.yaml",
				Random: fields("spec.providerSpec.value.subnet", "spec.providerSpec.value.placement.availabilityZone"),
			})
	}
	return chances
}

func fields(paths ...string) (all []sdk.Path) {
	for _, path := range paths {
		all = append(all, sdk.Field(strings.Split(path, ".")...))
	}
	return all
}
