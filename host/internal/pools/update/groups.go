package update

import (
	"cmp"

	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// These are keys that a pool and its sets can trade against each other, as a total does against the sets' own replicas.
var (
	sizeKeys    = []string{"replicas", "autoscaling"}
	machineKeys = []string{"platform", "bootImages"}
	nodeKeys    = []string{"patch", "role", "labels", "taints", "machineLabels", "annotations", "deletePolicy"}
)

// revertGroups tries each of those groups at once, in a pool and in all its sets.
func (s *search) revertGroups(pool []string) {
	preferred := s.preferred.Get(pool...)
	if preferred == nil {
		return
	}
	if !s.tryGroup(pool, sizeKeys, preferred) {
		s.tryGroup(pool, sizeKeys, s.resized(pool[1], preferred))
	}
	s.tryGroup(pool, machineKeys, preferred)
	s.tryGroup(pool, nodeKeys, preferred)
}

// tryGroup gives a pool and its sets the keys as another version of it has them.
func (s *search) tryGroup(pool, keys []string, version *tree.Node) bool {
	current := s.own.Get(pool...)
	trial := current.Clone()
	sections := [][]string{nil}
	for _, set := range keysOf(version.Get("sets"), current.Get("sets")) {
		sections = append(sections, []string{"sets", set})
	}
	for _, section := range sections {
		for _, key := range keys {
			put(trial, below(section, key), version.Get(below(section, key)...))
		}
	}
	return trial.Equal(current) || s.try(pool, trial)
}

// resized returns a copy of a pool in which each set that has a size of its own has the target's.
func (s *search) resized(name string, pool *tree.Node) *tree.Node {
	pool = pool.Clone()
	ranges := map[string]*tree.Node{}
	for id, o := range s.generated.Objects {
		if id.Kind == manifest.KindAutoscaler {
			ranges[machineset.TargetOf(o.Tree)] = o.Tree.Get("spec")
		}
	}
	for id, o := range s.generated.Objects {
		if o.Base == nil || o.Pool != name {
			continue
		}
		set := cmp.Or(pool.Get("sets", o.Base.Suffix), pool.Get("sets", o.Base.Zone))
		replace(set, "replicas", o.Tree.Get("spec"))
		replace(set.Get("autoscaling"), "minReplicas", ranges[id.Name])
		replace(set.Get("autoscaling"), "maxReplicas", ranges[id.Name])
	}
	return pool
}

// replace gives a key the value that it has in another mapping, if both have it.
func replace(mapping *tree.Node, key string, from *tree.Node) {
	if mapping.Get(key) != nil && from.Get(key) != nil {
		mapping.Set(key, from.Get(key).Clone())
	}
}
