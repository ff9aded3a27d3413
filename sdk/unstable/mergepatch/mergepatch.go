// Package mergepatch changes JSON data of which a Go type knows only a part: it applies
// merge patches, checks them against the type, and carries a typed change over to the data.
package mergepatch

import (
	"slices"

	jsonpatch "github.com/evanphx/json-patch/v5"

	"github.com/capigen/capigen/sdk/unstable/fieldpath"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// Apply returns the mapping with the patch (RFC 7386) applied, as a tree of its own.
func Apply(mapping, patch *tree.Node) (*tree.Node, error) {
	patched, err := jsonpatch.MergePatch(mapping.AppendJSON(nil), patch.AppendJSON(nil))
	if err != nil {
		return nil, err
	}
	return tree.ParseJSON(patched)
}

// Find returns the value at a JSON pointer, or nil.
func Find(n *tree.Node, pointer string) *tree.Node {
	for _, step := range fieldpath.FromPointer(pointer) {
		n = n.Step(step)
	}
	return n
}

// Differ reports whether a and b differ at any of the JSON pointers.
func Differ(a, b *tree.Node, pointers []string) bool {
	return slices.ContainsFunc(pointers, func(pointer string) bool { return !Find(a, pointer).Equal(Find(b, pointer)) })
}
