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
	zones      []*zone
	pools      []*pool
	checks     []*healthCheck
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
	// bootImages is empty unless the pool names an image that the cluster updates.
	bootImages machineset.ImageOwner
	check      *healthCheck
}

type set struct {
	*dump.Object
	zone, suffix string
	// want is what the files must give.
	want machineset.Set
	base *pools.BaseSet

	// These are its differences from base, and may be nil.
	settings, specPatch, patch, autoscalerPatch *tree.Node
}

// newCluster decides the base and the pools. An error means that the provider has failed.
func newCluster(d *dump.Dump, provider Provider) (*cluster, error) {
	sets, err := readSets(d, provider)
	c := &cluster{infraID: d.InfraID, names: map[string]bool{sdk.PoolMaster: true}}
	if err != nil || len(sets) == 0 {
		return c, err
	}
	var hives []*set
	for _, s := range sets {
		if s.ByHive {
			hives = append(hives, s)
		} else {
			c.sets = append(c.sets, s)
		}
	}
	groups := groupSets(c.sets, d.InfraID, provider.GetZoneFields())
	candidates := slices.Concat(groups, groupSets(hives, d.InfraID, provider.GetZoneFields()))
	ordinary := slices.MinFunc(candidates, func(a, b *group) int { return a.oddness(provider).compare(b.oddness(provider)) })
	c.architecture = cmp.Or(architectureOf(preferLinux(ordinary.sets)), string(sdk.AMD64))
	for _, s := range sets {
		s.want = s.withoutControllerFields(provider.Annotator)
	}
	c.bases = []*base{newBase(sdk.PoolWorker, ordinary.sets, provider)}
	if i := slices.IndexFunc(groups, func(g *group) bool { return g.stem == sdk.PoolEdge }); i >= 0 {
		c.bases = append(c.bases, newBase(sdk.PoolEdge, groups[i].sets, provider))
	}
	for _, g := range groups {
		c.names[g.stem] = true // so that a made-up name takes none of these
		g.base = c.baseFor(g)
	}
	c.addZones(groups, provider)
	for _, g := range groups {
		c.addPools(g)
	}
	slices.SortStableFunc(c.pools, func(a, b *pool) int { return byName(a.name, b.name) })
	c.addClusterAutoscaler(d)
	return c, nil
}

func (c *cluster) addClusterAutoscaler(d *dump.Dump) {
	if kept := d.Kept(manifest.KindClusterAutoscaler); len(kept) > 0 {
		c.autoscaler = kept[0]
	}
}

// isUsable reports whether an object is a set that is imported, or that can at least be the base.
func isUsable(o *dump.Object) bool {
	return o.Kind == manifest.KindMachineSet && (o.LeftOut == "" || o.ByHive)
}

// readSets returns those sets, each with its zone.
func readSets(d *dump.Dump, provider Provider) (sets []*set, err error) {
	var specs []*tree.Node
	for _, o := range d.Objects {
		if isUsable(o) {
			sets = append(sets, &set{Object: o})
			specs = append(specs, o.ProviderSpec())
		}
	}
	reports, err := provider.Reports(specs)
	if err != nil {
		return nil, err
	}
	for i, s := range sets {
		s.zone = reports[i].GetZone()
		if provider.PoolSupport == nil {
			s.zone = guessZone(specs[i])
		}
	}
	return sets, nil
}

// withoutControllerFields returns the set without the fields that controllers keep.
func (s *set) withoutControllerFields(annotator machineset.Annotator) machineset.Set {
	want := s.Set().Clone()
	if s.Autoscaled {
		want.Put(machineset.Replicas, nil)
	}
	if s.Targeted {
		want.DropRange()
	}
	want.DropAnnotations(annotator.Writes)
	// Other labels must have the architecture beside them.
	if annotator.Size && !want.AnnouncesOtherLabels() {
		want.DropArchitecture()
	}
	return want
}

// architectureOf returns the sets' architecture, if those that have one agree.
func architectureOf(sets []*set) (name string) {
	for _, s := range sets {
		own := s.Set().Architecture()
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

// baseFor returns edge's base for a group that is only in its zones, and else worker's.
func (c *cluster) baseFor(g *group) *base {
	worker, edge := c.bases[0], c.bases[len(c.bases)-1]
	for _, s := range g.sets {
		if !edge.hasZone(s.zone) || worker.hasZone(s.zone) && g.stem != sdk.PoolEdge {
			return worker
		}
	}
	return edge
}

// addPools makes a pool of the group, and more of them if it has more sets in a zone than the base.
func (c *cluster) addPools(g *group) {
	name, rest := g.stem, g.sets
	for len(rest) > 0 {
		p := &pool{name: name, base: g.base}
		p.sets, rest = g.base.assign(rest)
		if !isPoolName(name) {
			p.name = c.newName(cmp.Or(name, g.stem+"-"+p.sets[0].suffix))
		}
		if own := architectureOf(p.sets); own != c.architecture {
			p.architecture = own
		}
		c.pools = append(c.pools, p)
		name = ""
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
