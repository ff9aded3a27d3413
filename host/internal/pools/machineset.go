package pools

import (
	"slices"

	"github.com/capigen/capigen/host/internal/input/clusterfile"
	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

func (b *builder) addMachineSet(s *set) {
	p := s.pool
	s.object = s.base.Clone()
	if !p.installed {
		b.rename(s)
	}
	if !p.installed || p.Role != "" {
		s.setRole(p.role())
	}
	s.addEntries(machineset.MachineLabels, p.Tree.Get("machineLabels"))
	s.addEntries(machineset.NodeLabels, p.Tree.Get("labels"))
	s.addEntries(machineset.Annotations, p.Tree.Get("annotations"))
	if len(p.Taints) > 0 {
		s.addTaints()
	}
	if p.DeletePolicy != "" {
		s.object.Put(machineset.DeletePolicy, tree.NewString(p.DeletePolicy))
	}
	if b.changesArchitecture(p) {
		s.object.PutArchitecture(string(p.Architecture))
	}
	if s.spec != nil {
		s.object.Put(machineset.ProviderSpec, s.spec)
	}
	b.setReplicas(s)
	b.patchMachineSet(s)
	policy := b.imagePolicy(s)
	b.checkPatchedReplicas(s)
	if len(b.provider.GetHostSelectorFields()) > 0 {
		b.checkHosts(s)
	} else {
		b.checkImage(s)
	}
	b.checkImageUpdate(s, policy)
	b.checkLongName(s)
	b.checkWindowsName(s)
	b.checkAnnotations(s)
	b.checkGPULabel(s)
	b.checkAddresses(s)
	b.checkMirror(s)

	object := Object{Tree: s.object.Tree, Base: s.base, Pool: p.Name, Protected: p.Protect, Image: policy}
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
	s.object.DropAnnotations(machineset.IsCapacity)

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

// addEntries merges the pool's labels or annotations with the base's. A null removes one of those, and else is "".
func (s *set) addEntries(part machineset.Part, entries *tree.Node) {
	inherited, values := s.object.Get(part).Index(), map[string]string{}
	for _, entry := range entries.Items() {
		if clusterfile.SaysNull(entry) && inherited.Get(entry.Key) != nil {
			s.object.Get(part).Take(entry.Key)
		} else {
			values[entry.Key] = entry.Text
		}
	}
	if len(values) > 0 {
		setText(s.object.Map(part), values)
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
