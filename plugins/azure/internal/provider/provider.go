// Package provider turns an Azure install-config into Cluster API and Machine API objects.
package provider

import (
	_ "embed" // for the starter

	mapi "github.com/openshift/api/machine/v1beta1"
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
		Version:         "0.1.0",
		Generate:        generate,
		GenerateEnv:     []string{config.AuthLocationVariable, config.HomeVariable},
		Discover:        discover.Client{}.Discover,
		DiscoverEnv:     discover.Env(),
		ClusterAPIKinds: []string{"AzureCluster", "AzureClusterIdentity", "AzureMachine"},
		Types:           kube.Types(new(capz.AzureCluster), new(capz.AzureMachine), new(mapi.AzureMachineProviderSpec)),
		StarterConfig:   starterConfig,
		StarterFacts:    starterFacts,
	}
}

func generate(req *config.Request, out *sdk.Response) {
	c := config.Resolve(req)
	c.Check(&out.Diagnostics)
	masters, workers := place(c, c.Master, &out.Diagnostics), place(c, c.Worker, &out.Diagnostics)

	// Only the Cluster API objects need an account and facts about the network.
	var (
		account login
		vnet    config.VirtualNetwork
	)
	withClusterAPI := writesClusterAPI(c, &out.Diagnostics)
	if withClusterAPI {
		account = loadLogin(c, out)
		vnet = lookUpNetwork(c, &out.Diagnostics)
		checkInfrastructure(c, vnet, &out.Diagnostics)
	}
	if out.HasErrors() {
		return
	}

	if withClusterAPI {
		clusterAPI(c, account, vnet, masters).AddTo(out)
	}
	if req.Wanted.MachineAPI {
		machineAPI(c, masters, workers).AddTo(out)
	}
}
