// Package provider builds the Machine API objects and the BareMetalHosts of a cluster on bare metal.
package provider

import (
	_ "embed"

	metal3 "github.com/metal3-io/baremetal-operator/apis/metal3.io/v1alpha1"
	machinev1beta1 "github.com/openshift/api/machine/v1beta1"
	corev1 "k8s.io/api/core/v1"

	"github.com/capigen/capigen/plugins/baremetal/internal/config"
	"github.com/capigen/capigen/sdk"
)

//go:embed starter/install-config.yaml
var starterConfig string

// New returns the bare-metal provider.
func New() sdk.Provider[config.Platform, config.Machine, config.Facts] {
	return sdk.Provider[config.Platform, config.Machine, config.Facts]{
		Name:            "baremetal",
		Version:         "0.3.0",
		Releases:        config.Releases(),
		Generate:        generate,
		GenerateEnv:     config.Env(),
		Pools:           pools(),
		MachineAPIKinds: []string{"BareMetalHost", "Secret"},
		Types:           []any{new(metal3.BareMetalHost), new(corev1.Secret), new(machinev1beta1.MachineSet), new(machinev1beta1.Machine)},
		StarterConfig:   starterConfig,
	}
}

func generate(req *config.Request, out *sdk.Response) {
	cluster := config.Resolve(req, &out.Diagnostics)
	if !cluster.HasObjects() {
		return
	}
	plan := place(cluster, &out.Diagnostics)
	if !req.Wanted.MachineAPI {
		return
	}
	if req.Wanted.Secrets {
		cluster.LoadLogins(&out.Diagnostics)
	}
	resources := plan.hostResources(&out.Diagnostics)
	if !out.HasErrors() {
		plan.machineAPI(resources).AddTo(out)
	}
}
