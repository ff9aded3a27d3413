package workdir

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// dropRandom takes out of an object's content what the installer may have chosen at random.
func dropRandom(root *tree.Node, chance manifest.Chance) {
	for _, path := range chance.Unordered {
		slices.SortFunc(root.At(path).Items(), func(a, b *tree.Node) int { return bytes.Compare(a.AppendJSON(nil), b.AppendJSON(nil)) })
	}
	for _, path := range chance.Random {
		manifest.CopyPath(root, nil, path)
	}
}

// twins finds capigen's object for one of the installer's, whose file may have another number.
type twins struct {
	byID map[manifest.ID]*manifest.Object
	// numbered are those whose names have a number that the installer gives at random.
	numbered []*manifest.Object
}

func newTwins(objects []*manifest.Object) twins {
	t := twins{byID: map[manifest.ID]*manifest.Object{}}
	for _, o := range objects {
		if identity(o, o) != "" {
			t.numbered = append(t.numbered, o)
		} else {
			t.byID[twinID(o)] = o
		}
	}
	return t
}

func (t twins) of(theirs *manifest.Object) *manifest.Object {
	for _, ours := range t.numbered {
		if ours.Kind == theirs.Kind && identity(theirs, ours) == identity(ours, ours) {
			return ours
		}
	}
	return t.byID[twinID(theirs)]
}

// identity returns the text that o has in the field which identifies one of capigen's objects, or "".
func identity(o, ours *manifest.Object) string {
	if ours.Chance.Identifying == "" {
		return ""
	}
	return cmp.Or(o.Original, o.Root).At(ours.Chance.Identifying).Str()
}

func twinID(o *manifest.Object) manifest.ID {
	id := o.ID
	if o.In(manifest.ClusterAPI) {
		id.Namespace = "" // the installer sets it only when it applies these objects
	}
	return id
}

// renumber gives an object the name of its twin, wherever its content has its own.
func renumber(n *tree.Node, from, to string) {
	if n.Str() == from {
		n.Text = to
	}
	for _, child := range n.Children {
		renumber(child, from, to)
	}
}
