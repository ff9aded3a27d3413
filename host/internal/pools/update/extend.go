package update

import (
	"maps"
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/pools"
	"github.com/capigen/capigen/sdk/unstable/fieldpath"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// ownKeys stay in a cluster's own file, whatever it extends.
var ownKeys = []string{"version", "extends", "infraID", "server", "base", "acceptWarnings"}

// extend adds files to extends. capigen.yaml keeps only what differs from them, and overrides what would change an object.
func (u *updater) extend() {
	if len(u.Extends) == 0 {
		return
	}
	before, own := u.generated, u.own()
	target := keyed(u.Merge(u.result.Settings))
	addExtends(own, u.Extends)

	s := &search{own: own, overrider: overrider{inherited: u.inherited(own), target: target, generated: before}}
	var paths [][]string
	for _, key := range keysOf(target, s.inherited) {
		if !slices.Contains(ownKeys, key) {
			put(s.own, []string{key}, s.at([]string{key}))
			paths = append(paths, []string{key})
		}
	}
	s.preferred = withoutOverrides(s.own, target)
	s.isRight = func(own *tree.Node) bool {
		generated := u.generateFrom(own)
		return maps.EqualFunc(generated.Objects, before.Objects, isSameObject) && generated.Objects != nil
	}
	if s.isRight(s.own) {
		s.run(paths)
	}
	u.write(s.own)
	if u.canGoOn() && !maps.EqualFunc(u.generated.Objects, before.Objects, isSameObject) {
		u.refuse("move the patch that the cluster lacks out of the defaults", "the cluster's objects cannot be kept as they are over those files")
	}
	if overridden := overrides(s.own, s.inherited, nil); len(overridden) > 0 {
		u.note("the cluster overrides these defaults: %s", strings.Join(overridden, ", "))
	}
}

func isSameObject(a, b pools.Object) bool { return a.Tree.Equal(b.Tree) }

// addExtends appends the files that are not there yet. A new key comes first, or after the version.
func addExtends(own *tree.Node, files []string) {
	if own.Get("extends") == nil || own.Get("extends").Kind != tree.List {
		own.Take("extends")
		place := 1 + slices.IndexFunc(own.Children, func(n *tree.Node) bool { return n.Key == "version" })
		own.Children = slices.Insert(own.Children, place, &tree.Node{Kind: tree.List, Key: "extends"})
	}
	extends := own.Get("extends")
	for _, file := range files {
		if item := tree.NewString(file); !slices.ContainsFunc(extends.Children, item.Equal) {
			extends.Children = append(extends.Children, item)
		}
	}
}

// withoutOverrides returns the values of own that the target has too, and so not those that only undo a default.
func withoutOverrides(own, target *tree.Node) *tree.Node {
	if target == nil || !isMap(own) || len(own.Children) == 0 {
		return keepIf(target != nil, own)
	}
	kept := tree.NewMap()
	for _, child := range own.Children {
		put(kept, []string{child.Key}, withoutOverrides(child, target.Get(child.Key)))
	}
	return keepIf(len(kept.Children) > 0, kept)
}

func keepIf(keep bool, n *tree.Node) *tree.Node {
	if keep {
		return n
	}
	return nil
}

// overrides returns the field path of each inherited value that own replaces or drops.
func overrides(own, inherited *tree.Node, path []string) (found []string) {
	switch {
	case inherited == nil, len(path) == 1 && slices.Contains(ownKeys, path[0]):
		return nil
	case !isMap(own) || !isMap(inherited), own.Get("enabled") != nil && len(path) == 2 && isNamedList(path[:1]):
		return []string{spell(path)}
	}
	for _, child := range own.Children {
		found = append(found, overrides(child, inherited.Get(child.Key), below(path, child.Key))...)
	}
	for _, sizes := range [][2]string{{"replicas", "autoscaling"}, {"autoscaling", "replicas"}} {
		if own.Get(sizes[0]) != nil && own.Get(sizes[1]) == nil && inherited.Get(sizes[1]) != nil {
			found = append(found, spell(below(path, sizes[1])))
		}
	}
	return found
}

// spell writes a path of a keyed content as diagnostics do.
func spell(path []string) (text string) {
	for i, key := range path {
		if isNamedList(path[:i]) {
			text += "[" + key + "]"
		} else {
			text = fieldpath.Key(text, key)
		}
	}
	return text
}
