package pools

import (
	"slices"
	"strings"

	"github.com/capigen/capigen/sdk/internal/settings"
	"github.com/capigen/capigen/sdk/internal/tree"
)

// nodeLabelsAnnotation tells the autoscaler the labels of a set that has no node yet.
const nodeLabelsAnnotation = "capacity.cluster-autoscaler.kubernetes.io/labels"

// CapacityAnnotations describe one size of machine to the autoscaler, so no set inherits them.
var CapacityAnnotations = []string{"machine.openshift.io/vCPU", "machine.openshift.io/memoryMb", "machine.openshift.io/GPU"}

func (b *builder) addMachineSet(s *set) {
	p := s.pool
	s.object = s.base.Tree.Clone()
	if !p.installed {
		b.rename(s)
	}
	if !p.installed || p.Role != "" {
		s.setRole(p.role())
	}
	if len(p.MachineLabels) > 0 {
		setText(mapAt(s.object, machineLabelKeys...), p.MachineLabels)
	}
	if len(p.Labels) > 0 {
		setText(mapAt(s.object, nodeLabelKeys...), p.Labels)
	}
	if len(p.Taints) > 0 {
		s.addTaints()
	}
	if p.DeletePolicy != "" {
		mapAt(s.object, "spec").Set("deletePolicy", tree.NewString(p.DeletePolicy))
	}
	if b.changesArchitecture(p) {
		s.annotateArchitecture()
	}
	if s.spec != nil {
		mapAt(s.object, ProviderSpecKeys[:4]...).Set("value", s.spec)
	}
	b.patchMachineSet(s)
	b.checkImage(s)

	object := Object{Tree: s.object, Base: s.base}
	if p.installed {
		b.result.Objects = append(b.result.Objects, object)
		return
	}
	b.checkInstallerReferences(s)
	s.duplicate = !b.add(object, p.String(), s.namedAt)
}

// rename makes the copy of a base a set of its own.
func (b *builder) rename(s *set) {
	metadata, spec := mapAt(s.object, "metadata"), mapAt(s.object, "spec")
	setText(metadata, map[string]string{"name": s.name, "namespace": s.namespace()})
	mapAt(metadata, "labels").Set(settings.ClusterLabel, tree.NewString(b.base.InfraID))
	for _, key := range CapacityAnnotations {
		if annotations := metadata.Get("annotations"); annotations.Take(key) != nil && len(annotations.Children) == 0 {
			metadata.Take("annotations")
		}
	}

	own := map[string]string{settings.ClusterLabel: b.base.InfraID, settings.SetLabel: s.name}
	spec.Set("selector", tree.NewMap().Set("matchLabels", setText(tree.NewMap(), own)))
	setText(mapAt(s.object, machineLabelKeys...), own)

	spec.Take("replicas")
	if s.replicas != nil {
		spec.Set("replicas", number(*s.replicas))
	}
}

// setRole labels the machines, and the set itself where its base has those labels.
func (s *set) setRole(role string) {
	for _, key := range []string{settings.RoleLabel, settings.TypeLabel} {
		mapAt(s.object, machineLabelKeys...).Set(key, tree.NewString(role))
		if labels := s.object.Get("metadata", "labels"); labels.Get(key) != nil {
			labels.Set(key, tree.NewString(role))
		}
	}
}

// addTaints merges the pool's taints with the base's, by key and effect.
func (s *set) addTaints() {
	spec := mapAt(s.object, machineSpecKeys...)
	taints := spec.Get("taints").Items()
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
	spec.Set("taints", tree.NewList(taints...))
}

func (s *set) annotateArchitecture() {
	const prefix = "kubernetes.io/arch="
	annotations := mapAt(s.object, "metadata", "annotations")
	labels := slices.DeleteFunc(strings.Split(annotations.Get(nodeLabelsAnnotation).Str(), ","), func(label string) bool {
		return label == "" || strings.HasPrefix(label, prefix)
	})
	annotations.Set(nodeLabelsAnnotation, tree.NewString(strings.Join(append(labels, prefix+string(s.pool.Architecture)), ",")))
}
