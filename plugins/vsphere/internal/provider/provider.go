// Package provider builds the Cluster API and Machine API objects of a cluster on vSphere.
package provider

import (
	_ "embed"

	machinev1beta1 "github.com/openshift/api/machine/v1beta1"
	capv "sigs.k8s.io/cluster-api-provider-vsphere/api/govmomi/v1beta1" //nolint:staticcheck // the version that the installer writes

	"github.com/capigen/capigen/plugins/vsphere/internal/config"
	"github.com/capigen/capigen/plugins/vsphere/internal/discover"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/kube"
)

//go:embed starter/install-config.yaml
var starterConfig string

// New returns the vSphere provider.
func New() sdk.Provider[config.Platform, config.Machine, config.Facts] {
	return sdk.Provider[config.Platform, config.Machine, config.Facts]{
		Name:            "vsphere",
		Version:         "0.3.0",
		Releases:        config.Releases(),
		Generate:        generate,
		GenerateEnv:     config.Env(),
		Pools:           pools(),
		Discover:        discover.Online,
		DiscoverEnv:     config.Env(),
		ClusterAPIKinds: []string{"VSphereCluster", "VSphereDeploymentZone", "VSphereFailureDomain", "VSphereMachine"},
		MachineAPIKinds: []string{"IPAddress", "IPAddressClaim"},
		Types:           kube.Types(new(capv.VSphereCluster), new(capv.VSphereMachine), new(machinev1beta1.VSphereMachineProviderSpec)),
		StarterConfig:   starterConfig,
	}
}

func generate(req *config.Request, out *sdk.Response) {
	cluster := config.Resolve(req, &out.Diagnostics)
	plan := place(cluster, &out.Diagnostics)
	creds := loadCredentials(cluster, out)
	if out.HasErrors() {
		return
	}
	if req.Wanted.ClusterAPI {
		plan.clusterAPI(creds).AddTo(out)
	}
	if req.Wanted.MachineAPI {
		plan.machineAPI().AddTo(out)
		out.Add(plan.addresses(plan.controlPlane)...)
		for _, pool := range plan.compute {
			out.Add(plan.addresses(pool)...)
		}
	}
}
