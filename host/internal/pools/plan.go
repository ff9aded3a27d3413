package pools

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/capigen/capigen/host/internal/input/clusterfile"
	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/providerv1"
	"github.com/capigen/capigen/sdk/unstable/text"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// maxBytes bounds the text of all pools' MachineSets, each of which repeats its base and its pool's patches.
const maxBytes = 32 << 20

// maxListed is the most names that a hint lists.
const maxListed = 30

type pool struct {
	*clusterfile.Pool
	// installed is set for a pool of the install-config, whose sets are adjusted in place.
	installed bool
	from      string
	sets      []*set
}

func (p *pool) String() string { return "pool " + p.Name }

func (p *pool) role() string { return cmp.Or(p.Role, p.Name) }

type set struct {
	pool *pool
	base *BaseSet
	// sections are the pool's, then the exceptions for the set's zone and for its suffix.
	sections []*clusterfile.Section
	// zoneIndex is the item of the pool's zones that chose the set, or else its place in the base.
	zoneIndex int

	name      string
	namedAt   sdk.Path
	replicas  *int32 // nil leaves the field out
	bounds    *bounds
	spec      *tree.Node         // the provider spec, if it is not the base's
	traits    *providerv1.Traits // of that spec, if the provider has told them
	object    machineset.Set
	patchedAt sdk.Path // of its last patch
	// duplicate is set if another MachineSet has the name.
	duplicate bool
}

// plan decides each pool's sets, their names and their sizes. It reports whether they can be built.
func (b *builder) plan() bool {
	if len(b.base.Pools) == 0 {
		return false // the base's file has an error
	}
	bases := indexes(b.baseSets)
	sets, bytes := 0, 0
	for i := range b.settings.Pools {
		p := b.newPool(&b.settings.Pools[i])
		if p == nil || b.base.SetsUnknown {
			continue
		}
		if bases[p.from] == nil {
			b.out.Error(p.Path.Child("name"), sdk.CodeUnsupported, "has no base: provider %s gives no MachineSet of the Machine API for pool %s",
				b.provider.Platform, p.from).
				Hint("Cluster API's sets are no base: if that pool has those, give it `management: MachineAPI` in the install-config").
				Hint("if the installer makes no machines for this config, `capigen import` the cluster once it runs")
			continue
		}
		b.chooseSets(p, bases[p.from])
		for _, s := range p.sets {
			sets++
			bytes += s.size()
			if sets > sdk.MaxObjects || bytes > maxBytes {
				b.out.Error(p.Path, sdk.CodeLimitExceeded, "with this pool, the MachineSets are over the limit of 5,000 objects or %d MiB",
					maxBytes>>20)
				return false
			}
			b.checkName(s)
		}
		b.spread(p)
		b.pools = append(b.pools, p)
	}
	return !b.base.SetsUnknown
}

// newPool makes the checks that need no sets. It returns nil if the pool has no base.
func (b *builder) newPool(written *clusterfile.Pool) *pool {
	p := &pool{Pool: written, from: cmp.Or(written.From, sdk.PoolWorker)}
	if b.base.Pools[p.Name] != "" {
		p.installed, p.from = !b.base.Imported, cmp.Or(p.From, p.Name)
	}
	if b.base.NoMachineAPI {
		b.out.Warning(p.Path.Child("name"), sdk.CodeCannotWork, "gets no machines, since the install-config turns the capability MachineAPI off").
			Hint("add it to capabilities.additionalEnabledCapabilities")
	}
	if p.installed {
		b.checkInstalled(p)
		p.from = p.Name
	} else if len(p.Sets) == 0 && !scaledByAnnotation(&p.Section) {
		b.requireScale(p)
	}
	if b.base.Pools[p.from] == "" {
		b.out.Error(p.Path.Child("from"), sdk.CodeInvalid, "there is no base named %q", p.from).
			Hint("use %s: a pool starts from a base, and never from what this file says of another pool", list(b.base.Pools))
		return nil
	}
	return p
}

