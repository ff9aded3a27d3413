// Package provider turns an install-config for Google Cloud into Cluster API and Machine
// API objects. It places each machine once, and builds both families from that plan.
package provider

import (
	_ "embed"

	capg "sigs.k8s.io/cluster-api-provider-gcp/api/v1beta1"

	"github.com/capigen/capigen/plugins/gcp/internal/config"
	"github.com/capigen/capigen/plugins/gcp/internal/discover"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/kube"
)

var (
	//go:embed starter/install-config.yaml
	starterConfig string
	//go:embed starter/facts.yaml
	starterFacts string
)

// New returns the provider.
func New() sdk.Provider[config.Platform, config.Machine, config.Facts] {
	return sdk.Provider[config.Platform, config.Machine, config.Facts]{
		Name:            "gcp",
		Version:         "0.3.0",
		Releases:        config.Releases(),
		Generate:        generate,
		Pools:           pools(),
		Discover:        discover.Online,
		DiscoverOffline: discover.Offline,
		DiscoverEnv:     discover.Env(),
		ClusterAPIKinds: []string{"GCPCluster", "GCPMachine"},
		Types:           kube.Types(new(capg.GCPCluster), new(capg.GCPMachine), new(machineSpec)),
		StarterConfig:   starterConfig,
		StarterFacts:    starterFacts,
	}
}

func generate(req *config.Request, out *sdk.Response) {
	cluster := config.Resolve(req, &out.Diagnostics)
	plan := place(cluster, &out.Diagnostics)
	if out.HasErrors() {
		return
	}
	if req.Wanted.ClusterAPI {
		plan.clusterAPI().AddTo(out)
		out.LeaveToChance(sdk.Chance{Files: "cluster-api/" + clusterFile, Unordered: []sdk.Path{sdk.Field("spec", "failureDomains")}})
	}
	if req.Wanted.MachineAPI {
		plan.machineAPI().AddTo(out)
	}
}
