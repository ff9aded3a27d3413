package pipeline

import (
	"strings"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/host/internal/output/outdir"
)

// replicaResets refuses the sets that would lose spec.replicas while an applier owns the field, since
// the next apply would delete it. That is so if a set's previous file has it, or, if there is none, import has seen it.
func replicaResets(dir string, objects []*manifest.Object, previous []outdir.Manifest) diagnostics {
	sets := map[string]*manifest.Object{} // those without replicas, by path
	for _, o := range objects {
		if o.Group == manifest.MachineAPIGroup && o.Kind == manifest.KindMachineSet && !hasReplicas(o) {
			sets[o.Path] = o
		}
	}
	if len(sets) == 0 {
		return nil
	}
	had := map[manifest.ID]bool{}
	for _, m := range previous {
		if set := sets[m.Path]; set != nil && m.Holds(set) {
			had[set.ID] = false
		} else if old, err := m.Object(); err == nil {
			had[old.ID] = hasReplicas(old)
		}
	}

	var names []string
	var namespace string // a cluster's sets have one
	for _, o := range objects {
		if hadReplicas, written := had[o.ID]; sets[o.Path] != nil && (hadReplicas || !written && o.AppliedReplicas) {
			names = append(names, o.Name)
			namespace = o.Namespace
		}
	}
	if len(names) == 0 {
		return nil
	}
	d := diag.Error(dir, diag.ResetsReplicas,
		"these MachineSets lose their replicas, so the next apply would reset each to 1 machine: "+strings.Join(names, ", "),
		machineset.HandOverReplicas(namespace, names))
	d.Consent = diag.AcceptableOnceMended
	return diagnostics{d}
}

func hasReplicas(set *manifest.Object) bool { return set.Root.Get(machineset.Replicas...) != nil }
