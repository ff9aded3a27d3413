package pools

import (
	"maps"
	"slices"

	"github.com/capigen/capigen/sdk/unstable/tree"
)

func newObject(apiVersion, kind, name, namespace string) *tree.Node {
	object := tree.NewMap().Set("apiVersion", tree.NewString(apiVersion)).Set("kind", tree.NewString(kind))
	metadata := object.MapAt("metadata").Set("name", tree.NewString(name))
	if namespace != "" {
		metadata.Set("namespace", tree.NewString(namespace))
	}
	return object
}

// setText sets the values in the mapping, and returns it.
func setText(n *tree.Node, values map[string]string) *tree.Node {
	n.Children = slices.DeleteFunc(n.Children, func(child *tree.Node) bool {
		_, replaced := values[child.Key]
		return replaced
	})
	for _, key := range slices.Sorted(maps.Keys(values)) {
		n.Children = append(n.Children, &tree.Node{Kind: tree.String, Key: key, Text: values[key]})
	}
	return n
}

func number(n int32) *tree.Node { return tree.NewInt(int(n)) }
