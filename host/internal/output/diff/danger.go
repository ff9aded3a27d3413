package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/host/internal/manifest"
)

const kindControlPlane = "ControlPlaneMachineSet"

// A Danger is something that a change would do to a running cluster, and that is not routine.
type Danger struct {
	// Code names the kind of danger. docs/output.md lists them.
	Code    string `json:"code"`
	Message string `json:"message"`
}

// dangers returns those that can be told from the one object.
func dangers(p *pair) []Danger {
	switch o := p.object(); {
	case p.hasBoth() && !p.differs():
		return nil
	case o.Kind == kindControlPlane && p.hasBoth():
		return []Danger{{"control-plane", "the control plane changes: applying this replaces its machines, one by one"}}
	case o.Kind == kindControlPlane || isControlPlaneMachine(o):
		return []Danger{{"control-plane", "the control plane changes: do not apply this to a running cluster"}}
	case p.after == nil:
		return removalDangers(o.Kind)
	case o.Kind == manifest.KindMachineSet && p.hasBoth():
		return setDangers(p)
	}
	return nil
}

func isControlPlaneMachine(o *manifest.Object) bool {
	labels := o.Root.Get("metadata", "labels")
	return labels.Get("cluster.x-k8s.io/control-plane") != nil || labels.Get(machineset.RoleLabel).Str() == "master"
}

func removalDangers(kind string) []Danger {
	switch kind {
	case "Machine":
		return []Danger{{"machine-removed", "a Machine is removed: deleting it from a cluster deletes the machine itself"}}
	case manifest.KindMachineSet:
		return []Danger{{"set-removed", "a MachineSet is removed: deleting it from a cluster deletes its machines"}}
	case manifest.KindAutoscaler:
		return []Danger{{"autoscaler-removed", "a MachineAutoscaler is removed: its MachineSet stops scaling, at whatever size it has"}}
	case manifest.KindClusterAutoscaler:
		return []Danger{{"autoscaler-removed", "the ClusterAutoscaler is removed: no pool scales without it"}}
	}
	return nil
}

func setDangers(p *pair) (found []Danger) {
	if p.differs(machineset.Selector...) {
		found = append(found, Danger{
			"selector-changed", "a MachineSet's selector changes: a cluster refuses that, and a set made anew does not own the old machines",
		})
	}
	_, had := number(p.before, machineset.Replicas)
	_, has := number(p.after, machineset.Replicas)
	if had && !has {
		found = append(found, Danger{"replicas-dropped", "a MachineSet loses its replicas: an apply deletes the field, " +
			"which leaves 1 machine. First hand the field over, with the command that `capigen generate` gives"})
	}
	if moves := zoneMoves(p); len(moves) > 0 {
		found = append(found, Danger{"zone-changed", "a MachineSet changes zone under the same name (" + strings.Join(moves, "; ") +
			"): its machines stay where they are, and new ones go elsewhere"})
	}
	if p.after.ImageUpdated && (changesImage(p) || changesArchitecture(p)) {
		found = append(found, Danger{"image-changed", "a MachineSet's image or architecture changes: the cluster updates images, " +
			"so a GitOps tool that ignores them will not apply it. For another image than the cluster's, make a new pool"})
	}
	return found
}

func zoneMoves(p *pair) (moves []string) {
	before, after := p.masked()
	for _, path := range p.after.Zone {
		if !p.before.Root.At(path).Equal(p.after.Root.At(path)) {
			was := cmp.Or(string(asJSON(before.At(path))), "none")
			now := cmp.Or(string(asJSON(after.At(path))), "none")
			moves = append(moves, fmt.Sprintf("%s from %s to %s", lastKey(path), was, now))
		}
	}
	return moves
}

func changesImage(p *pair) bool {
	_, isImage := matchers(nil, p.after.Image)
	return slices.ContainsFunc(p.fields(), func(f Field) bool {
		short, inSpec := p.inSpec(f.Path)
		return inSpec && isImage(short)
	})
}

// changesArchitecture takes a set that stops naming its architecture to keep it: a controller writes that too.
func changesArchitecture(p *pair) bool {
	was := cmp.Or(machineset.Of(p.before.Root).Architecture(), "amd64")
	now := machineset.Of(p.after.Root).Architecture()
	return now != "" && now != was
}
