// Package provider builds the Cluster API and Machine API objects of a cluster on Nutanix.
package provider

import (
	_ "embed"

	capx "github.com/nutanix-cloud-native/cluster-api-provider-nutanix/api/v1beta1"

	"github.com/capigen/capigen/plugins/nutanix/internal/config"
	"github.com/capigen/capigen/plugins/nutanix/internal/discover"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/kube"
)

//go:embed starter/install-config.yaml
var starterConfig string

// New returns the Nutanix provider.
func New() sdk.Provider[config.Platform, config.Machine, config.Facts] {
	return sdk.Provider[config.Platform, config.Machine, config.Facts]{
		Name:            "nutanix",
		Version:         "0.3.0",
		Releases:        config.Releases(),
		Generate:        generate,
		GenerateEnv:     config.Env(),
		Pools:           pools(),
		Discover:        discover.Online,
		DiscoverEnv:     config.Env(),
		ClusterAPIKinds: []string{"NutanixCluster", "NutanixFailureDomain", "NutanixMachine"},
		Types:           kube.Types(new(capx.NutanixCluster), new(capx.NutanixMachine), new(machineSpec)),
		StarterConfig:   starterConfig,
	}
}

func generate(req *config.Request, out *sdk.Response) {
	cluster := config.Resolve(req, &out.Diagnostics)
	plan := place(cluster, &out.Diagnostics)
	secret := credentialsSecret(cluster, &out.Diagnostics)
	if out.HasErrors() {
		return
	}
	if req.Wanted.ClusterAPI {
		plan.clusterAPI(secret).AddTo(out)
	}
	if req.Wanted.MachineAPI {
		plan.machineAPI().AddTo(out)
		out.LeaveToChance(randomSetNumbers())
	}
}
