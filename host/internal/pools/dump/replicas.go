package dump

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/input/conform"
	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// Scaling is what a dump tells of who decides a MachineSet's replicas.
type Scaling struct {
	// Autoscaler is the one that is imported with the set, or nil.
	Autoscaler *Object
	// Targeted is set if a MachineAutoscaler of the dump scales the set, even one that is left out.
	Targeted bool
	// Autoscaled is set if that does, or one of the set's annotations.
	Autoscaled bool
	// Min is the least that the set is scaled to. FromZero is set if it has a range, and that is 0.
	Min      int
	FromZero bool
	// NamedAutoscaler is the MachineAutoscaler that the operator has noted on the set, or "".
	NamedAutoscaler string
	// Owner says what an apply without replicas does to the set.
	Owner Owner
}

// An Owner is who has a set's replicas, in the eyes of `oc apply` and the GitOps tools.
type Owner int

// The owners.
const (
	// NoApplier means that an apply without the field leaves it as it is.
	NoApplier Owner = iota
	// Applier means that such an apply deletes the field, which the CRD then defaults to 1.
	Applier
	// UnknownOwner means that a tool applies the set, and the dump lacks the managed fields that would tell.
	UnknownOwner
)

// readScaling reads a set that has not been cleaned yet.
func readScaling(set machineset.Set) Scaling {
	s := Scaling{Autoscaled: set.ScaledByAnnotation(), Owner: ownerOf(set)}
	if r, found := set.Range(); found {
		s.Min, s.FromZero = r.Min, r.Min == 0
	}
	if named := set.Get(machineset.Annotations).Get(machineset.AutoscalerAnnotation).Str(); named != "" {
		s.NamedAutoscaler = path.Base(named)
	}
	return s
}

func ownerOf(set machineset.Set) Owner {
	metadata := set.Tree.Get("metadata")
	applied, _ := tree.ParseJSON([]byte(metadata.Get("annotations", lastApplied).Str())) // nil if there is none
	if machineset.Of(applied).Get(machineset.Replicas) != nil {
		return Applier
	}
	managers := metadata.Get("managedFields").Items()
	var operations []string
	for _, manager := range managers {
		if manager.Get("fieldsV1", "f:spec", "f:replicas") != nil {
			operations = append(operations, manager.Get("operation").Str())
		}
	}
	if slices.Equal(operations, []string{"Apply"}) {
		return Applier
	}
	fromServer := cmp.Or(metadata.Get("uid"), metadata.Get("resourceVersion"), metadata.Get("creationTimestamp")) != nil
	marks := slices.Concat(metadata.Get("labels").Items(), metadata.Get("annotations").Items())
	if fromServer && len(managers) == 0 && slices.ContainsFunc(marks, isTracking) {
		return UnknownOwner
	}
	return NoApplier
}

// linkAutoscalers gives each set its MachineAutoscaler, and leaves out those that scale no imported set.
func (d *Dump) linkAutoscalers() {
	sets := map[string]*Object{}
	for _, set := range d.Kept(manifest.KindMachineSet) {
		sets[set.Name] = set
	}
	for _, o := range d.Objects {
		if o.Kind != manifest.KindAutoscaler {
			continue
		}
		set := sets[machineset.TargetOf(o.Tree)]
		if set == nil || o.Namespace != set.Namespace {
			o.LeftOut = cmp.Or(o.LeftOut, "no imported MachineSet is its target")
			continue
		}
		if set.Autoscaler != nil {
			o.LeftOut = cmp.Or(o.LeftOut, "its target has another autoscaler")
			continue
		}
		set.scaleBy(o)
	}
}

func (o *Object) scaleBy(autoscaler *Object) {
	r := machineset.RangeOf(autoscaler.Tree)
	o.Targeted, o.Autoscaled = true, true
	o.Min, o.FromZero = r.Min, r.Min == 0
	if autoscaler.LeftOut == "" {
		o.Autoscaler = autoscaler
	}
	if copied, _ := o.Set().Range(); copied == r {
		o.Set().DropRange()
	}
}

// Resets returns the warnings for sets that Git has without replicas: one for all that an apply would
// reset, and one for all of which the dump does not tell.
func Resets(sets []*Object) (warnings []conform.Diagnostic) {
	byOwner := map[Owner][]*Object{}
	for _, set := range sets {
		byOwner[set.Owner] = append(byOwner[set.Owner], set)
	}
	warn := func(sets []*Object, summary, hint string) {
		subject := sets[0].String()
		if len(sets) > 1 {
			subject += fmt.Sprintf(" (and %d more)", len(sets)-1)
		}
		warnings = append(warnings, conform.Diagnostic{
			Position: sets[0].At, Warning: true, Code: string(diag.ResetsReplicas), Summary: subject + summary, Hint: hint,
		})
	}
	if applied := byOwner[Applier]; applied != nil {
		var names []string
		for _, set := range applied {
			names = append(names, set.Name)
		}
		warn(applied, " has replicas that were applied, and none in Git: the next apply would delete the field, which leaves 1 machine",
			machineset.HandOverReplicas(machineset.Namespace, names)+"\na dump that is made after that shows whether it has worked")
	}
	if unknown := byOwner[UnknownOwner]; unknown != nil {
		warn(unknown, " is applied by a tool, and has no replicas in Git: only its managed fields tell whether an apply would reset them",
			"make the dump with --show-managed-fields:\n"+Command)
	}
	return warnings
}
