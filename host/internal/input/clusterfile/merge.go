package clusterfile

import (
	"fmt"
	"strings"

	"github.com/capigen/capigen/host/internal/input/conform"
	"github.com/capigen/capigen/host/internal/input/source"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/unstable/fieldpath"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// Merge lays upper over lower: mappings merge, and any other value replaces, a null
// in a patch too. Either may be nil. Neither is changed, and the result shares their nodes.
func Merge(lower, upper *tree.Node) *tree.Node {
	if upper == nil {
		return lower
	}
	if lower == nil || lower.Kind != tree.Map || upper.Kind != tree.Map {
		return upper
	}
	merged := &tree.Node{Kind: tree.Map, Key: upper.Key, Origin: upper.Origin}
	places := make(map[string]int, len(lower.Children))
	for i, child := range lower.Children {
		merged.Children = append(merged.Children, child)
		places[child.Key] = i
	}
	for _, child := range upper.Children {
		if i, ok := places[child.Key]; ok {
			merged.Children[i] = Merge(merged.Children[i], child)
		} else {
			merged.Children = append(merged.Children, child)
		}
	}
	return merged
}

// A merger merges layers, lowest first.
type merger struct {
	tree    *tree.Node
	invalid []string // paths in tree
}

// add merges a layer that r has read.
func (m *merger) add(r *conform.Reader, layer *tree.Node) {
	warnOfEmpty(r, written(layer), m.tree, "clusterAutoscaler")
	moved := map[string]string{}
	m.addNamed(r, layer.Take("pools"), "pool", preparePool, moved)
	m.addNamed(r, layer.Take("healthChecks"), "health check", dropReplacedScope, moved)
	applyNulls(r, m.tree, layer)
	addAccepted(m.tree, layer)
	*m.tree = *Merge(m.tree, layer)

	for _, path := range r.Invalid {
		if pool, rest, ok := strings.Cut(path, "]"); ok && (fieldpath.Within(path, "pools") || fieldpath.Within(path, "healthChecks")) {
			if moved[pool+"]"] == "" {
				continue
			}
			path = moved[pool+"]"] + rest
		}
		m.invalid = append(m.invalid, path)
	}
}

// addNamed merges a layer's list, which may be nil, by the names of its items. It first calls prepare with each
// and the one that it inherits from, or nil. It adds each one's path in the merged tree to moved, by its path in the layer.
func (m *merger) addNamed(
	r *conform.Reader, list *tree.Node, noun string, prepare func(r *conform.Reader, lower, upper *tree.Node), moved map[string]string,
) {
	if len(list.Items()) == 0 {
		return
	}
	merged := m.tree.Default(list.Key, tree.NewList())
	inherited := map[string]int{}
	for i, item := range merged.Children {
		inherited[item.Get("name").Str()] = i
	}
	seen := map[string]*tree.Node{}
	for i, item := range list.Children {
		name := item.Get("name").Str()
		if first := seen[name]; first != nil && name != "" {
			summary := fmt.Sprintf("the %s on line %d is named %q too", noun, written(first).Position().Line, name)
			r.Refuse(written(item.Get("name")), string(sdk.CodeDuplicate), summary, "")
			continue
		}
		seen[name] = item
		place, found := inherited[name]
		if !found || name == "" {
			place = len(merged.Children)
			merged.Children = append(merged.Children, nil)
		}
		prepare(r, merged.Children[place], item)
		applyNulls(r, merged.Children[place], item)
		merged.Children[place] = Merge(merged.Children[place], item)
		moved[fieldpath.Index(list.Key, i)] = fieldpath.Index(list.Key, place)
	}
}

func preparePool(r *conform.Reader, lower, upper *tree.Node) {
	warnOfEmpty(r, written(upper), lower, "healthCheck")
	dropReplacedSize(lower, upper)
	if lower == nil {
		warnOfNothingDropped(r, upper)
	}
}

// dropReplacedSize makes a nearer file's replicas replace an inherited autoscaling, and
// the reverse, in a pool and in each of its sets. It changes lower.
func dropReplacedSize(lower, upper *tree.Node) {
	fixed := upper.Get("replicas") != nil
	autoscaled := upper.Get("autoscaling", "minReplicas") != nil || upper.Get("autoscaling", "maxReplicas") != nil
	if fixed && !autoscaled {
		lower.Take("autoscaling")
	}
	if autoscaled && !fixed {
		lower.Take("replicas")
	}
	for _, set := range upper.Get("sets").Items() {
		dropReplacedSize(lower.Get("sets", set.Key), set)
	}
}

// applyNulls takes each value out of lower that upper says null of, and that null out of upper. A null
// in a patch stays, since it also removes the base's value. A key with no value at all removes nothing.
func applyNulls(r *conform.Reader, lower, upper *tree.Node) {
	if lower == nil || lower.Kind != tree.Map || upper.Kind != tree.Map {
		return
	}
	inherited, given := lower.Index(), upper.Index()
	for _, value := range upper.Children {
		applyNulls(r, inherited.Get(value.Key), value)
	}
	for _, n := range written(upper).Children {
		if n.Kind != source.Null {
			continue
		}
		// The reader leaves out a field that is null, and gives an entry of a map its type's zero.
		old, value := inherited.Get(n.Key), given.Get(n.Key)
		if old == nil && value == nil {
			old = fieldNamed(lower, n.Key)
		}
		switch {
		case old == nil, value != nil && value.Kind == tree.Null:
		case n.SaysNull():
			lower.Take(old.Key)
			upper.Take(n.Key)
		case value == nil:
			r.Report(conform.AtKey(n, string(sdk.CodeIgnored), "has no value, which leaves the inherited one as it is",
				"write null to remove it").AsWarning())
		}
	}
}

// fieldNamed finds a field as the reader does, in any letter case.
func fieldNamed(mapping *tree.Node, key string) *tree.Node {
	for _, field := range mapping.Children {
		if strings.EqualFold(field.Key, key) {
			return field
		}
	}
	return nil
}

// SaysNull reports whether a value of the merged files, such as a label, was written as null.
func SaysNull(n *tree.Node) bool { return n != nil && n.Origin != nil && written(n).SaysNull() }

// warnOfEmpty reports a key with no value where {} would mean something, unless lower has it: then applyNulls does.
func warnOfEmpty(r *conform.Reader, mapping *source.Node, lower *tree.Node, key string) {
	if n := mapping.Find(key); n != nil && n.Kind == source.Null && !n.SaysNull() && lower.Get(key) == nil {
		r.Report(conform.AtKey(n, string(sdk.CodeIgnored), "has no value, which is the same as leaving it out",
			"write {} to have it with no settings").AsWarning())
	}
}

// warnOfNothingDropped reports a pool that is only there to drop one that no lower file has. Its name may be a slip.
func warnOfNothingDropped(r *conform.Reader, pool *tree.Node) {
	if enabled := pool.Get("enabled"); enabled != nil && enabled.Text == "false" && len(pool.Children) == 2 {
		r.Report(conform.At(written(enabled), string(sdk.CodeIgnored), "drops nothing, since no file that this extends has the pool",
			"the install-config's own pools stay in any case").AsWarning())
	}
}
