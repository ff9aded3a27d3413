package mergepatch

import (
	"slices"

	"github.com/capigen/capigen/sdk/unstable/tree"
)

// Carry returns data with the change from before to after, which are two encodings of
// a Go value that was decoded from it. What the type lacks stays, in lists too, and so
// does the spelling of all that has not changed. No argument is changed; the result shares their nodes.
func Carry(data, before, after *tree.Node) *tree.Node {
	switch {
	case before.Equal(after):
		return data
	case before == nil || after == nil || before.Kind != after.Kind:
		return after
	case after.Kind == tree.Map:
		return carryMap(data, before, after)
	case after.Kind == tree.List && len(data.Items()) == len(before.Children):
		return carryList(data, before, after)
	}
	return after
}

func carryMap(data, before, after *tree.Node) *tree.Node {
	result := &tree.Node{Kind: tree.Map, Key: after.Key}
	for _, child := range data.Items() {
		if data.Kind == tree.Map && before.Get(child.Key) == nil && after.Get(child.Key) == nil {
			result.Children = append(result.Children, child)
		}
	}
	for _, child := range after.Children {
		if value := Carry(data.Get(child.Key), before.Get(child.Key), child); value != nil {
			result.Children = append(result.Children, value)
		}
	}
	return result
}

// carryList follows each item that has not changed to its new place. Any other
// is taken for a change of the item that was in its place, unless that one has moved.
func carryList(data, before, after *tree.Node) *tree.Node {
	result := &tree.Node{Kind: tree.List, Key: after.Key, Children: make([]*tree.Node, len(after.Children))}
	unmatched := slices.Clone(before.Children)
	for i, item := range after.Children {
		if j := slices.IndexFunc(unmatched, item.Equal); j >= 0 {
			result.Children[i], unmatched[j] = data.Children[j], nil
		}
	}
	for i, item := range after.Children {
		if result.Children[i] != nil {
			continue
		}
		result.Children[i] = item
		if i < len(unmatched) && unmatched[i] != nil {
			result.Children[i] = Carry(data.Children[i], unmatched[i], item)
		}
	}
	return result
}
