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

//go:embed starter.yaml
var starterConfig string

// New returns the vSphere provider.
func New() sdk.Provider[config.Platform, config.Pool, config.Facts] {
	login := []string{config.UserVariable, config.PasswordVariable}
	return sdk.Provider[config.Platform, config.Pool, config.Facts]{
		Name:            "vsphere",
		Version:         "0.1.0",
		Generate:        generate,
		GenerateEnv:     login,
		Discover:        discover.Discover,
		DiscoverEnv:     login,
		ClusterAPIKinds: []string{"VSphereCluster", "VSphereMachine"},
		MachineAPIKinds: []string{"IPAddress", "IPAddressClaim"},
		Types:           kube.Types(new(capv.VSphereCluster), new(capv.VSphereMachine), new(machinev1beta1.VSphereMachineProviderSpec)),
		StarterConfig:   starterConfig,
	}
}

func generate(req *config.Request, out *sdk.Response) {
	site := config.Resolve(req, &out.Diagnostics)
	config.CheckFacts(req, &out.Diagnostics)
	if needsLogin(req) {
		for _, v := range site.VCenters {
			v.LoadLogin(req.Env, &out.Diagnostics, "only the Secrets need it: `--secrets omit` leaves them out")
		}
	}
	if out.HasErrors() {
		return
	}

	p := place(req, site)
	p.check(req, &out.Diagnostics)
	if out.HasErrors() {
		return
	}
	addClusterAPI(req, site, p, out)
	addMachineAPI(req, p, out)
	addAddresses(p, out)
}

func needsLogin(req *config.Request) bool { return req.Wanted.ClusterAPI && req.Wanted.Secrets }
