package importer

import (
	"cmp"
	"slices"

	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/host/internal/pools"
	"github.com/capigen/capigen/host/internal/pools/dump"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/unstable/mergepatch"
)

// Adopt is [Import] for a cluster that is in Git already, where it gives git. The base stays as it is, and so does
// each set's pool. The result's capigen.yaml has only the running pools, and only the zones that Git lacks.
func Adopt(req Request, git Generated) (Result, error) {
	im := &importer{Request: req}
	im.requireAutoscalers()
	if len(im.result.Diagnostics) > 0 {
		return im.result, nil
	}
	var err error
	if im.cluster, err = adoptCluster(req, git); err != nil {
		return Result{}, err
	}
	if err := im.fit(); err != nil {
		return Result{}, err
	}
	if im.generated.Objects == nil {
		im.report(nil, CodeInexact, "", "the cluster cannot be described on the base that Git has")
	}
	return im.result, nil
}

func adoptCluster(req Request, git Generated) (*cluster, error) {
	sets, err := readSets(req.Dump, req.Provider)
	if err != nil {
		return nil, err
	}
	c := &cluster{
		infraID: req.Dump.InfraID, architecture: string(git.Base.Pools[sdk.PoolWorker]),
		sets:  slices.DeleteFunc(sets, func(s *set) bool { return s.ByHive }),
		names: map[string]bool{sdk.PoolMaster: true},
	}
	for _, name := range []string{sdk.PoolWorker, sdk.PoolEdge} {
		own := slices.DeleteFunc(slices.Clone(git.BaseSets), func(s *pools.BaseSet) bool { return s.Pool != name })
		if len(own) > 0 {
			c.bases = append(c.bases, &base{name: name, sets: own})
		}
	}
	for _, o := range git.Objects {
		c.names[o.Pool] = true
	}

	for _, s := range c.sets {
		s.want = s.withoutControllerFields(req.Provider.Annotator)
	}
	groups := c.joinKnownPools(req, git)
	for _, g := range groups {
		g.base = c.baseFor(g)
	}
	c.addZones(groups, req.Provider)
	for _, g := range groups {
		c.place(g, git.Base)
	}
	for _, p := range c.pools {
		slices.SortFunc(p.sets, func(a, b *set) int { return slices.Index(p.base.sets, a.base) - slices.Index(p.base.sets, b.base) })
		if own := architectureOf(p.sets); own != c.architecture {
			p.architecture = own
		}
	}
	c.addClusterAutoscaler(req.Dump)
	return c, nil
}

// joinKnownPools puts each set that is where Git has it into its pool, and returns the others in groups.
func (c *cluster) joinKnownPools(req Request, git Generated) []*group {
	var strangers []*set
	var moved []*group
	for _, s := range c.sets {
		switch known := placeInGit(s, git, req.Dump); {
		case known.Base == nil:
			strangers = append(strangers, s)
		case hasMoved(s, known, req.Provider):
			s.suffix = known.Base.Suffix
			moved = append(moved, &group{stem: known.Pool, sets: []*set{s}, known: true})
		default:
			s.base = known.Base
			c.join(known.Pool, s)
		}
	}
	return append(moved, groupSets(strangers, c.infraID, req.Provider.GetZoneFields())...)
}

// placeInGit returns Git's set of the same name. For another name it returns the one that the set has
// replaced, which is gone, and whose autoscaler it has. If there is neither, the result is zero.
func placeInGit(s *set, git Generated, d *dump.Dump) pools.Object {
	known, found := git.Objects[s.ID]
	if found || s.Autoscaler == nil {
		return known
	}
	former := s.ID
	former.Name = machineset.TargetOf(git.Objects[s.Autoscaler.ID].Tree)
	if slices.ContainsFunc(d.Objects, func(o *dump.Object) bool { return o.ID == former }) {
		return known
	}
	return git.Objects[former]
}

// hasMoved reports whether someone has put a set into another zone than Git does.
func hasMoved(s *set, known pools.Object, provider Provider) bool {
	fields := provider.GetZoneFields()
	if cmp.Or(s.zone, noZone) == cmp.Or(known.Base.Zone, noZone) {
		return false
	}
	return len(fields) == 0 || mergepatch.Differ(s.ProviderSpec(), machineset.Of(known.Tree).ProviderSpec(), fields)
}

func (c *cluster) pool(name string) *pool {
	if i := slices.IndexFunc(c.pools, func(p *pool) bool { return p.name == name }); i >= 0 {
		return c.pools[i]
	}
	return nil
}

// join adds a set that has its base to a pool, which it makes if it is the first.
func (c *cluster) join(name string, s *set) {
	p := c.pool(name)
	if p == nil {
		i := slices.IndexFunc(c.bases, func(b *base) bool { return b.name == s.base.Pool })
		p = &pool{name: name, base: c.bases[i]}
		c.pools = append(c.pools, p)
	}
	p.sets = append(p.sets, s)
}

// place puts new sets into the running pool that they are named after, where that has room, and makes pools of the rest.
func (c *cluster) place(g *group, from *pools.Base) {
	isInstalled := !from.Imported && from.Pools[g.stem] != ""
	if p := c.pool(g.stem); p != nil && !isInstalled {
		isTaken := func(own *pools.BaseSet) bool {
			return slices.ContainsFunc(p.sets, func(s *set) bool { return s.base == own })
		}
		free := base{sets: slices.DeleteFunc(slices.Clone(p.base.sets), isTaken)}
		var joined []*set
		joined, g.sets = free.assign(g.sets)
		p.sets = append(p.sets, joined...)
	}
	if len(g.sets) == 0 {
		return
	}
	isOwnName := g.known && c.pool(g.stem) == nil
	if c.names[g.stem] && !isOwnName || isInstalled {
		g.stem = c.newName(g.stem + "-" + cmp.Or(g.sets[0].suffix, "new"))
	}
	c.names[g.stem] = true
	c.addPools(g)
}
