// Package provider builds the objects of an OpenStack cluster.
package provider

import (
	_ "embed"

	"github.com/capigen/capigen/plugins/openstack/internal/config"
	"github.com/capigen/capigen/plugins/openstack/internal/discover"
	"github.com/capigen/capigen/sdk"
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
