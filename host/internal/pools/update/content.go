package update

import (
	"slices"

	"github.com/capigen/capigen/sdk/unstable/tree"
)

// namedLists are the lists of capigen.yaml whose items merge by name.
var namedLists = []string{"healthChecks", "pools"}

// objectKeys are the keys of capigen.yaml that say what a cluster's objects are.
var objectKeys = []string{"clusterAutoscaler", "zones", "healthChecks", "pools"}

// keyed returns a copy of a file's content in which those lists are mappings, so that a path of keys leads to every value.
func keyed(content *tree.Node) *tree.Node {
	content = content.Clone()
	for _, key := range namedLists {
		if list := content.Get(key); list != nil && list.Kind == tree.List {
			list.Kind = tree.Map
			for _, item := range list.Children {
				item.Key = item.Take("name").Str()
			}
		}
	}
	return content
}

// listed is the reverse of keyed. It puts pools last, so that people can append one.
func listed(content *tree.Node) *tree.Node {
	content = content.Clone()
	for _, key := range namedLists {
		if list := content.Get(key); list != nil && list.Kind == tree.Map {
			list.Kind = tree.List
			for _, item := range list.Children {
				item.Children = slices.Insert(item.Children, 0, &tree.Node{Kind: tree.String, Key: "name", Text: item.Key})
			}
		}
	}
	if pools := content.Take("pools"); pools != nil {
		content.Set("pools", pools)
	}
	return content
}

// put sets the value at a path to a copy of another. With nil it removes it.
func put(content *tree.Node, path []string, value *tree.Node) {
	parent, key := path[:len(path)-1], path[len(path)-1]
	if value == nil {
		content.Get(parent...).Take(key)
		return
	}
	content.MapAt(parent...).Set(key, value.Clone())
}

// keysOf returns the keys that any of the mappings has, each once.
func keysOf(mappings ...*tree.Node) (keys []string) {
	seen := map[string]bool{}
	for _, mapping := range mappings {
		for _, child := range mapping.Items() {
			if isMap(mapping) && !seen[child.Key] {
				seen[child.Key] = true
				keys = append(keys, child.Key)
			}
		}
	}
	return keys
}

// differingKeys returns those that two mappings do not have alike.
func differingKeys(a, b *tree.Node) []string {
	inA, inB := a.Index(), b.Index()
	return slices.DeleteFunc(keysOf(a, b), func(key string) bool { return inA.Get(key).Equal(inB.Get(key)) })
}

func isMap(n *tree.Node) bool { return n != nil && n.Kind == tree.Map }

func below(path []string, key string) []string { return append(slices.Clip(path), key) }

// orderLike puts keys in the order that another mapping has them, and new ones after those.
func orderLike(mapping, other *tree.Node) {
	if !isMap(mapping) || !isMap(other) {
		return
	}
	places, twins := map[string]int{}, other.Index()
	for i, key := range keysOf(other, mapping) {
		places[key] = i
	}
	slices.SortStableFunc(mapping.Children, func(a, b *tree.Node) int { return places[a.Key] - places[b.Key] })
	for _, child := range mapping.Children {
		orderLike(child, twins.Get(child.Key))
	}
}
