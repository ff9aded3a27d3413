package diff

import (
	"github.com/capigen/capigen/host/internal/manifest"
)

// controlPlane is the name under which a ControlPlaneMachineSet counts as a pool.
const controlPlane = "control plane"

// A pool is sets that share their settings, in both versions of a cluster.
type pool struct {
	name          string
	before, after count
	// specs are the objects that say what its machines are: its sets, and the machine templates that those name.
	specs []*pair
}

// A set is a MachineSet or the ControlPlaneMachineSet, in both versions of a cluster.
type set struct {
	*pair
	pool *pool
	// scale is what it has with its autoscaler.
	scale struct{ before, after count }
	// autoscaled says that the new version has an autoscaler.
	autoscaled bool
}

// clusterPools is a cluster's pools, and what scales them.
type clusterPools struct {
	byName map[string]*pool
	// sets has each under its own ID, and under that of its machine template.
	sets map[manifest.ID]*set
	// size and image are as in a [manifest.Object]. The new sets have them for the old ones too.
	size, image []string
}

func findPools(pairs []*pair) clusterPools {
	all := clusterPools{byName: map[string]*pool{}, sets: map[manifest.ID]*set{}}
	// The autoscalers are by the ID of their set.
	oldAutoscalers := map[manifest.ID]*manifest.Object{}
	newAutoscalers := map[manifest.ID]*manifest.Object{}
	for _, p := range pairs {
		if o := p.object(); len(o.Size)+len(o.Image) > 0 {
			all.size, all.image = o.Size, o.Image
		}
		if p.before != nil && p.before.Kind == manifest.KindAutoscaler {
			oldAutoscalers[target(p.before)] = p.before
		}
		if p.after != nil && p.after.Kind == manifest.KindAutoscaler {
			newAutoscalers[target(p.after)] = p.after
		}
	}
	names := learnNames(pairs)
	for _, p := range pairs {
		switch o := p.object(); o.Kind {
		case manifest.KindMachineSet:
			all.add(names.poolOf(p), p, oldAutoscalers[o.ID], newAutoscalers[o.ID])
		case kindControlPlane:
			all.add(controlPlane, p, nil, nil)
		}
	}
	for _, p := range pairs {
		if o := p.object(); manifest.IsMachineTemplate(o.Kind) && all.sets[o.ID] != nil {
			pool := all.sets[o.ID].pool
			pool.specs = append(pool.specs, p)
		}
	}
	return all
}

// add adds a set, with its old and its new autoscaler, to the pool of that name.
func (all clusterPools) add(name string, p *pair, oldAutoscaler, newAutoscaler *manifest.Object) {
	if all.byName[name] == nil {
		all.byName[name] = &pool{name: name}
	}
	s := &set{pair: p, pool: all.byName[name], autoscaled: newAutoscaler != nil}
	s.scale.before = countOf(p.before, oldAutoscaler, 0)
	s.scale.after = countOf(p.after, newAutoscaler, s.scale.before.replicas)
	s.pool.specs = append(s.pool.specs, p)
	s.pool.before.add(s.scale.before)
	s.pool.after.add(s.scale.after)

	o := p.object()
	if all.sets[o.ID] != nil { // this is a stray copy of it
		return
	}
	all.sets[o.ID] = s
	if ref := o.Root.At("spec.template.spec.infrastructureRef"); ref != nil {
		template := manifest.ID{
			Group: ref.Get("apiGroup").Str(), Kind: ref.Get("kind").Str(),
			Namespace: o.Namespace, Name: ref.Get("name").Str(),
		}
		all.sets[template] = s
	}
}

// setOf returns the set that an object is, scales or is the template of, or nil.
func (all clusterPools) setOf(o *manifest.Object) *set {
	if o.Kind == manifest.KindAutoscaler {
		return all.sets[target(o)]
	}
	return all.sets[o.ID]
}

func target(autoscaler *manifest.Object) manifest.ID {
	ref := autoscaler.Root.At("spec.scaleTargetRef")
	return manifest.ID{
		Group: manifest.GroupOf(ref.Get("apiVersion").Str()), Kind: manifest.KindMachineSet,
		Namespace: autoscaler.Namespace, Name: ref.Get("name").Str(),
	}
}
