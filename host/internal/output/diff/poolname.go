package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/host/internal/manifest"
)

// poolNames guesses the pools of sets that nothing names: those that only a cluster has, and those of
// a state file from before 0.3.0. Pools may share a role. But a set is named <infra ID>-<pool>-<suffix>,
// and a cluster's pools have the same suffixes.
type poolNames struct {
	// pools and suffixes are those of the new sets.
	pools, suffixes map[string]bool
}

func learnNames(pairs []*pair) poolNames {
	n := poolNames{map[string]bool{}, map[string]bool{}}
	for _, p := range pairs {
		if p.after == nil || p.after.Kind != manifest.KindMachineSet {
			continue
		}
		pool := n.poolOf(p)
		n.pools[pool] = true
		if suffix, ok := strings.CutPrefix(shortName(p.after), pool+"-"); ok {
			n.suffixes[suffix] = true
		}
	}
	return n
}

// poolOf takes a set that nothing fits for a pool of its own.
func (n poolNames) poolOf(p *pair) string {
	set := p.object()
	if set.Pool != "" {
		return set.Pool
	}
	name := shortName(set)
	if p.after == nil {
		if pool := n.splitName(name); pool != "" {
			return pool
		}
	}
	role := cmp.Or(machineset.Of(set.Root).MachineLabel(machineset.RoleLabel), "worker")
	if slices.Contains(strings.Split(name, "-"), role) || strings.HasPrefix(name, role+"-") {
		return role
	}
	return name
}

// splitName returns what comes before a known suffix, or else the longest known pool that starts the name.
func (n poolNames) splitName(name string) (pool string) {
	for i, c := range name {
		if c == '-' && n.suffixes[name[i+1:]] {
			return name[:i]
		}
		if c == '-' && n.pools[name[:i]] {
			pool = name[:i]
		}
	}
	return pool
}

// shortName is a set's name without the infra ID.
func shortName(set *manifest.Object) string {
	return strings.TrimPrefix(set.Name, set.Root.Get(machineset.Labels...).Get(machineset.ClusterLabel).Str()+"-")
}
