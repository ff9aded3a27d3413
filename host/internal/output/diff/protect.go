package diff

import (
	"cmp"
	"slices"

	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// protectionDangers returns what the change p takes from a set of a pool that is protected, or was.
func (s *set) protectionDangers(p *pair) (found []Danger) {
	if s.before == nil || !s.before.Protected && !s.object().Protected {
		return nil
	}
	add := func(loss string) { found = append(found, Danger{"protected-pool", "a protected pool " + loss}) }
	before, after := s.scale.before, s.scale.after
	scales := p.object().Kind == manifest.KindAutoscaler || p.after == nil || p.differs(machineset.Replicas...)
	if scales && (after.sets == 0 || after.replicas < before.replicas || after.least < before.least || after.most < before.most) {
		add("may lose machines: a MachineSet goes from " + before.String() + " to " + cmp.Or(after.String(), "none"))
	}
	if p != s.pair || !p.hasBoth() {
		return found
	}
	if loses(p, machineset.MachineLabels) || loses(p, machineset.NodeLabels) {
		add("loses a label, or its value: pods that select it will not run on new machines")
	}
	if loses(p, machineset.Taints) {
		add("loses a taint, or its value: other pods may run on new machines")
	}
	return found
}

// loses reports whether an item of the mapping or the list that the keys lead to is gone, or has another value.
func loses(p *pair, keys []string) bool {
	kept := p.after.Root.Get(keys...).Items()
	return slices.ContainsFunc(p.before.Root.Get(keys...).Items(), func(old *tree.Node) bool {
		return !slices.ContainsFunc(kept, func(n *tree.Node) bool { return n.Key == old.Key && n.Equal(old) })
	})
}
