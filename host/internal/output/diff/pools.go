package diff

import (
	"cmp"

	"github.com/capigen/capigen/host/internal/manifest"
)

// controlPlane is the name under which a ControlPlaneMachineSet counts as a pool.
const controlPlane = "control plane"

// A pool is sets that share their settings, in both versions of a cluster.
type pool struct {
	name          string
	sets          []*pair
	before, after count
}

// clusterPools is a cluster's pools, and what scales them.
type clusterPools struct {
	byName map[string]*pool
	// bySet, before and after are by the name of a MachineSet. The last two are its autoscalers.
	bySet         map[string]*pool
	before, after map[string]*manifest.Object
	// size and image are as in a [manifest.Object]. The new sets have them for the old ones too.
	size, image []string
}

func findPools(pairs []*pair) clusterPools {
	all := clusterPools{
		byName: map[string]*pool{}, bySet: map[string]*pool{}, before: map[string]*manifest.Object{}, after: map[string]*manifest.Object{},
	}
	for _, p := range pairs {
		if o := p.object(); len(o.Size)+len(o.Image) > 0 {
			all.size, all.image = o.Size, o.Image
		}
		if p.before != nil && p.before.Kind == kindAutoscaler {
			all.before[target(p.before)] = p.before
		}
		if p.after != nil && p.after.Kind == kindAutoscaler {
			all.after[target(p.after)] = p.after
		}
	}
	names := learnNames(pairs)
	for _, p := range pairs {
		switch o := p.object(); o.Kind {
		case kindSet:
			all.bySet[o.Name] = all.add(names.poolOf(p), p, all.before[o.Name], all.after[o.Name])
		case kindControlPlane:
			all.add(controlPlane, p, nil, nil)
		}
	}
	return all
}

// add adds a set, with its old and its new autoscaler, to the pool that it returns.
func (all clusterPools) add(name string, set *pair, oldAutoscaler, newAutoscaler *manifest.Object) *pool {
	p := cmp.Or(all.byName[name], &pool{name: name})
	all.byName[name] = p
	before := countOf(set.before, oldAutoscaler, 0)
	p.sets = append(p.sets, set)
	p.before.add(before)
	p.after.add(countOf(set.after, newAutoscaler, before.replicas))
	return p
}

// of returns the pool of a MachineSet or a MachineAutoscaler, or nil.
func (all clusterPools) of(o *manifest.Object) *pool {
	switch o.Kind {
	case kindSet:
		return all.bySet[o.Name]
	case kindAutoscaler:
		return all.bySet[target(o)]
	}
	return nil
}

func target(autoscaler *manifest.Object) string {
	return field[string](autoscaler, "spec.scaleTargetRef.name")
}
