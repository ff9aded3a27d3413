package pools

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// checkHealthCheck looks at a finished spec, and the sets that it selects. checkedBy has the first check of each set.
func (b *builder) checkHealthCheck(h healthCheck, spec *tree.Node, v *inventory, checkedBy map[*finishedSet]string) {
	selector := spec.Get("selector")
	if len(selector.Get("matchLabels").Items())+len(selector.Get("matchExpressions").Items()) == 0 {
		b.out.Warning(h.origin("selector"), sdk.CodeNotAsWritten,
			"leaves the selector empty, which matches every machine, those of the control plane too").
			Hint("give it a label to match, or use pools or sets")
		return
	}
	sets := v.selected(selector)
	if i := slices.IndexFunc(sets, func(s *finishedSet) bool { return checkedBy[s] != "" }); i >= 0 {
		b.out.Warning(h.at, sdk.CodeRisky, "checks the machines of %s, as the health check %s does", sets[i].Name(), checkedBy[sets[i]]).
			Hint("either replaces a machine, whatever the other's maxUnhealthy says")
	}
	for _, s := range sets {
		checkedBy[s] = cmp.Or(checkedBy[s], h.name)
	}
	b.checkPercentage(h.origin("maxUnhealthy"), spec.Get("maxUnhealthy").Str(), sets)
	if i := slices.IndexFunc(sets, b.isPhysical); i >= 0 && tooQuickForMetal(spec) {
		b.out.Warning(h.at, sdk.CodeRisky, "may replace sound machines of %s: physical ones can need over 10 minutes to start or reboot",
			sets[i].Name()).Hint("write longer times, such as nodeStartupTimeout: 30m and unhealthyAfter: 20m")
	}
}

// origin returns where the check sets a field of its spec, whose key is the same in the files.
func (h healthCheck) origin(key string) sdk.Path {
	if h.written.Get("patch", "spec", key) != nil {
		return h.at.Child("patch", "spec", key)
	}
	return h.at.Child(key)
}

func (b *builder) checkPercentage(at sdk.Path, maxUnhealthy string, sets []*finishedSet) {
	digits, isPercentage := strings.CutSuffix(maxUnhealthy, "%")
	percent, err := strconv.Atoi(digits)
	machines := fewestMachines(sets)
	if machines == 0 && anyAutoscaled(sets) {
		machines = 1
	}
	if isPercentage && err == nil && machines > 0 && percent*machines < 100 {
		b.out.Warning(at, sdk.CodeRisky, "%s of %d rounds down to 0 machines, so none would be replaced", maxUnhealthy, machines).
			Hint("write a number of machines, such as 1")
	}
}

// isPhysical reports whether a set's machines are, as those are that claim existing hosts.
func (b *builder) isPhysical(s *finishedSet) bool {
	return s.physical || len(b.provider.GetHostSelectorFields()) > 0
}

func tooQuickForMetal(spec *tree.Node) bool {
	const boot = 10 * time.Minute
	startup, err := time.ParseDuration(cmp.Or(spec.Get("nodeStartupTimeout").Str(), "10m"))
	if err == nil && 0 < startup && startup <= boot {
		return true
	}
	return slices.ContainsFunc(spec.Get("unhealthyConditions").Items(), func(condition *tree.Node) bool {
		timeout, err := time.ParseDuration(condition.Get("timeout").Str())
		return err == nil && timeout <= boot && condition.Get("type").Str() == "Ready"
	})
}
