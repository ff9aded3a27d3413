// Package provider turns an Azure install-config into Cluster API and Machine API objects.
package provider

import (
	_ "embed"

	machinev1beta1 "github.com/openshift/api/machine/v1beta1"
	capz "sigs.k8s.io/cluster-api-provider-azure/api/v1beta1"

	"github.com/capigen/capigen/plugins/azure/internal/config"
	"github.com/capigen/capigen/plugins/azure/internal/discover"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/kube"
)

var (
	//go:embed starter/install-config.yaml
	starterConfig string
	//go:embed starter/facts.yaml
	starterFacts string
)

// New returns the Azure provider.
func New() sdk.Provider[config.Platform, config.Machine, config.Facts] {
	return sdk.Provider[config.Platform, config.Machine, config.Facts]{
		Name:            "azure",
		Version:         "0.3.0",
		Releases:        config.Releases(),
		Generate:        generate,
		GenerateEnv:     []string{config.AuthLocationVariable, config.HomeVariable},
		Pools:           pools(),
		Discover:        discover.Online,
		DiscoverOffline: discover.Offline,
		DiscoverEnv:     discover.Env(),
		ClusterAPIKinds: []string{"AzureCluster", "AzureClusterIdentity", "AzureMachine"},
		Types:           kube.Types(new(capz.AzureCluster), new(capz.AzureMachine), new(machinev1beta1.AzureMachineProviderSpec)),
		StarterConfig:   starterConfig,
		StarterFacts:    starterFacts,
	}
}

func generate(req *config.Request, out *sdk.Response) {
	cluster := config.Resolve(req, &out.Diagnostics)
	plan := place(cluster, &out.Diagnostics)
	creds := loadCredentials(cluster, out)
	plan.validateSubscriptions(knownSubscription(cluster), &out.Diagnostics)
	if out.HasErrors() {
		return
	}
	if req.Wanted.ClusterAPI {
		plan.clusterAPI(creds).AddTo(out)
	}
	if req.Wanted.MachineAPI {
		plan.machineAPI().AddTo(out)
	}
}
