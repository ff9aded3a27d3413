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
	var leader *tree.Node
	lead, votes := 0, 0
	for _, value := range values {
		if lead == 0 {
			leader = value
		}
		if lead--; value.Equal(leader) {
			lead += 2
		}
	}
	for _, value := range values {
		if value.Equal(leader) {
			votes++
		}
	}
	if 2*votes <= len(values) {
		return nil
	}
	return leader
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
	rests := map[string][]*tree.Node{}
	for _, child := range values[0].Children {
		var part *tree.Node
		part, rests[child.Key] = share(each(values, child.Key))
		common = with(common, child.Key, part)
	}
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

// with puts a value in a mapping, which it makes if that is nil. A nil value changes nothing.
func with(mapping *tree.Node, key string, value *tree.Node) *tree.Node {
	if value == nil {
		return mapping
	}
	if mapping == nil {
		mapping = tree.NewMap()
	}
	placed := *value // it keeps its own key where it is
	return mapping.Set(key, &placed)
}

// stringOrNil returns nil for "".
func stringOrNil(s string) *tree.Node {
	if s == "" {
		return nil
	}
	return tree.NewString(s)
}

// filled returns nil for an empty collection.
func filled(n *tree.Node) *tree.Node {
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
	return filled(list)
}
