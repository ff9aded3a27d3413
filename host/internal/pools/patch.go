package pools

import (
	"reflect"
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/input/clusterfile"
	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/unstable/fieldpath"
	"github.com/capigen/capigen/sdk/unstable/mergepatch"
	"github.com/capigen/capigen/sdk/unstable/text"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// A patch is a merge patch that the user may have written.
type patch struct {
	tree *tree.Node // nil if there is none
	at   sdk.Path
}

// identityKeys lead to the fields that say which object this is.
var identityKeys = [][]string{{"apiVersion"}, {"kind"}, {"metadata", "name"}, {"metadata", "namespace"}}

// patch applies a patch to a whole object, unless it changes the object's identity or one of the fixed fields.
func (b *builder) patch(object *tree.Node, p patch, shape reflect.Type, fixed ...[]string) *tree.Node {
	if p.tree == nil {
		return object
	}
	if !b.checked[p.tree] {
		b.checked[p.tree] = true
		b.checkPatch(object, p, shape)
	}
	patched := mergepatch.Apply(object, p.tree)
	result := patched
	for _, keys := range slices.Concat(identityKeys, fixed) {
		if !object.Get(keys...).Equal(patched.Get(keys...)) {
			field := strings.Join(keys, ".")
			b.out.Error(p.at.Child(keys...), sdk.CodeConflict, "a patch cannot change %s of a %s", field, object.Get("kind").Str()).
				Hint("%s", fixedHints[field])
			result = object
		}
	}
	return result
}

var fixedHints = map[string]string{
	"metadata.name": "the key name, under sets, autoscaling or healthCheck, names an object",
	"spec.selector": "a set selects on the cluster and on its own name, and a cluster does not let a selector change",
	"spec.replicas": "the installer's sets keep the install-config's",
}

func (b *builder) checkPatch(object *tree.Node, p patch, shape reflect.Type) {
	for _, m := range mergepatch.Check(p.tree, object, shape) {
		at, code := follow(p.at, m.Steps), sdk.Code(m.Code())
		if m.Unknown {
			b.out.Warning(at, code, "%s", m.Summary).Hint("%s", m.Hint)
		} else {
			b.refuse(at, code, sdk.CodeRefusedByAPIServer, "%s", m.Summary).Hint("%s", m.Hint)
		}
	}
	for _, keys := range [][]string{machineset.Labels, machineset.MachineLabels, machineset.NodeLabels} {
		for _, label := range p.tree.Get(keys...).Items() {
			if label.Kind == tree.String && (!clusterfile.IsLabelKey(label.Key) || !clusterfile.IsLabelValue(label.Text)) {
				b.refuse(p.at.Child(keys...).Child(label.Key), sdk.CodeInvalid, sdk.CodeRefusedByAPIServer, "is not a valid label")
			}
		}
	}
	if shape == machineset.Shape {
		b.checkSetValues(p)
	}
}

// checkSetValues holds a MachineSet's patch to the rules of the pool's keys of the same names.
func (b *builder) checkSetValues(p patch) {
	oneOf := func(n *tree.Node, at sdk.Path, allowed ...string) {
		if !slices.Contains(allowed, n.Str()) {
			b.refuse(at, sdk.CodeInvalid, sdk.CodeRefusedByAPIServer, "must be %s", text.Or(allowed))
		}
	}
	spec, at := p.tree.Get("spec"), p.at.Child("spec")
	if policy := spec.Get("deletePolicy"); policy.Str() != "" {
		oneOf(policy, at.Child("deletePolicy"), "Random", "Newest", "Oldest")
	}
	if spec.Get("replicas").Int() < 0 {
		b.refuse(at.Child("replicas"), sdk.CodeInvalid, sdk.CodeRefusedByAPIServer, "must be at least 0")
	}
	for i, taint := range machineset.Of(p.tree).Get(machineset.Taints).Items() {
		at := p.at.Child(machineset.Taints...).Index(i)
		oneOf(taint.Get("effect"), at.Child("effect"), "NoSchedule", "PreferNoSchedule", "NoExecute")
		if !clusterfile.IsLabelKey(taint.Get("key").Str()) || !clusterfile.IsLabelValue(taint.Get("value").Str()) {
			b.refuse(at, sdk.CodeInvalid, sdk.CodeRefusedByAPIServer, "does not have a valid key and value")
		}
	}
}

func follow(at sdk.Path, steps []fieldpath.Step) sdk.Path {
	for _, step := range steps {
		if step.IsIndex {
			at = at.Index(step.Index)
		} else {
			at = at.Child(step.Key)
		}
	}
	return at
}

func (b *builder) patchMachineSet(s *set) {
	var fixed [][]string
	if !b.base.Imported { // an imported set keeps the selector that it has
		fixed = append(fixed, machineset.Selector)
	}
	if s.pool.installed {
		fixed = append(fixed, machineset.Replicas)
	}
	var last patch
	for _, section := range s.sections {
		if p := (patch{section.Tree.Get("patch"), section.Path.Child("patch")}); p.tree != nil {
			s.object.Tree = b.patch(s.object.Tree, p, machineset.Shape, fixed...)
			last = p
		}
	}
	if last.tree == nil {
		return
	}
	s.patchedAt = last.at
	labels := s.object.Get(machineset.MachineLabels)
	if !Selects(s.object.Get(machineset.Selector), labels) {
		b.refuse(last.at, sdk.CodeConflict, sdk.CodeRefusedByAPIServer,
			"leaves %s with a selector that does not match the labels of its own machines", s.name)
	}
	if labels.Get(machineset.RoleLabel).Str() == sdk.PoolMaster && s.pool.role() != sdk.PoolMaster {
		b.refuse(last.at, sdk.CodeInvalid, sdk.CodeCannotWork,
			"gives %s the role master, by which the ControlPlaneMachineSet selects", s.name)
	}
	if s.base.HasProviderSpec() && !s.object.HasProviderSpec() {
		b.out.Error(last.at, sdk.CodeMissing, "leaves %s with no provider spec", s.name)
	}
}
