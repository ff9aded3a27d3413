package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/manifest"
)

const (
	kindSet          = "MachineSet"
	kindControlPlane = "ControlPlaneMachineSet"
	kindAutoscaler   = "MachineAutoscaler"

	roleLabel    = `metadata.labels["machine.openshift.io/cluster-api-machine-role"]`
	clusterLabel = `metadata.labels["machine.openshift.io/cluster-api-cluster"]`
)

// A Danger is something that a change would do to a running cluster, and that is not routine.
type Danger struct {
	// Code names the kind of danger. docs/output.md lists them.
	Code    string `json:"code"`
	Message string `json:"message"`
}

// dangers returns those that can be told from the one object.
func dangers(p *pair) []Danger {
	switch o := p.object(); {
	case p.hasBoth() && !p.differs(""):
		return nil
	case o.Kind == kindControlPlane && p.hasBoth():
		return []Danger{{"control-plane", "the control plane changes: applying this replaces its machines, one by one"}}
	case o.Kind == kindControlPlane || isControlPlaneMachine(o):
		return []Danger{{"control-plane", "the control plane changes: do not apply this to a running cluster"}}
	case p.after == nil:
		return removalDangers(o.Kind)
	case o.Kind == kindSet && p.hasBoth():
		return setDangers(p)
	}
	return nil
}

func isControlPlaneMachine(o *manifest.Object) bool {
	return o.Field(`metadata.labels["cluster.x-k8s.io/control-plane"]`) != "" || o.Field(roleLabel) == `"master"`
}

func removalDangers(kind string) []Danger {
	switch kind {
	case "Machine":
		return []Danger{{"machine-removed", "a Machine is removed: deleting it from a cluster deletes the machine itself"}}
	case kindSet:
		return []Danger{{"set-removed", "a MachineSet is removed: deleting it from a cluster deletes its machines"}}
	case kindAutoscaler:
		return []Danger{{"autoscaler-removed", "a MachineAutoscaler is removed: its MachineSet stops scaling, at whatever size it has"}}
	case "ClusterAutoscaler":
		return []Danger{{"autoscaler-removed", "the ClusterAutoscaler is removed: no pool scales without it"}}
	}
	return nil
}

func setDangers(p *pair) (found []Danger) {
	if p.differs("spec.selector") {
		found = append(found, Danger{
			"selector-changed", "a MachineSet's selector changes: a cluster refuses that, and a set made anew does not own the old machines",
		})
	}
	if field[*int](p.before, "spec.replicas") != nil && field[*int](p.after, "spec.replicas") == nil {
		found = append(found, Danger{"replicas-dropped", "a MachineSet loses its replicas: `oc apply` deletes the field, " +
			"which leaves 1 machine. First take it out of the last applied configuration, with `oc apply edit-last-applied`"})
	}
	if moves := zoneMoves(p); len(moves) > 0 {
		found = append(found, Danger{"zone-changed", "a MachineSet changes zone under the same name (" + strings.Join(moves, "; ") +
			"): its machines stay where they are, and new ones go elsewhere"})
	}
	return found
}

func zoneMoves(p *pair) (moves []string) {
	before, after := p.masked()
	for _, path := range p.after.Zone {
		if p.differs(path) {
			was, now := cmp.Or(before.json(path), "none"), cmp.Or(after.json(path), "none")
			moves = append(moves, fmt.Sprintf("%s from %s to %s", lastKey(path), was, now))
		}
	}
	return moves
}

// templateNotes say which parts of a change will not reach the machines that exist.
func templateNotes(p *pair) []string {
	if p.object().Kind != kindSet || !p.differs("spec.template") {
		return nil
	}
	notes := []string{"a changed template reaches only new Machines: delete the old ones, one at a time, to replace them"}
	type taint struct{ Key, Effect string }
	const path = "spec.template.spec.taints"
	kept := field[[]taint](p.after, path)
	if slices.ContainsFunc(field[[]taint](p.before, path), func(t taint) bool { return !slices.Contains(kept, t) }) {
		notes = append(notes, "taints are never taken off nodes: remove them from the old Machines, and then with `oc adm taint`")
	}
	return notes
}
