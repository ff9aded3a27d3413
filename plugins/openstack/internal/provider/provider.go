// Package provider builds the objects of an OpenStack cluster.
package provider

import (
	_ "embed"

	machinev1alpha1 "github.com/openshift/api/machine/v1alpha1"
	capov1 "sigs.k8s.io/cluster-api-provider-openstack/api/v1beta1"

	"github.com/capigen/capigen/plugins/openstack/internal/config"
	"github.com/capigen/capigen/plugins/openstack/internal/discover"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/kube"
)

//go:embed starter.yaml
var starterConfig string

// New returns the provider.
func New() sdk.Provider[config.Platform, config.Machine, config.Facts] {
	// No other OS_* variable counts: what logs in is what goes into the Secret.
	env := []string{"OS_CLOUD", "OS_CLIENT_CONFIG_FILE", "HOME"}
	return sdk.Provider[config.Platform, config.Machine, config.Facts]{
		Name:            "openstack",
		Version:         "0.1.0",
		Generate:        generate,
		GenerateEnv:     env,
		Discover:        discover.Run,
		DiscoverEnv:     env,
		ClusterAPIKinds: []string{"OpenStackCluster", "OpenStackMachine"},
		Types:           kube.Types(new(capov1.OpenStackCluster), new(capov1.OpenStackMachine), new(machinev1alpha1.OpenstackProviderSpec)),
		StarterConfig:   starterConfig,
	}
}

func generate(req *config.Request, out *sdk.Response) {
	c := config.Resolve(req, &out.Diagnostics)
	p := place(c, &out.Diagnostics)
	secret := cloudSecret(c, out)
	if out.HasErrors() {
		return
	}
	p.clusterAPI(secret).AddTo(out)
	p.machineAPI().AddTo(out)
}
