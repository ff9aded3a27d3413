package mergepatch

import (
	"github.com/capigen/capigen/sdk/unstable/fieldpath"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// Create returns the patch that turns one mapping into another, or nil if they are equal.
// No mapping in to may hold a null. The patch shares no node with either.
func Create(from, to *tree.Node) *tree.Node {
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
		if change := Create(old.Get(child.Key), child); change != nil {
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

// Copy makes to equal to from at a JSON pointer, and reports whether that has changed it.
// It adds mappings on the way, but no item to a list.
func Copy(to, from *tree.Node, pointer string) bool {
	return copyAt(to, from, fieldpath.FromPointer(pointer))
}

// CopyPath is [Copy] for a field path.
func CopyPath(to, from *tree.Node, path string) bool {
	steps, _ := fieldpath.Parse(path)
	return len(steps) > 0 && copyAt(to, from, steps)
}

func copyAt(to, from *tree.Node, steps []fieldpath.Step) bool {
	step := steps[0]
	have, want := to.Step(step), from.Step(step)
	switch {
	case have.Equal(want), step.IsIndex && (have == nil || want == nil), !step.IsIndex && to.Kind != tree.Map:
		return false
	case len(steps) > 1 && have != nil:
		return copyAt(have, want, steps[1:])
	case len(steps) > 1:
		made := tree.NewMap()
		if !copyAt(made, want, steps[1:]) {
			return false
		}
		to.Set(step.Key, made)
	case want == nil:
		to.Take(step.Key)
	case step.IsIndex:
		to.Children[step.Index] = want.Clone()
	default:
		to.Set(step.Key, want.Clone())
	}
	return true
}
