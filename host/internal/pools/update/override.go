package update

import (
	"maps"
	"slices"

	"github.com/capigen/capigen/host/internal/input/clusterfile"
	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/host/internal/pools/importer"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// An overrider finds what a cluster's own file must say, over the files that it extends, for the result to be a target.
type overrider struct {
	// inherited and target are keyed.
	inherited, target *tree.Node
	// generated is what the target gives.
	generated importer.Generated
}

// at returns the own file's value at a path, or nil if it needs none.
func (o overrider) at(path []string) *tree.Node {
	inherited, target := o.inherited.Get(path...), o.target.Get(path...)
	switch {
	case inherited.Equal(target):
		return nil
	case inherited == nil:
		return target
	case target == nil && !o.isInPatch(path) && !isNamedList(path):
		return o.removal(path)
	case !isMap(inherited) && target == nil:
		return o.restoration(path)
	case !isMap(inherited) || target != nil && !isMap(target):
		return target
	}
	return o.byKey(path)
}

// byKey returns a mapping that overrides each key of an inherited one by itself, or nil if none needs it.
func (o overrider) byKey(path []string) *tree.Node {
	own := tree.NewMap()
	for _, key := range keysOf(o.target.Get(path...), o.inherited.Get(path...)) {
		if value := o.at(below(path, key)); value != nil {
			own.Set(key, value.Clone())
		}
	}
	if len(own.Children) == 0 {
		return nil
	}
	return own
}

func isNamedList(path []string) bool { return len(path) == 1 && slices.Contains(namedLists, path[0]) }

// removal returns what drops an inherited value.
func (o overrider) removal(path []string) *tree.Node {
	if !isNamedList(path[:len(path)-1]) {
		return &tree.Node{Kind: tree.Null}
	}
	off := &tree.Node{Kind: tree.Bool, Text: "false"}
	if o.inherited.Get(below(path, "enabled")...).Equal(off) {
		return nil
	}
	return tree.NewMap().Set("enabled", off)
}

// patchStart returns the index in a path of the key whose value is a patch, or -1.
func patchStart(path []string) int {
	return slices.IndexFunc(path, func(key string) bool { return key == "patch" || key == clusterfile.ProviderSpec })
}

func (o overrider) isInPatch(path []string) bool {
	start := patchStart(path)
	return path[0] == "pools" && start > 1 && start < len(path)-1
}

// restoration returns what undoes a value of an inherited patch. A null there would delete the base's field too.
func (o overrider) restoration(path []string) *tree.Node {
	start := patchStart(path)
	for _, id := range slices.SortedFunc(maps.Keys(o.generated.Objects), manifest.ID.Compare) {
		set := o.generated.Objects[id]
		if set.Base == nil || start < 0 || set.Pool != path[1] {
			continue
		}
		patched := set.Tree
		if path[start] == clusterfile.ProviderSpec {
			patched = machineset.Of(set.Tree).ProviderSpec()
		}
		if value := patched.Get(path[start+1:]...); value != nil {
			return value
		}
	}
	return &tree.Node{Kind: tree.Null}
}
