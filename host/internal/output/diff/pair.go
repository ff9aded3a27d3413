package diff

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"github.com/capigen/capigen/host/internal/manifest"
)

// A pair is two versions of an object. One may be nil.
type pair struct {
	before, after *manifest.Object
	// faults make it a change, even if the versions are equal.
	faults []string
	views  *[2]view
}

// A view is a version with its secrets masked. All that a result shows comes from views.
type view struct {
	yaml   string
	object *manifest.Object
	// leaves has the JSON of each value by its path.
	leaves map[string]string
}

// A Field is a value that differs. It is nil where it is absent.
type Field struct {
	Path   string          `json:"path"`
	Before json.RawMessage `json:"before,omitempty"`
	After  json.RawMessage `json:"after,omitempty"`
}

func pairUp(before, after []*manifest.Object) []*pair {
	pairs, byIdentity := make([]*pair, len(after)), make(map[manifest.ID]*pair, len(after))
	for i, o := range after {
		pairs[i] = &pair{after: o}
		byIdentity[o.ID] = pairs[i]
	}
	for _, o := range before {
		// Of two copies of an object, the one at the new path is kept, and the other removed.
		if p := byIdentity[o.ID]; p != nil && (p.before == nil || o.Path == p.after.Path) {
			p.before, o = o, p.before
		}
		if o != nil {
			pairs = append(pairs, &pair{before: o})
		}
	}
	return pairs
}

// object returns the newer version.
func (p *pair) object() *manifest.Object { return cmp.Or(p.after, p.before) }

func (p *pair) hasBoth() bool { return p.before != nil && p.after != nil }

func (p *pair) moves() bool { return p.hasBoth() && p.before.Path != p.after.Path }

// differs reports whether both versions exist, and differ at a field path.
func (p *pair) differs(path string) bool {
	return p.hasBoth() && p.before != p.after && p.before.Field(path) != p.after.Field(path)
}

func (p *pair) action() Action {
	switch {
	case p.before == nil:
		return Added
	case p.after == nil:
		return Removed
	case p.moves() || len(p.faults) > 0 || p.differs(""):
		return Changed
	}
	return Unchanged
}

func (p *pair) masked() (before, after view) {
	if p.views == nil {
		before, after := manifest.Masked(p.before, p.after)
		p.views = &[2]view{newView(before), newView(after)}
	}
	return p.views[0], p.views[1]
}

func newView(yaml string) view {
	o, err := manifest.Read("", []byte(yaml))
	if err != nil { // this version is absent, or too large to show but as lines
		return view{yaml: yaml}
	}
	return view{yaml, o, maps.Collect(o.Leaves())}
}

// json returns the value at a path, or "".
func (v view) json(path string) string {
	if v.object == nil {
		return ""
	}
	return v.object.Field(path)
}

// fields returns the values that differ, if both versions exist.
func (p *pair) fields() (fields []Field) {
	before, after := p.masked()
	if before.leaves == nil || after.leaves == nil {
		return nil
	}
	for _, path := range union(before.leaves, after.leaves) {
		if was, now := before.leaves[path], after.leaves[path]; was != now {
			fields = append(fields, Field{path, json.RawMessage(was), json.RawMessage(now)})
		}
	}
	return fields
}

// union returns the keys of both maps, sorted.
func union[V any](a, b map[string]V) []string {
	return distinct(slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b)))
}

func distinct(texts []string) []string { return slices.Compact(slices.Sorted(slices.Values(texts))) }

// field returns the value at a path, or the zero value if it is absent or of another type.
func field[T any](o *manifest.Object, path string) (value T) {
	if json.Unmarshal([]byte(o.Field(path)), &value) != nil {
		return *new(T)
	}
	return value
}
