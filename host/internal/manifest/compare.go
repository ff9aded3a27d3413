package manifest

import (
	"slices"

	"github.com/capigen/capigen/sdk/unstable/fieldpath"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// A Difference is a field that has two values. One of them is nil if the field is absent.
type Difference struct {
	Path          string
	Before, After *tree.Node
}

// Compare returns the innermost fields in which two values differ, in the order of their keys.
// Either value may be nil, and every field of the other is then a difference.
func Compare(before, after *tree.Node) []Difference { return compare("", before, after) }

func compare(path string, before, after *tree.Node) (found []Difference) {
	if before.Equal(after) {
		return nil
	}
	steps := stepsInto(before, after)
	if len(steps) == 0 {
		return []Difference{{path, before, after}}
	}
	olds, news := before.Index(), after.Index()
	for _, step := range steps {
		found = append(found, compare(step.From(path), olds.Step(step), news.Step(step))...)
	}
	return found
}

// stepsInto returns the steps to the children of either value, or none if the values are of two types.
func stepsInto(a, b *tree.Node) (steps []fieldpath.Step) {
	if a == nil {
		a, b = b, a
	}
	if b != nil && a.Kind != b.Kind {
		return nil
	}
	if a.Kind == tree.List {
		for i := range max(len(a.Items()), len(b.Items())) {
			steps = append(steps, fieldpath.Step{Index: i, IsIndex: true})
		}
		return steps
	}
	var keys []string
	for _, child := range slices.Concat(a.Items(), b.Items()) {
		keys = append(keys, child.Key)
	}
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		steps = append(steps, fieldpath.Step{Key: key})
	}
	return steps
}

// Patch returns the merge patch that turns one mapping into another, or nil if they are equal.
// No mapping in to may hold a null. The patch shares no node with either.
func Patch(from, to *tree.Node) *tree.Node {
	switch {
	case from.Equal(to):
		return nil
	case to == nil:
		return &tree.Node{}
	case from == nil || from.Kind != tree.Map || to.Kind != tree.Map:
		return to.Clone()
	}
	patch, old, kept := tree.NewMap(), from.Index(), to.Index()
	for _, child := range to.Children {
		if change := Patch(old.Get(child.Key), child); change != nil {
			change.Key = child.Key
			patch.Children = append(patch.Children, change)
		}
	}
	for _, child := range from.Children {
		if kept.Get(child.Key) == nil {
			patch.Children = append(patch.Children, &tree.Node{Key: child.Key})
		}
	}
	return patch
}
