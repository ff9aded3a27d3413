package importer

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/host/internal/pools"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/unstable/mergepatch"
	"github.com/capigen/capigen/sdk/unstable/text"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// A base is the sets that pools start from: worker's or edge's.
type base struct {
	name     string
	sets     []*pools.BaseSet
	places   map[*pools.BaseSet]int
	bySuffix map[string]*pools.BaseSet
	byZone   map[string][]*pools.BaseSet
}

// oddness is least for the group that is the best start for new pools.
func (g *group) oddness(provider Provider) []int {
	s := g.sets[0]
	machine := s.Tree.Get(machineset.MachineSpec...)
	var odd []int
	for _, is := range []bool{
		g.stem != sdk.PoolWorker,
		g.stem == sdk.PoolEdge,
		!slices.Contains([]string{"", string(sdk.AMD64)}, architectureOf(g.sets)),
		len(machine.Get("taints").Items()) > 0,
		dropPoolOnly(s.ProviderSpec().Clone(), provider),
		s.role() != sdk.PoolWorker,
	} {
		odd = append(odd, falseFirst(is, false))
	}
	return append(odd, -len(g.sets), len(machine.Get("metadata", "labels").Items()), len(g.stem))
}

// newBase makes a base of a group's sets, each with a suffix of its own.
func newBase(name string, sets []*set, provider Provider) *base {
	b := &base{name: name, places: map[*pools.BaseSet]int{}, bySuffix: map[string]*pools.BaseSet{}, byZone: map[string][]*pools.BaseSet{}}
	taken := map[string]bool{}
	for _, s := range sets {
		taken[s.suffix] = true
	}
	for _, s := range sets {
		if s.suffix == "" && len(sets) > 1 {
			s.suffix = strings.ToLower(s.zone)
			for i := 0; taken[s.suffix] || !sdk.IsDNSName(s.suffix); i++ {
				s.suffix = strconv.Itoa(i)
			}
			taken[s.suffix] = true
		}
		if b.bySuffix[s.suffix] != nil {
			continue // it becomes a pool of its own
		}
		own := &pools.BaseSet{Pool: name, Suffix: s.suffix, Zone: s.zone, Set: machineset.Of(baseTemplate(s.want, name, provider))}
		b.places[own], b.bySuffix[own.Suffix], b.byZone[own.Zone] = len(b.sets), own, append(b.byZone[own.Zone], own)
		b.sets = append(b.sets, own)
	}
	return b
}

// inheritedLabels are those of a set and of its machines that every pool has.
var inheritedLabels = []string{machineset.ClusterLabel, machineset.RoleLabel, machineset.TypeLabel, "machineconfiguration.openshift.io/osstream"}

// baseTemplate returns a set without what a new pool should not inherit. Its name stays, to tell where it is from.
func baseTemplate(set *tree.Node, base string, provider Provider) *tree.Node {
	set = set.Clone()
	metadata, spec, machine := set.Get("metadata"), set.Get("spec"), set.Get(machineset.MachineSpec...)
	metadata.Take("annotations")
	for _, key := range []string{"replicas", "selector", "deletePolicy"} {
		spec.Take(key)
	}
	for _, labels := range []*tree.Node{metadata.Get("labels"), set.Get(machineset.MachineLabels...)} {
		if labels != nil {
			labels.Children = slices.DeleteFunc(labels.Children, func(n *tree.Node) bool { return !slices.Contains(inheritedLabels, n.Key) })
		}
	}
	if base != sdk.PoolEdge {
		machine.Take("taints")
		machine.Get("metadata").Take("labels")
	}
	dropPoolOnly(set.Get(machineset.ProviderSpec...), provider)
	return set
}

// interruptible matches the words that clouds have for a machine that they may take back.
var interruptible = text.Pattern(`(?i)^(spot|preemptible)`)

// dropPoolOnly removes the fields that no pool should inherit, and reports whether there were any.
func dropPoolOnly(spec *tree.Node, provider Provider) (dropped bool) {
	if provider.PoolSupport == nil {
		before := len(spec.Children)
		spec.Children = slices.DeleteFunc(spec.Children, func(n *tree.Node) bool {
			return interruptible().MatchString(n.Key) && n.Text != "false" || n.Str() == "Spot"
		})
		return len(spec.Children) < before
	}
	for _, pointer := range provider.GetPoolOnlyFields() {
		// The webhook writes some fields even when they are unset, and then into every set.
		if n := mergepatch.Find(spec, pointer); n != nil && (n.Kind != tree.String || n.Text != "") {
			dropped = mergepatch.Copy(spec, nil, pointer) || dropped
		}
	}
	return dropped
}

func (b *base) hasZone(zone string) bool { return b.byZone[zone] != nil }

// assign gives as many sets as it can a base set each, and returns those in the base's order, and the others.
func (b *base) assign(sets []*set) (assigned, rest []*set) {
	used := map[*pools.BaseSet]bool{}
	rest = slices.Clone(sets)
	for _, candidates := range []func(s *set) []*pools.BaseSet{
		func(s *set) []*pools.BaseSet {
			if same := b.bySuffix[s.suffix]; same != nil && same.Zone == s.zone {
				return []*pools.BaseSet{same}
			}
			return nil
		},
		func(s *set) []*pools.BaseSet { return b.byZone[s.zone] },
		func(s *set) []*pools.BaseSet { // a patch moves it to its zone
			if b.hasZone(s.zone) {
				return nil
			}
			return append([]*pools.BaseSet{cmp.Or(b.bySuffix[s.suffix], b.sets[0])}, b.sets...)
		},
	} {
		rest = slices.DeleteFunc(rest, func(s *set) bool {
			if len(used) == len(b.sets) {
				return false
			}
			free := candidates(s)
			i := slices.IndexFunc(free, func(own *pools.BaseSet) bool { return !used[own] })
			if i >= 0 {
				s.base, used[free[i]], assigned = free[i], true, append(assigned, s)
			}
			return i >= 0
		})
	}
	slices.SortFunc(assigned, func(x, y *set) int { return b.places[x.base] - b.places[y.base] })
	return assigned, rest
}
