package pools

import (
	"slices"

	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// Selects reports whether a label selector matches the labels. As in the Machine API, an empty one matches nothing.
func Selects(selector, labels *tree.Node) bool {
	equal, expressions := selector.Get("matchLabels").Items(), selector.Get("matchExpressions").Items()
	return len(equal)+len(expressions) > 0 &&
		!slices.ContainsFunc(equal, func(want *tree.Node) bool { return !want.Equal(labels.Get(want.Key)) }) &&
		!slices.ContainsFunc(expressions, func(e *tree.Node) bool { return !holds(e, labels.Get(e.Get("key").Str())) })
}

func holds(expression, label *tree.Node) bool {
	listed := slices.ContainsFunc(expression.Get("values").Items(), label.Equal)
	switch expression.Get("operator").Str() {
	case "In":
		return listed
	case "NotIn":
		return !listed
	case "Exists":
		return label != nil
	case "DoesNotExist":
		return label == nil
	}
	return false
}

// checkOverlaps warns of a patched selector that matches another set's machines. Only an imported cluster can have one.
func (b *builder) checkOverlaps() {
	if !b.base.Imported {
		return
	}
	var all []*set
	bySetLabel := map[string][]*set{}
	for _, p := range b.pools {
		for _, s := range p.sets {
			label := s.object.MachineLabel(machineset.SetLabel)
			all = append(all, s)
			bySetLabel[label] = append(bySetLabel[label], s)
		}
	}
	for _, s := range all {
		selector, candidates := s.object.Get(machineset.Selector), all
		if label := selector.Get("matchLabels", machineset.SetLabel); label != nil {
			candidates = bySetLabel[label.Str()]
		}
		overlaps := func(other *set) bool {
			return other != s && Selects(selector, other.object.Get(machineset.MachineLabels))
		}
		if i := slices.IndexFunc(candidates, overlaps); i >= 0 && s.patchedAt != (sdk.Path{}) {
			b.out.Warning(s.patchedAt, sdk.CodeRisky, "the selector of %s also matches the machines of %s", s.name, candidates[i].name)
		}
	}
}
