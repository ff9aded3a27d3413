package importer

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/capigen/capigen/host/internal/input/clusterfile"
	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/host/internal/pools"
	"github.com/capigen/capigen/host/internal/pools/dump"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// A cluster is a dump's objects, as a base and pools.
type cluster struct {
	infraID      string
	architecture string
	sets         []*set
	// bases has worker's, and then perhaps edge's.
	bases      []*base
	pools      []*pool
	autoscaler *dump.Object
	names      map[string]bool // of the pools
}

type pool struct {
	name string
	base *base
	// sets are in the base's order.
	sets []*set
	// architecture is empty if it is the base's.
	architecture string
	check        *dump.Object
	checkPatch   *tree.Node
}

type set struct {
	*dump.Object
	zone, suffix string
	// want is what the files must give.
	want *tree.Node
	base *pools.BaseSet

	// These are its differences from base, and may be nil.
	settings, specPatch, patch, autoscalerPatch *tree.Node
}

// newCluster decides the base and the pools. An error means that the provider has failed.
func newCluster(d *dump.Dump, provider Provider) (*cluster, error) {
	kept := d.Kept(manifest.KindMachineSet)
	var specs []*tree.Node
	for _, o := range kept {
		specs = append(specs, o.ProviderSpec())
	}
	reports, err := provider.Reports(specs)
	if err != nil {
		return nil, err
	}
	c := &cluster{infraID: d.InfraID, names: map[string]bool{sdk.PoolMaster: true}}
	for i, o := range kept {
		s := &set{Object: o, zone: reports[i].GetZone()}
		if provider.PoolSupport == nil {
			s.zone = guessZone(o.ProviderSpec())
		}
		c.sets = append(c.sets, s)
	}
	if len(c.sets) == 0 {
		return c, nil
	}
	groups := groupSets(c.sets, d.InfraID, provider.GetZoneFields())
	ordinary := slices.MinFunc(groups, func(a, b *group) int { return slices.Compare(a.oddness(provider), b.oddness(provider)) })
	c.architecture = cmp.Or(architectureOf(ordinary.sets), string(sdk.AMD64))
	for _, s := range c.sets {
		s.want = c.withoutControllerFields(s)
	}
	c.bases = []*base{newBase(sdk.PoolWorker, ordinary.sets, provider)}
	if i := slices.IndexFunc(groups, func(g *group) bool { return g.stem == sdk.PoolEdge }); i >= 0 {
		c.bases = append(c.bases, newBase(sdk.PoolEdge, groups[i].sets, provider))
	}
	for _, g := range groups {
		c.names[g.stem] = true // so that a made-up name takes none of these
	}
	for _, g := range groups {
		c.addPools(g)
	}
	slices.SortStableFunc(c.pools, func(a, b *pool) int { return byName(a.name, b.name) })
	c.addHealthChecks(d)
	if kept := d.Kept(manifest.KindClusterAutoscaler); len(kept) > 0 {
		c.autoscaler = kept[0]
	}
	return c, nil
}

// withoutControllerFields returns the set without the fields that controllers keep.
func (c *cluster) withoutControllerFields(s *set) *tree.Node {
	want := s.Tree.Clone()
	if s.Autoscaled {
		want.Get("spec").Take("replicas")
	}
	if s.Targeted {
		machineset.Of(want).DropRange()
	}
	if !s.FromZero {
		dump.DropCapacity(want)
		if !strings.Contains(want.Get("metadata", "annotations", pools.NodeLabelsAnnotation).Str(), ",") &&
			dump.Architecture(want) == c.architecture {
			dump.DropArchitecture(want)
		}
	}
	return want
}

// architectureOf returns the sets' architecture, if those that have one agree.
func architectureOf(sets []*set) (name string) {
	for _, s := range sets {
		own := dump.Architecture(s.Tree)
		if own != "" && name != "" && own != name {
			return ""
		}
		name = cmp.Or(name, own)
	}
	if !slices.Contains([]sdk.Architecture{sdk.AMD64, sdk.ARM64, sdk.PPC64LE, sdk.S390X}, sdk.Architecture(name)) {
		return ""
	}
	return name
}

// addPools makes a pool of the group, and more of them if the base has too few sets.
func (c *cluster) addPools(g *group) {
	from := c.bases[0]
	edge := c.bases[len(c.bases)-1]
	if g.stem == sdk.PoolEdge || !slices.ContainsFunc(g.sets, func(s *set) bool { return from.hasZone(s.zone) || !edge.hasZone(s.zone) }) {
		from = edge
	}
	for name, rest := g.stem, g.sets; len(rest) > 0; name = "" {
		p := &pool{name: name, base: from}
		p.sets, rest = from.assign(rest)
		if !isPoolName(name) {
			p.name = c.newName(cmp.Or(name, g.stem+"-"+p.sets[0].suffix))
		}
		if own := architectureOf(p.sets); own != c.architecture {
			p.architecture = own
		}
		c.pools = append(c.pools, p)
	}
}

func isPoolName(name string) bool {
	return sdk.IsDNSName(name) && len(name) <= clusterfile.MaxLabelLength && !strings.Contains(name, ".") && name != sdk.PoolMaster
}

// newName returns a name for a pool that is much like the wish, and that no other has.
func (c *cluster) newName(wish string) string {
	const room = len("-5000")
	wish = strings.ReplaceAll(wish, ".", "-")
	wish = strings.Trim(wish[:min(len(wish), clusterfile.MaxLabelLength-room)], "-")
	name := wish
	for i := 2; c.names[name] || name == sdk.PoolEdge || name == sdk.PoolWorker; i++ {
		name = wish + "-" + strconv.Itoa(i)
	}
	c.names[name] = true
	return name
}

// addHealthChecks gives each pool the first check that selects its sets, and no others.
func (c *cluster) addHealthChecks(d *dump.Dump) {
	poolOf := map[*dump.Object]*pool{}
	for _, p := range c.pools {
		for _, s := range p.sets {
			poolOf[s.Object] = p
		}
	}
	var sets []*dump.Object
	var labels []*tree.Node
	for _, o := range d.Objects {
		if o.Kind == manifest.KindMachineSet {
			sets, labels = append(sets, o), append(labels, o.Tree.Get(machineset.MachineLabels...))
		}
	}
	for _, check := range d.Kept(manifest.KindHealthCheck) {
		selector, selected := check.Tree.Get(machineset.Selector...), map[*pool]int{}
		for i, o := range sets {
			if pools.Selects(selector, labels[i]) {
				selected[poolOf[o]]++
			}
		}
		for p, n := range selected {
			if p != nil && p.check == nil && len(selected) == 1 && n == len(p.sets) {
				p.check = check
			}
		}
	}
}

// HealthChecks returns those that an import takes. An error means that the provider has failed.
func HealthChecks(d *dump.Dump, provider Provider) (map[manifest.ID]bool, error) {
	c, err := newCluster(d, provider)
	if err != nil {
		return nil, err
	}
	taken := map[manifest.ID]bool{}
	for _, p := range c.pools {
		if p.check != nil {
			taken[p.check.ID] = true
		}
	}
	return taken, nil
}
