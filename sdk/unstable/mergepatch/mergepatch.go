// Package mergepatch changes JSON data of which a Go type knows only a part: it applies
// merge patches, checks them against the type, and carries a typed change over to the data.
package mergepatch

import (
	"slices"

	"github.com/capigen/capigen/sdk/unstable/fieldpath"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// Apply returns the mapping with the patch (RFC 7386) applied, as a tree of its own. Like kubectl, it
// also drops the nulls of mappings inside a list. The usual library takes quadratic time in the number of keys.
func Apply(mapping, patch *tree.Node) *tree.Node {
	result := &tree.Node{Kind: patch.Kind, Key: patch.Key, Text: patch.Text}
	if patch.Kind != tree.Map {
		for _, item := range patch.Children {
			result.Children = append(result.Children, Apply(nil, item))
		}
		return result
	}
	old, changes := mapping.Index(), patch.Index()
	if mapping != nil && mapping.Kind == tree.Map {
		for _, child := range mapping.Children {
			if changes.Get(child.Key) == nil {
				result.Children = append(result.Children, child.Clone())
			}
		}
	}
	for _, change := range patch.Children {
		if change.Kind != tree.Null {
			result.Children = append(result.Children, Apply(old.Get(change.Key), change))
		}
	}
	return result
}

// Find returns the value at a JSON pointer, or nil.
func Find(n *tree.Node, pointer string) *tree.Node { return n.Follow(fieldpath.FromPointer(pointer)) }

// Differ reports whether a and b differ at any of the JSON pointers.
func Differ(a, b *tree.Node, pointers []string) bool {
	return slices.ContainsFunc(pointers, func(pointer string) bool { return !Find(a, pointer).Equal(Find(b, pointer)) })
}
