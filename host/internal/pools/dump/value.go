package dump

import (
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/input/conform"
	"github.com/capigen/capigen/host/internal/input/source"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// value returns n as a cluster would store it. key is the nearest key above it.
func (r *reader) value(n *source.Node, key string) *tree.Node {
	switch n.Kind {
	case source.Null:
		return &tree.Node{}
	case source.Scalar:
		return conform.KubectlScalar(n)
	case source.List:
		list := tree.NewList()
		for _, item := range n.Children {
			list.Children = append(list.Children, r.value(item, key))
		}
		return list
	}
	mapping := tree.NewMap()
	for _, child := range r.entries(n) {
		var value *tree.Node
		switch {
		case isText(key, child.Key) && len(child.Children) == 0:
			value = tree.NewString(child.Text)
		case child.Kind == source.Null:
			continue
		default:
			value = r.value(child, child.Key)
		}
		value.Key = child.Key
		mapping.Children = append(mapping.Children, value)
	}
	slices.SortFunc(mapping.Children, func(a, b *tree.Node) int { return strings.Compare(a.Key, b.Key) })
	return mapping
}

// isText reports whether a key can hold nothing but text, with quotes or without.
func isText(parent, key string) bool {
	return HoldsText(parent) || parent == "taints" && key == "value" || parent == "unhealthyConditions" && key == "status"
}

// HoldsText reports whether the mapping under a key is one of labels or annotations, in which "" is a value like any other.
func HoldsText(key string) bool {
	return key == "labels" || key == "matchLabels" || key == "annotations"
}

// entries returns a mapping's values, and reports a key that is repeated.
func (r *reader) entries(n *source.Node) (values []*source.Node) {
	var keys conform.Reader
	for _, child := range keys.Entries(n, func(key string) string { return key }) {
		values = append(values, child)
	}
	if len(keys.Diagnostics) > 0 && len(r.Diagnostics) < maxErrors {
		d := keys.Diagnostics[0]
		d.Path, d.Hint = "", `if two dumps were joined, put a line with "---" between them`
		r.Diagnostics = append(r.Diagnostics, d)
	}
	return values
}
