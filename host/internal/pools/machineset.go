package pools

import (
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/input/clusterfile"
	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// NodeLabelsAnnotation tells the autoscaler the labels of a set that has no node yet.
const NodeLabelsAnnotation = "capacity.cluster-autoscaler.kubernetes.io/labels"

// CapacityAnnotations describe one size of machine to the autoscaler, so no set inherits them.
var CapacityAnnotations = []string{"machine.openshift.io/vCPU", "machine.openshift.io/memoryMb", "machine.openshift.io/GPU"}

func (b *builder) addMachineSet(s *set) {
	p := s.pool
	s.object = s.base.Clone()
	if !p.installed {
		b.rename(s)
	}
	if !p.installed || p.Role != "" {
		s.setRole(p.role())
	}
	if len(p.MachineLabels) > 0 {
		setText(s.object.Map(machineset.MachineLabels), p.MachineLabels)
	}
	if len(p.Labels) > 0 {
		setText(s.object.Map(machineset.NodeLabels), p.Labels)
	}
	if len(p.Taints) > 0 {
		s.addTaints()
	}
	if p.DeletePolicy != "" {
		s.object.Put(machineset.DeletePolicy, tree.NewString(p.DeletePolicy))
	}
	if b.changesArchitecture(p) {
		s.annotateArchitecture()
	}
	if s.spec != nil {
		s.object.Put(machineset.ProviderSpec, s.spec)
	}
	b.setReplicas(s)
	b.patchMachineSet(s)
	b.checkPatchedReplicas(s)
	b.checkImage(s)
	b.checkLongName(s)

	object := Object{Tree: s.object.Tree, Base: s.base, Pool: p.Name}
	object.Autoscaled = s.object.Get(machineset.Replicas) == nil
	if p.installed {
		b.result.Objects = append(b.result.Objects, object)
		return
	}
	b.checkInstallerReferences(s)
	s.duplicate = !b.add(object, p.String(), s.namedAt)
}

// rename makes the copy of a base a set of its own.
func (b *builder) rename(s *set) {
	metadata := s.object.Tree.MapAt("metadata")
	setText(metadata, map[string]string{"name": s.name, "namespace": s.namespace()})
	metadata.MapAt("labels").Set(machineset.ClusterLabel, tree.NewString(b.base.InfraID))
	for _, key := range CapacityAnnotations {
		if annotations := metadata.Get("annotations"); annotations.Take(key) != nil && len(annotations.Children) == 0 {
			metadata.Take("annotations")
		}
	}

	own := map[string]string{machineset.ClusterLabel: b.base.InfraID, machineset.SetLabel: s.name}
	s.object.Put(machineset.Selector, tree.NewMap().Set("matchLabels", setText(tree.NewMap(), own)))
	setText(s.object.Map(machineset.MachineLabels), own)
}

// checkLongName reports a name under sets that is too long to be a label. An imported set may have one, if its label is another.
func (b *builder) checkLongName(s *set) {
	given := b.base.Imported && s.namedAt != s.pool.Path.Child("name")
	if given && len(s.name) > clusterfile.MaxLabelLength && s.object.MachineLabel(machineset.SetLabel) == s.name {
		b.out.Error(s.namedAt, sdk.CodeInvalid, "has %d characters, and may have %d at most", len(s.name), clusterfile.MaxLabelLength)
	}
}

// setRole labels the machines, and the set itself where its base has those labels.
func (s *set) setRole(role string) {
	for _, key := range []string{machineset.RoleLabel, machineset.TypeLabel} {
		s.object.Map(machineset.MachineLabels).Set(key, tree.NewString(role))
		if labels := s.object.Get(machineset.Labels); labels.Get(key) != nil {
			labels.Set(key, tree.NewString(role))
		}
	}
}

// addTaints merges the pool's taints with the base's, by key and effect.
func (s *set) addTaints() {
	taints := s.object.Get(machineset.Taints).Items()
	inherited := len(taints)
	for _, t := range s.pool.Taints {
		taint := tree.NewMap().Set("key", tree.NewString(t.Key)).Set("effect", tree.NewString(t.Effect))
		if t.Value != "" {
			taint.Set("value", tree.NewString(t.Value))
		}
		same := func(n *tree.Node) bool { return n.Get("key").Str() == t.Key && n.Get("effect").Str() == t.Effect }
		if i := slices.IndexFunc(taints[:inherited], same); i >= 0 {
			taints[i] = taint
		} else {
			taints = append(taints, taint)
		}
	}
	s.object.Put(machineset.Taints, tree.NewList(taints...))
}

func (s *set) annotateArchitecture() {
	const prefix = "kubernetes.io/arch="
	annotations := s.object.Map(machineset.Annotations)
	labels := slices.DeleteFunc(strings.Split(annotations.Get(NodeLabelsAnnotation).Str(), ","), func(label string) bool {
		return label == "" || strings.HasPrefix(label, prefix)
	})
	annotations.Set(NodeLabelsAnnotation, tree.NewString(strings.Join(append(labels, prefix+string(s.pool.Architecture)), ",")))
}
