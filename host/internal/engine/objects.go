package engine

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/sdk/providerv1"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// readObjects checks a provider's objects, and puts them in the order of the stream.
func readObjects(wire []*providerv1.Object) ([]*manifest.Object, error) {
	objects := make([]*manifest.Object, len(wire))
	for i, w := range wire {
		o, err := readObject(w)
		if err != nil {
			return nil, fmt.Errorf("object %q: %w", w.GetPath(), err)
		}
		objects[i] = o
	}
	return objects, sortObjects(objects)
}

// sortObjects puts objects in the order of the stream, and checks that no two are the same.
func sortObjects(objects []*manifest.Object) error {
	paths, identities := make(map[string]bool, len(objects)), make(map[manifest.ID]string, len(objects))
	for _, o := range objects {
		folded := strings.ToLower(o.Path) // as some file systems do
		if paths[folded] {
			return fmt.Errorf("two objects have the path %q", o.Path)
		}
		if other, taken := identities[o.ID]; taken {
			return fmt.Errorf("%q and %q are both %q", other, o.Path, o.ID)
		}
		paths[folded], identities[o.ID] = true, o.Path
	}
	rank := func(o *manifest.Object) int {
		if o.Kind == "Namespace" {
			return 0
		}
		return 1
	}
	slices.SortFunc(objects, func(a, b *manifest.Object) int { return cmp.Or(rank(a)-rank(b), strings.Compare(a.Path, b.Path)) })
	return nil
}

func readObject(w *providerv1.Object) (*manifest.Object, error) {
	if err := manifest.CheckPath(w.GetPath()); err != nil {
		return nil, err
	}
	root, err := tree.ParseJSON(w.GetJson())
	if err != nil {
		return nil, err
	}
	if w.GetDropStatus() {
		root.Take("status")
	}
	o, err := manifest.New(w.GetPath(), root)
	if err != nil {
		return nil, err
	}
	o.Sensitive, o.Zone, o.ZoneName = w.GetSensitivePaths(), w.GetZonePaths(), w.GetZone()
	for _, field := range o.Sensitive {
		// A misspelt path would leave the real field unmasked.
		if root.At(field) == nil {
			return nil, fmt.Errorf("it has no field %q, which is marked as sensitive", field)
		}
	}
	return o, nil
}

// markChances tells each object what the installer leaves to chance in it.
func markChances(objects []*manifest.Object, chances []*providerv1.Chance) {
	for _, o := range objects {
		for _, chance := range chances {
			if matches, _ := path.Match(chance.GetFiles(), o.Path); matches { // a bad pattern matches nothing
				o.Chance.Unordered = append(o.Chance.Unordered, chance.GetUnorderedPaths()...)
				o.Chance.Random = append(o.Chance.Random, chance.GetRandomPaths()...)
				o.Chance.Identifying = cmp.Or(o.Chance.Identifying, chance.GetIdentifyingPath())
			}
		}
	}
}