// checkInstalled reports what only the install-config may say of its own pools.
func (b *builder) checkInstalled(p *pool) {
	refuse := func(written bool, at sdk.Path) {
		if written {
			b.out.Error(at, sdk.CodeConflict, "cannot be set for pool %s, which is the install-config's", p.Name).
				Hint("its sets keep their names, and its replicas and zones are in that file")
		}
	}
	refuse(p.Replicas != nil, p.Path.Child("replicas"))
	refuse(len(p.Zones) > 0, p.Path.Child("zones"))
	refuse(p.From != "" && p.From != p.Name, p.Path.Child("from"))
	for _, exception := range p.Sets {
		refuse(exception.Replicas != nil, exception.Path.Child("replicas"))
		refuse(exception.Name != "", exception.Path.Child("name"))
	}
}

func (b *builder) chooseSets(p *pool, x *index) {
	chosen := map[int]*set{}
	choose := func(i, zoneIndex int) {
		s := &set{pool: p, base: x.sets[i], zoneIndex: zoneIndex, sections: []*clusterfile.Section{&p.Section}, namedAt: p.Path.Child("name")}
		s.name = SetName(b.base.InfraID, p.Name, s.base.Suffix)
		if p.installed {
			s.name = s.base.Name()
		}
		chosen[i] = s
	}
	for i, zone := range p.Zones {
		for _, place := range b.find(x, zone, p.Path.Child("zones").Index(i)) {
			choose(place, i)
		}
	}
	if len(p.Zones) == 0 {
		for i, s := range x.sets {
			if s.From == nil {
				choose(i, i)
			}
		}
	}
	for key, exception := range p.Sets {
		places := b.find(x, key, exception.Path)
		if places != nil && !slices.ContainsFunc(places, func(i int) bool { return chosen[i] != nil }) {
			b.out.Error(exception.Path, sdk.CodeConflict, "is not among the pool's zones")
		}
	}
	for _, i := range slices.Sorted(maps.Keys(chosen)) {
		s := chosen[i]
		if zone := s.base.Zone; zone != s.base.Suffix && zone != "" && x.sets[x.places[zone][0]].Suffix != zone {
			s.except(p.Sets[zone])
		}
		s.except(p.Sets[s.base.Suffix])
		p.sets = append(p.sets, s)
	}
}

// SetName returns the name of a new set, unless its pool gives another.
func SetName(infraID, pool, suffix string) string {
	if suffix == "" {
		return infraID + "-" + pool
	}
	return infraID + "-" + pool + "-" + suffix
}

func (s *set) except(exception *clusterfile.Set) {
	if exception == nil {
		return
	}
	s.sections = append(s.sections, &exception.Section)
	if exception.Name != "" && !s.pool.installed {
		s.name, s.namedAt = exception.Name, exception.Path.Child("name")
	}
}

// find returns the places of the sets that a suffix or a zone means, and reports an unknown one.
func (b *builder) find(x *index, name string, at sdk.Path) []int {
	places := x.places[name]
	if places == nil {
		if x.known == "" {
			x.known = list(x.places)
		}
		b.out.Error(at, sdk.CodeInvalid, "the base has no zone or suffix %q", name).
			Hint("use %s, or add the zone under the file's zones", x.known)
	}
	return places
}

func list[V any](names map[string]V) string {
	var quoted []string
	for _, name := range slices.Sorted(maps.Keys(names)) {
		quoted = append(quoted, strconv.Quote(name))
	}
	if more := len(quoted) - maxListed; more > 0 {
		quoted = append(quoted[:maxListed], "one of "+strconv.Itoa(more)+" more")
	}
	return text.Or(quoted)
}

// checkName checks a name that capigen has made.
func (b *builder) checkName(s *set) {
	made := !s.pool.installed && s.namedAt == s.pool.Path.Child("name")
	if made && len(s.name) > clusterfile.MaxLabelLength && len(s.pool.Name) <= clusterfile.MaxLabelLength {
		b.out.Error(s.namedAt, sdk.CodeInvalid, "gives the MachineSet %s a name of %d characters, and it may have %d at most",
			s.name, len(s.name), clusterfile.MaxLabelLength).Hint("shorten the pool's name, or name the set under sets")
	}
}

// size estimates the bytes of the set's objects.
func (s *set) size() int {
	size := sizeOf(s.base.Tree)
	for _, section := range s.sections {
		for _, child := range section.Tree.Children {
			if child.Key != "sets" && child.Key != "zones" {
				size += sizeOf(child)
			}
		}
	}
	return size
}

func sizeOf(n *tree.Node) int {
	size := len(n.Key) + len(n.Text) + len(`"":"",`)
	for _, child := range n.Children {
		size += sizeOf(child)
	}
	return size
}
