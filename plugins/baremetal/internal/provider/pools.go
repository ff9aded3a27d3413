package provider

import (
	"cmp"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/capigen/capigen/plugins/baremetal/internal/api"
	"github.com/capigen/capigen/plugins/baremetal/internal/config"
	"github.com/capigen/capigen/sdk"
)

type poolRequest = sdk.PoolRequest[config.PoolSettings, config.Facts]

// pools returns the provider's part in the machine pools of capigen.yaml. There is no
// zone, size or boot image to name, and the Machine API's webhook has no defaults.
func pools() sdk.Pools[config.PoolSettings, machineSpec, config.Facts] {
	return sdk.Pools[config.PoolSettings, machineSpec, config.Facts]{
		Apply: applySettings,
		Check: checkSpec,
		Lift:  liftSettings,

		HostSelectorFields: []string{"/hostSelector"},
	}
}

func applySettings(req *poolRequest, spec *machineSpec, _ *sdk.Diagnostics) {
	added, selector := req.Settings.HostSelector, &spec.HostSelector
	if selector.MatchLabels == nil {
		selector.MatchLabels = map[string]string{}
	}
	maps.Copy(selector.MatchLabels, added.MatchLabels)
	selector.MatchExpressions = mergeRequirements(selector.MatchExpressions, added.MatchExpressions)

	if name := req.Settings.UserData.Name; name != "" {
		spec.UserData = cmp.Or(spec.UserData, &corev1.SecretReference{})
		spec.UserData.Name = name
	}
}

// mergeRequirements returns those of base whose keys are not among the added, and then the added.
func mergeRequirements(base []api.Requirement, added []config.Requirement) []api.Requirement {
	replaced := map[string]bool{}
	for _, r := range added {
		replaced[r.Key] = true
	}
	merged := slices.DeleteFunc(slices.Clone(base), func(r api.Requirement) bool { return replaced[r.Key] })
	for _, r := range added {
		merged = append(merged, api.Requirement(r))
	}
	return merged
}
