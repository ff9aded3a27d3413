// Package provider turns an install-config for AWS into Cluster API and Machine
// API objects. It places each machine once, and builds both families from that plan.
package provider

import (
	_ "embed"

	machinev1beta1 "github.com/openshift/api/machine/v1beta1"
	capa "sigs.k8s.io/cluster-api-provider-aws/v2/api/v1beta2"

	"github.com/capigen/capigen/plugins/aws/internal/config"
	"github.com/capigen/capigen/plugins/aws/internal/discover"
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
		Name:            "aws",
		Version:         "0.3.0",
		Releases:        config.Releases(),
		Generate:        generate,
		GenerateEnv:     []string{config.PublicOnlyVariable},
		Pools:           pools(),
		Discover:        discover.Online,
		DiscoverOffline: discover.Offline,
		DiscoverEnv:     discover.Env(),
		ClusterAPIKinds: []string{"AWSCluster", "AWSClusterControllerIdentity", "AWSMachine"},
		MachineAPIKinds: []string{"AWSMachineTemplate"},
		Types:           kube.Types(new(capa.AWSCluster), new(capa.AWSMachine), new(machinev1beta1.AWSMachineProviderConfig)),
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
	out.LeaveToChance(plan.chances()...)
	if req.Wanted.ClusterAPI {
		plan.clusterAPI().AddTo(out)
	}
	if req.Wanted.MachineAPI {
		plan.machineAPI().AddTo(out)
	}
}
