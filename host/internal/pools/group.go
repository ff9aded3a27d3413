package pools

import (
	"cmp"
	"maps"
	"slices"

	"github.com/capigen/capigen/host/internal/input/clusterfile"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/providerv1"
	"github.com/capigen/capigen/sdk/unstable/fieldpath"
	"github.com/capigen/capigen/sdk/unstable/mergepatch"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// Groups are what a provider is told of pools. Each is a pool, or those of its sets that share an exception.
type Groups []*group

type group struct {
	pool             *clusterfile.Pool
	baseArchitecture sdk.Architecture
	// sections are where settings may be written, lowest first; their trees may be nil.
	sections []patch
	patches  []patch
	sets     []*set
}

func newGroup(p *clusterfile.Pool, base sdk.Architecture, platform string, sections ...*clusterfile.Section) *group {
	g := &group{pool: p, baseArchitecture: base}
	for _, section := range sections {
		own, at := section.Tree.Get("platform", platform), section.Path.Child("platform", platform)
		g.sections = append(g.sections, patch{own, at})
		if p := own.Get(clusterfile.ProviderSpec); p != nil {
			g.patches = append(g.patches, patch{p, at.Child(clusterfile.ProviderSpec)})
		}
	}
	return g
}

// needsProvider reports whether the group's provider specs may differ from their bases'.
func (g *group) needsProvider() bool {
	return cmp.Or(g.pool.Architecture, g.baseArchitecture) != g.baseArchitecture ||
		slices.ContainsFunc(g.sections, func(s patch) bool { return len(s.tree.Items()) > 0 })
}

// patchesField reports whether a providerSpec patch has the field at a JSON pointer.
func (g *group) patchesField(pointer string) bool {
	return slices.ContainsFunc(g.patches, func(p patch) bool { return mergepatch.Find(p.tree, pointer) != nil })
}

func (b *builder) groupSets() (groups Groups) {
	platform := b.provider.Platform
	for _, p := range b.pools {
		bySections := map[[3]*clusterfile.Section]*group{}
		for _, s := range p.sets {
			sections := slices.DeleteFunc(slices.Clone(s.sections), func(section *clusterfile.Section) bool {
				return section != &p.Section && section.Platform[platform] == nil
			})
			var key [3]*clusterfile.Section
			copy(key[:], sections)
			if bySections[key] == nil {
				bySections[key] = newGroup(p.Pool, b.base.Pools[p.from], platform, sections...)
				groups = append(groups, bySections[key])
			}
			bySections[key].sets = append(bySections[key].sets, s)
		}
	}
	return slices.DeleteFunc(groups, func(g *group) bool { return !g.needsProvider() })
}

// Written returns the groups without their sets, for a call that has no base: each zone, pool and exception with settings.
func Written(s *clusterfile.Settings, base *Base, platform string) (groups Groups) {
	for _, entry := range s.Tree.Get("zones").Items() {
		groups = append(groups, zoneGroup(entry, base.Pools[sdk.PoolWorker], platform))
	}
	for i := range s.Pools {
		p := &s.Pools[i]
		architecture := cmp.Or(base.Pools[cmp.Or(p.From, p.Name)], base.Pools[sdk.PoolWorker])
		groups = append(groups, newGroup(p, architecture, platform, &p.Section))
		for _, key := range slices.Sorted(maps.Keys(p.Sets)) {
			if exception := p.Sets[key]; exception.Platform[platform] != nil {
				groups = append(groups, newGroup(p, architecture, platform, &p.Section, &exception.Section))
			}
		}
	}
	return slices.DeleteFunc(groups, func(g *group) bool { return !g.needsProvider() })
}

// Proto returns the groups in the protocol's form.
func (groups Groups) Proto() []*providerv1.Pool {
	wire := make([]*providerv1.Pool, len(groups))
	encoded := map[*tree.Node][]byte{} // most pools have the same few bases
	for i, g := range groups {
		merged := tree.NewMap()
		for _, section := range g.sections {
			merged = clusterfile.Merge(merged, section.tree)
		}
		merged.Take(clusterfile.ProviderSpec)
		wire[i] = &providerv1.Pool{
			Name:             g.pool.Name,
			Architecture:     string(cmp.Or(g.pool.Architecture, g.baseArchitecture)),
			BaseArchitecture: string(g.baseArchitecture),
			Settings:         merged.AppendJSON(nil),
		}
		for _, p := range g.patches {
			wire[i].Patches = append(wire[i].Patches, p.tree.AppendJSON(nil))
		}
		for _, s := range g.sets {
			spec := s.providerSpec()
			if encoded[spec] == nil {
				encoded[spec] = spec.AppendJSON(nil)
			}
			wire[i].ProviderSpecs = append(wire[i].ProviderSpecs, encoded[spec])
			wire[i].ZoneIndexes = append(wire[i].ZoneIndexes, int32(s.zoneIndex))  //nolint:gosec // the sets are limited
			wire[i].ZoneCount = int32(cmp.Or(len(s.pool.Zones), len(s.pool.sets))) //nolint:gosec // and so is the file
		}
	}
	return wire
}

// Locate turns a path in [Groups.Proto], such as pools[0].settings.size, into its path in the merged settings.
func (groups Groups) Locate(path string) string {
	steps, _ := fieldpath.Parse(path)
	if len(steps) < 2 || steps[0].Key != "pools" || !steps[1].IsIndex || steps[1].Index >= len(groups) {
		return "pools"
	}
	g, rest := groups[steps[1].Index], steps[2:]
	switch {
	case len(rest) > 0 && rest[0].Key == "settings":
		return follow(g.origin(rest[1:]), rest[1:]).String()
	case len(rest) > 1 && rest[0].Key == "patches" && rest[1].IsIndex && rest[1].Index < len(g.patches):
		return follow(g.patches[rest[1].Index].at, rest[2:]).String()
	}
	return follow(g.pool.Path, rest).String()
}

// origin returns the last of the sections that have the most of a setting's path.
func (g *group) origin(steps []fieldpath.Step) sdk.Path {
	at, deepest := g.sections[0].at, 0
	for _, section := range g.sections {
		depth := 0
		for n := section.tree; depth < len(steps) && n.Step(steps[depth]) != nil; depth++ {
			n = n.Step(steps[depth])
		}
		if depth >= deepest {
			at, deepest = section.at, depth
		}
	}
	return at
}
