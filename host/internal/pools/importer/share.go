package importer

import (
	"slices"

	"github.com/capigen/capigen/sdk/unstable/tree"
)

// each returns what the keys lead to in each node.
func each(nodes []*tree.Node, keys ...string) []*tree.Node {
	values := make([]*tree.Node, len(nodes))
	for i, n := range nodes {
		values[i] = n.Get(keys...)
	}
	return values
}

// majority returns the value that more than half have, or nil.
func majority(values []*tree.Node) *tree.Node {
	counts := map[string]int{}
	for _, value := range values {
		if value == nil {
			continue
		}
		text := string(value.AppendJSON(nil)) // a dump's keys are sorted
		counts[text]++
		if 2*counts[text] > len(values) {
			return value
		}
	}
	return nil
}

// share splits the settings or patches of a pool's sets into the pool's part and each
// set's own, which comes after it. Any of them may be nil. They share the values' nodes.
func share(values []*tree.Node) (common *tree.Node, own []*tree.Node) {
	own = make([]*tree.Node, len(values))
	isMap := func(n *tree.Node) bool { return n.Kind == tree.Map }
	switch {
	case slices.Contains(values, nil):
		return nil, values
	case !slices.ContainsFunc(values, func(n *tree.Node) bool { return !n.Equal(values[0]) }):
		return values[0], own
	case !slices.ContainsFunc(values, isMap):
		common = majority(values)
		for i, value := range values {
			if !value.Equal(common) {
				own[i] = value
			}
		}
		return common, own
	case slices.ContainsFunc(values, func(n *tree.Node) bool { return !isMap(n) || len(n.Children) == 0 }):
		return nil, values
	}
	return shareMappings(values)
}

// shareMappings is share for mappings that differ: it shares each key of the first.
func shareMappings(values []*tree.Node) (common *tree.Node, own []*tree.Node) {
	indexes := make([]tree.Index, len(values))
	for i, value := range values {
		indexes[i] = value.Index()
	}
	rests := map[string][]*tree.Node{}
	for _, child := range values[0].Children {
		var twins []*tree.Node
		for _, index := range indexes {
			twins = append(twins, index.Get(child.Key))
		}
		part, rest := share(twins)
		common = with(common, child.Key, part)
		rests[child.Key] = rest
	}
	own = make([]*tree.Node, len(values))
	for i, value := range values {
		for _, child := range value.Children {
			if rest := rests[child.Key]; rest != nil {
				own[i] = with(own[i], child.Key, rest[i])
			} else {
				own[i] = with(own[i], child.Key, child)
			}
		}
	}
	return common, own
}

// with adds a new key to a mapping, which it makes if that is nil. A nil value changes nothing.
func with(mapping *tree.Node, key string, value *tree.Node) *tree.Node {
	if value == nil {
		return mapping
	}
	if mapping == nil {
		mapping = tree.NewMap()
	}
	placed := *value // it keeps its own key where it is
	placed.Key = key
	mapping.Children = append(mapping.Children, &placed)
	return mapping
}

// stringOrNil returns nil for "".
func stringOrNil(s string) *tree.Node {
	if s == "" {
		return nil
	}
	return tree.NewString(s)
}

// nilIfEmpty returns nil for an empty collection.
func nilIfEmpty(n *tree.Node) *tree.Node {
	if len(n.Items()) == 0 {
		return nil
	}
	return n
}

// listOrNil returns nil for no texts.
func listOrNil(texts []string) *tree.Node {
	list := tree.NewList()
	for _, text := range texts {
		list.Children = append(list.Children, tree.NewString(text))
	}
	return nilIfEmpty(list)
}
