package provider

import (
	"slices"

	"github.com/capigen/capigen/plugins/baremetal/internal/api"
	"github.com/capigen/capigen/plugins/baremetal/internal/config"
	"github.com/capigen/capigen/sdk"
)

// liftSettings returns the settings that take base as near to spec as settings can.
func liftSettings(base, spec *machineSpec) config.PoolSettings {
	return config.PoolSettings{
		HostSelector: config.HostSelector{
			MatchLabels:      liftLabels(base.HostSelector.MatchLabels, spec.HostSelector.MatchLabels),
			MatchExpressions: liftRequirements(base.HostSelector.MatchExpressions, spec.HostSelector.MatchExpressions),
		},
		UserData: config.UserData{Name: sdk.Changed(userDataName(base), userDataName(spec))},
	}
}

func liftLabels(base, labels map[string]string) map[string]string {
	changed := map[string]string{}
	for key, value := range labels {
		if inherited, ok := base[key]; !ok || inherited != value {
			changed[key] = value
		}
	}
	if len(changed) == 0 {
		return nil
	}
	return changed
}

// liftRequirements returns the shortest end of wanted that gives all of it when it is merged
// into base. If there is none, a patch has to replace the list whole, and it returns nil.
func liftRequirements(base, wanted []api.Requirement) []config.Requirement {
	var added []config.Requirement
	for _, r := range wanted {
		added = append(added, config.Requirement(r))
	}
	for start := len(added); start >= 0; start-- {
		if slices.EqualFunc(mergeRequirements(base, added[start:]), wanted, api.Requirement.Equal) {
			return append([]config.Requirement(nil), added[start:]...) // nil if it is empty, and so no setting
		}
	}
	return nil
}

func userDataName(spec *machineSpec) string {
	if spec.UserData == nil {
		return ""
	}
	return spec.UserData.Name
}
