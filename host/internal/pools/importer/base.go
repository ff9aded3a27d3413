package importer

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/host/internal/pools"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/unstable/mergepatch"
	"github.com/capigen/capigen/sdk/unstable/text"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// A base is the sets that pools start from: worker's or edge's.
type base struct {
	name string
	// sets are those of base.yaml, and then one for each of the zones of capigen.yaml.
	sets []*pools.BaseSet
}

// An oddness is what speaks against a group as the start of new pools, the weightiest first.
type oddness struct {
	windows, notWorker, edge, otherArchitecture, tainted, poolOnly, otherRole bool

	zones, nodeLabels, nameLength int
}

func (g *group) oddness(provider Provider) oddness {
	sets := preferLinux(g.sets)
	first := sets[0].Set()
	return oddness{
		windows:           first.IsWindows(),
		notWorker:         g.stem != sdk.PoolWorker,
		edge:              g.stem == sdk.PoolEdge,
		otherArchitecture: cmp.Or(architectureOf(sets), string(sdk.AMD64)) != string(sdk.AMD64),
		tainted:           len(first.Get(machineset.Taints).Items()) > 0,
		poolOnly:          dropPoolOnly(first.ProviderSpec().Clone(), provider),
		otherRole:         sets[0].role() != sdk.PoolWorker,
		zones:             len(sets),
		nodeLabels:        len(first.Get(machineset.NodeLabels).Items()),
		nameLength:        len(g.stem),
	}
}

// compare puts the better start first.
func (a oddness) compare(b oddness) int {
	return cmp.Or(
		falseFirst(a.windows, b.windows),
		falseFirst(a.notWorker, b.notWorker),
		falseFirst(a.edge, b.edge),
		falseFirst(a.otherArchitecture, b.otherArchitecture),
		falseFirst(a.tainted, b.tainted),
		falseFirst(a.poolOnly, b.poolOnly),
		falseFirst(a.otherRole, b.otherRole),
		cmp.Compare(b.zones, a.zones),
		cmp.Compare(a.nodeLabels, b.nodeLabels),
		cmp.Compare(a.nameLength, b.nameLength),
	)
}

// preferLinux leaves out the Windows sets, unless there are no others.
func preferLinux(sets []*set) []*set {
	linux := slices.DeleteFunc(slices.Clone(sets), func(s *set) bool { return s.Set().IsWindows() })
	if len(linux) == 0 {
		return sets
	}
	return linux
}

// newBase makes a base of a group's sets, each with a suffix of its own.
func newBase(name string, sets []*set, provider Provider) *base {
	if len(sets) > 1 {
		giveSuffixes(sets)
	}
	b, seen := &base{name: name}, map[string]bool{}
	for _, s := range preferLinux(sets) {
		if seen[s.suffix] {
			continue // it becomes a pool of its own
		}
		seen[s.suffix] = true
		b.sets = append(b.sets, &pools.BaseSet{Pool: name, Suffix: s.suffix, Zone: s.zone, Set: baseTemplate(s.want, name, provider)})
	}
	return b
}

// giveSuffixes gives each set that has none its zone, or else a number.
func giveSuffixes(sets []*set) {
	taken := map[string]bool{}
	for _, s := range sets {
		taken[s.suffix] = true
	}
	for _, s := range sets {
		if s.suffix != "" {
			continue
		}
		s.suffix = strings.ToLower(s.zone)
		for i := 0; taken[s.suffix] || !sdk.IsDNSName(s.suffix); i++ {
			s.suffix = strconv.Itoa(i)
		}
		taken[s.suffix] = true
	}
}

// inheritedLabels are those of a set and of its machines that every pool has.
var inheritedLabels = []string{machineset.ClusterLabel, machineset.RoleLabel, machineset.TypeLabel, machineset.OSStreamLabel}

// baseTemplate returns a set without what a new pool should not inherit. Its name stays, to tell where it is from.
func baseTemplate(set machineset.Set, base string, provider Provider) machineset.Set {
	set = set.Clone()
	for _, part := range []machineset.Part{machineset.Annotations, machineset.Replicas, machineset.Selector, machineset.DeletePolicy} {
		set.Put(part, nil)
	}
	for _, labels := range []*tree.Node{set.Get(machineset.Labels), set.Get(machineset.MachineLabels)} {
		if labels != nil {
			labels.Children = slices.DeleteFunc(labels.Children, func(n *tree.Node) bool { return !slices.Contains(inheritedLabels, n.Key) })
		}
	}
	// What a server writes into every set stays, or each pool would need a patch.
	if set.Get(machineset.LifecycleHooks) != nil {
		set.Put(machineset.LifecycleHooks, tree.NewMap())
	}
	for _, part := range []machineset.Part{machineset.AuthoritativeAPI, machineset.MachinesAPI} {
		if set.Get(part).Str() != "MachineAPI" {
			set.Put(part, nil)
		}
	}
	if base != sdk.PoolEdge {
		set.Put(machineset.Taints, nil)
		set.Put(machineset.NodeLabels, nil)
	}
	dropPoolOnly(set.ProviderSpec(), provider)
	return set
}

// poolOnlyKey stands in for a provider. It matches the words that clouds have for a machine that they may take back, or have reserved.
var poolOnlyKey = text.Pattern(`(?i)^(spot|preemptible|capacityReservation|reservationAffinity)`)

// dropPoolOnly removes the fields that no pool should inherit, and reports whether there were any.
func dropPoolOnly(spec *tree.Node, provider Provider) (dropped bool) {
	if provider.PoolSupport == nil {
		before := len(spec.Children)
		spec.Children = slices.DeleteFunc(spec.Children, func(n *tree.Node) bool {
			return poolOnlyKey().MatchString(n.Key) && n.Text != "false" || n.Str() == "Spot"
		})
		return len(spec.Children) < before
	}
	for _, pointer := range provider.GetPoolOnlyFields() {
		// The webhook writes some fields even when they are unset, and then into every set.
		if n := mergepatch.Find(spec, pointer); n != nil && (n.Kind != tree.String || n.Text != "") {
			dropped = manifest.CopyField(spec, nil, pointer) || dropped
		}
	}
	return dropped
}

// ownSets returns those of base.yaml.
func (b *base) ownSets() []*pools.BaseSet {
	return slices.DeleteFunc(slices.Clone(b.sets), func(s *pools.BaseSet) bool { return s.From != nil })
}

func (b *base) hasZone(zone string) bool {
	return slices.ContainsFunc(b.sets, func(own *pools.BaseSet) bool { return own.Zone == zone })
}

// assign gives as many sets as it can a base set of their zone each, one with their suffix
// if there is one. It returns those in the base's order, and the others.
func (b *base) assign(sets []*set) (assigned, rest []*set) {
	rest = slices.Clone(sets)
	heirs := make([]*set, len(b.sets))
	for _, bySuffix := range []bool{true, false} {
		for i, own := range b.sets {
			if heirs[i] != nil {
				continue
			}
			j := slices.IndexFunc(rest, func(s *set) bool { return s.zone == own.Zone && (!bySuffix || s.suffix == own.Suffix) })
			if j >= 0 {
				heirs[i] = rest[j]
				heirs[i].base = own
				rest = slices.Delete(rest, j, j+1)
			}
		}
	}
	return slices.DeleteFunc(heirs, func(s *set) bool { return s == nil }), rest
}
