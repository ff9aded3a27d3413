package pools

import (
	"cmp"
	"maps"
	"slices"

	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// A finishedSet is one of the MachineSets that Git gives the cluster.
type finishedSet struct {
	machineset.Set
	pool string
	// least is the fewest machines that it is meant to have.
	least      int
	autoscaled bool
	// physical is set if the provider has said that of its machines.
	physical bool
}

// An inventory has all of them: those of the pools, and the install-config's that no pool adjusts.
type inventory struct {
	sets   []*finishedSet
	byName map[string]*finishedSet
	byPool map[string][]*finishedSet
	// byLabel has their indexes in sets, by the value of their machines' [machineset.SetLabel].
	byLabel map[string][]int
}

func (b *builder) takeInventory() *inventory {
	v := &inventory{byName: map[string]*finishedSet{}, byPool: map[string][]*finishedSet{}, byLabel: map[string][]int{}}
	adjusted := map[*BaseSet]bool{}
	for _, p := range b.pools {
		for _, s := range p.sets {
			adjusted[s.base] = adjusted[s.base] || p.installed
			v.add(&finishedSet{Set: s.object, pool: p.Name, least: s.machines(), autoscaled: s.bounds != nil, physical: s.traits.GetPhysical()})
		}
	}
	for _, s := range b.base.Sets {
		if !b.base.Imported && !adjusted[s] {
			v.add(&finishedSet{Set: s.Set, pool: s.Pool, least: s.Get(machineset.Replicas).Int()})
		}
	}
	return v
}

func (v *inventory) add(s *finishedSet) {
	label := s.MachineLabel(machineset.SetLabel)
	v.byLabel[label] = append(v.byLabel[label], len(v.sets))
	v.byPool[s.pool] = append(v.byPool[s.pool], s)
	v.byName[s.Name()] = s
	v.sets = append(v.sets, s)
}

// selected returns the sets whose machines a selector matches.
func (v *inventory) selected(selector *tree.Node) []*finishedSet {
	return slices.DeleteFunc(v.candidates(selector), func(s *finishedSet) bool { return !Selects(selector, s.Get(machineset.MachineLabels)) })
}

// candidates spares a cluster with a health check for each set from trying each on all.
func (v *inventory) candidates(selector *tree.Node) []*finishedSet {
	var labels []*tree.Node
	for _, e := range selector.Get("matchExpressions").Items() {
		if e.Get("key").Str() == machineset.SetLabel && e.Get("operator").Str() == "In" {
			labels = e.Get("values").Items()
		}
	}
	if label := selector.Get("matchLabels", machineset.SetLabel); label != nil {
		labels = []*tree.Node{label}
	}
	if labels == nil {
		return slices.Clone(v.sets)
	}
	places := map[int]bool{}
	for _, label := range labels {
		for _, i := range v.byLabel[label.Str()] {
			places[i] = true
		}
	}
	var sets []*finishedSet
	for _, i := range slices.Sorted(maps.Keys(places)) {
		sets = append(sets, v.sets[i])
	}
	return sets
}

// SetLabelOf returns the value by which a selector means a set's machines.
func SetLabelOf(s machineset.Set) string {
	return cmp.Or(s.MachineLabel(machineset.SetLabel), s.Name())
}

func fewestMachines(sets []*finishedSet) (machines int) {
	for _, s := range sets {
		machines += s.least
	}
	return machines
}

func anyAutoscaled(sets []*finishedSet) bool {
	return slices.ContainsFunc(sets, func(s *finishedSet) bool { return s.autoscaled })
}
