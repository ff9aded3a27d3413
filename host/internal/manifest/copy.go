package manifest

import (
	"github.com/capigen/capigen/sdk/unstable/fieldpath"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// CopyField makes to equal to from at a JSON pointer, and reports whether that has changed it.
// It adds mappings on the way, but no item to a list.
func CopyField(to, from *tree.Node, pointer string) bool {
	return copyAt(to, from, fieldpath.FromPointer(pointer))
}

// CopyPath is [CopyField] for a field path.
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
