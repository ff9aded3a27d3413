package pools

import (
	"maps"
	"slices"
	"strconv"

	"github.com/capigen/capigen/sdk/internal/tree"
)

// The keys that lead to parts of a MachineSet.
var (
	selectorKeys     = []string{"spec", "selector"}
	machineLabelKeys = []string{"spec", "template", "metadata", "labels"}
	machineSpecKeys  = []string{"spec", "template", "spec"}
	nodeLabelKeys    = []string{"spec", "template", "spec", "metadata", "labels"}
	// ProviderSpecKeys lead to its provider spec.
	ProviderSpecKeys = []string{"spec", "template", "spec", "providerSpec", "value"}
)

func newObject(apiVersion, kind, name, namespace string) *tree.Node {
	object := tree.NewMap().Set("apiVersion", tree.NewString(apiVersion)).Set("kind", tree.NewString(kind))
	metadata := mapAt(object, "metadata").Set("name", tree.NewString(name))
	if namespace != "" {
		metadata.Set("namespace", tree.NewString(namespace))
	}
	return object
}

// mapAt returns the mapping that the keys lead to, and makes it if it is not there.
func mapAt(n *tree.Node, keys ...string) *tree.Node {
	for _, key := range keys {
		if child := n.Get(key); child == nil || child.Kind != tree.Map {
			n.Set(key, tree.NewMap())
		}
		n = n.Get(key)
	}
	return n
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

func number(n int32) *tree.Node { return &tree.Node{Kind: tree.Number, Text: strconv.Itoa(int(n))} }

// intOf returns 0 for what is not a whole number.
func intOf(n *tree.Node) int {
	if n == nil {
		return 0
	}
	i, _ := strconv.ParseInt(n.Text, 10, 32)
	return int(i)
}
