package diff

import (
	"cmp"
	"encoding/json"

	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// A pair is two versions of an object. One may be nil.
type pair struct {
	before, after *manifest.Object
	// faults make it a change, even if the versions are equal.
	faults []string

	maskedBefore, maskedAfter *tree.Node
}

// A Field is a value that differs. It is nil where it is absent.
type Field struct {
	Path   string          `json:"path"`
	Before json.RawMessage `json:"before,omitempty"`
	After  json.RawMessage `json:"after,omitempty"`
}

func pairUp(before, after []*manifest.Object) []*pair {
	pairs := make([]*pair, len(after))
	byID := make(map[manifest.ID]*pair, len(after))
	for i, o := range after {
		pairs[i] = &pair{after: o}
		byID[o.ID] = pairs[i]
	}
	for _, o := range before {
		switch p := byID[o.ID]; {
		case p != nil && p.before == nil:
			p.before = o
		case p != nil && o.Path == p.after.Path: // of two copies, the one at the new path is kept
			pairs = append(pairs, &pair{before: p.before})
			p.before = o
		default:
			pairs = append(pairs, &pair{before: o})
		}
	}
	return pairs
}

// object returns the newer version.
func (p *pair) object() *manifest.Object { return cmp.Or(p.after, p.before) }

func (p *pair) hasBoth() bool { return p.before != nil && p.after != nil }

func (p *pair) moves() bool { return p.hasBoth() && p.before.Path != p.after.Path }

// differs reports whether both versions exist, and differ in what the keys lead to.
func (p *pair) differs(keys ...string) bool {
	return p.hasBoth() && p.before != p.after && !p.before.Root.Get(keys...).Equal(p.after.Root.Get(keys...))
}

func (p *pair) action() Action {
	switch {
	case p.before == nil:
		return Added
	case p.after == nil:
		return Removed
	case p.moves() || len(p.faults) > 0 || p.differs():
		return Changed
	}
	return Unchanged
}

// masked returns the content of both versions with no secret. All that a result shows comes from here.
func (p *pair) masked() (before, after *tree.Node) {
	if p.maskedBefore == nil && p.maskedAfter == nil {
		p.maskedBefore, p.maskedAfter = manifest.Masked(p.before, p.after)
	}
	return p.maskedBefore, p.maskedAfter
}

// fields returns the values that differ, if both versions exist.
func (p *pair) fields() (fields []Field) {
	if !p.hasBoth() {
		return nil
	}
	for _, d := range manifest.Compare(p.masked()) {
		fields = append(fields, Field{d.Path, asJSON(d.Before), asJSON(d.After)})
	}
	return fields
}

// asJSON returns nil for an absent value.
func asJSON(n *tree.Node) json.RawMessage {
	if n == nil {
		return nil
	}
	return n.AppendJSON(nil)
}

// number returns the number that the keys lead to, and whether there is one.
func number(o *manifest.Object, keys []string) (n int, found bool) {
	value := o.Root.Get(keys...)
	if value == nil || value.Kind != tree.Number {
		return 0, false
	}
	return value.Int(), true
}
