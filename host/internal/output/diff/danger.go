package diff

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/capigen/capigen/sdk/driver"
)

// danger says what is not routine about a change, or returns "". Either version may be nil.
func danger(before, after *driver.Object) string {
	o := cmp.Or(after, before)
	switch {
	case before != nil && after != nil && before.Field("") == after.Field(""):
		return ""
	case o.Kind == "ControlPlaneMachineSet" && before != nil && after != nil:
		return "the control plane changes: applying this replaces its machines, one by one"
	case o.Kind == "ControlPlaneMachineSet" || isControlPlaneMachine(o):
		return "the control plane changes: do not apply this to a running cluster"
	case o.Kind == "Machine" && after == nil:
		return "a Machine is removed: deleting it from a cluster deletes the machine itself"
	case o.Kind != "MachineSet" || before == nil:
		return ""
	case after == nil:
		return "a MachineSet is removed: deleting it from a cluster deletes its machines"
	}

	var moves []string
	for _, path := range after.Zone {
		if was, now := before.Field(path), after.Field(path); was != now {
			moves = append(moves, fmt.Sprintf("%s from %s to %s", path[strings.LastIndexByte(path, '.')+1:], cmp.Or(was, "none"), cmp.Or(now, "none")))
		}
	}
	if len(moves) == 0 {
		return ""
	}
	return "a MachineSet changes zone under the same name (" + strings.Join(moves, "; ") + "): its machines stay where they are, and new ones go elsewhere"
}

func isControlPlaneMachine(o *driver.Object) bool {
	return o.Field(`metadata.labels["cluster.x-k8s.io/control-plane"]`) != "" ||
		o.Field(`metadata.labels["machine.openshift.io/cluster-api-machine-role"]`) == `"master"`
}
