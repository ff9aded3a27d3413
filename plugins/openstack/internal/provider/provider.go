// Package provider builds the objects of an OpenStack cluster.
package provider

import (
	_ "embed"

	machinev1alpha1 "github.com/openshift/api/machine/v1alpha1"
	capo "sigs.k8s.io/cluster-api-provider-openstack/api/v1beta1"

	"github.com/capigen/capigen/plugins/openstack/internal/config"
	"github.com/capigen/capigen/plugins/openstack/internal/discover"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/kube"
)

//go:embed starter/install-config.yaml
var starterConfig string

// New returns the provider.
func New() sdk.Provider[config.Platform, config.Machine, config.Facts] {
	return sdk.Provider[config.Platform, config.Machine, config.Facts]{
		Name:            "openstack",
		Version:         "0.3.0",
		Releases:        config.Releases(),
		Generate:        generate,
		GenerateEnv:     discover.Env(),
		Pools:           pools(),
		Discover:        discover.Online,
		DiscoverEnv:     discover.Env(),
		ClusterAPIKinds: []string{"OpenStackCluster", "OpenStackMachine"},
		Types:           kube.Types(new(capo.OpenStackCluster), new(capo.OpenStackMachine), new(machinev1alpha1.OpenstackProviderSpec)),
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
	}
}
