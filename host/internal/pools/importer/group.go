package importer

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/unstable/text"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// A group is the sets that seem to be one pool. They have one stem.
type group struct {
	stem string
	sets []*set
	base *base
	// known is set if Git has the sets in a pool of that name.
	known bool
}

// groupSets groups sets by their names, and those whose names tell nothing by their content.
func groupSets(sets []*set, infraID string, zoneFields []string) (groups []*group) {
	zones := zoneNames(sets)
	byStem := map[string]*group{}
	for _, s := range sets {
		stem := s.splitName(infraID, zones)
		if byStem[stem] == nil {
			byStem[stem] = &group{stem: stem}
			groups = append(groups, byStem[stem])
		}
		byStem[stem].sets = append(byStem[stem].sets, s)
	}
	slices.SortStableFunc(groups, func(a, b *group) int { return cmp.Or(falseFirst(a.isStray(), b.isStray()), byName(a.stem, b.stem)) })

	byShape := map[string]*group{}
	return slices.DeleteFunc(groups, func(g *group) bool {
		s := g.sets[0]
		shape := s.shape(zoneFields)
		home := byShape[shape]
		if home == nil {
			byShape[shape] = g
		}
		if home == nil || !g.isStray() || s.zone == "" || slices.ContainsFunc(home.sets, func(o *set) bool { return o.zone == s.zone }) {
			return false
		}
		home.adopt(s, g.stem, byStem)
		return true
	})
}

// byName puts worker first.
func byName(a, b string) int {
	return cmp.Or(falseFirst(a != sdk.PoolWorker, b != sdk.PoolWorker), strings.Compare(a, b))
}

func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

// isStray reports whether the group is one set whose name has no place in it.
func (g *group) isStray() bool {
	return len(g.sets) == 1 && g.sets[0].suffix == "" && g.stem != sdk.PoolWorker
}

// adopt adds a stray set. Two strays such as infra-east and infra-west become the pool infra.
func (g *group) adopt(s *set, stem string, byStem map[string]*group) {
	if i := strings.LastIndexByte(g.stem, '-'); g.isStray() && i > 0 && strings.HasPrefix(stem, g.stem[:i+1]) && byStem[g.stem[:i]] == nil {
		g.stem, g.sets[0].suffix = g.stem[:i], g.stem[i+1:]
		byStem[g.stem] = g
	}
	if suffix, ok := strings.CutPrefix(stem, g.stem+"-"); ok {
		s.suffix = suffix
	}
	g.sets = append(g.sets, s)
}

// zoneNames returns the sets' zones as a name would spell them, the longest first.
func zoneNames(sets []*set) []string {
	zones := map[string]bool{}
	for _, s := range sets {
		zones[strings.ToLower(s.zone)] = true
	}
	delete(zones, "")
	return slices.SortedFunc(maps.Keys(zones), func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
}

// shortPlace matches the ends of worker-0, worker-b and worker-1a.
var shortPlace = text.Pattern(`^(\d+[a-z]?|[a-z])$`)

// splitName finds the set's suffix, and returns the rest of its name after the infra ID.
func (s *set) splitName(infraID string, zones []string) (stem string) {
	rest := strings.TrimPrefix(s.Name, infraID+"-")
	for _, zone := range zones {
		if stem, ok := strings.CutSuffix(rest, "-"+zone); ok && stem != "" {
			s.suffix = zone
			return stem
		}
		if before, after, ok := strings.Cut(rest, "-"+zone+"-"); ok && !shortPlace().MatchString(zone) {
			s.suffix = zone
			return before + "-" + after
		}
	}
	if i := strings.LastIndexByte(rest, '-'); i > 0 && (shortPlace().MatchString(rest[i+1:]) || s.isRegion(rest[i+1:])) {
		s.suffix = rest[i+1:]
		return rest[:i]
	}
	return rest
}

// isRegion reports whether a word is a value of the provider spec, perhaps with the zone after it: centralus1.
func (s *set) isRegion(word string) bool {
	return slices.ContainsFunc(s.ProviderSpec().Children, func(n *tree.Node) bool {
		return n.Kind == tree.String && n.Text != "" && (strings.EqualFold(word, n.Text) || strings.EqualFold(word, n.Text+s.zone))
	})
}

// shape returns text that is equal for two sets whose machines differ only in their zone.
func (s *set) shape(zoneFields []string) string {
	machine := s.Set().Get(machineset.MachineSpec).Clone()
	for _, pointer := range zoneFields {
		manifest.CopyField(machine.Get("providerSpec", "value"), nil, pointer)
	}
	shape := s.role() + string(machine.AppendJSON(nil))
	if len(zoneFields) == 0 && s.zone != "" {
		return strings.ReplaceAll(shape, s.zone, "")
	}
	return shape
}

func (s *set) role() string {
	return s.Set().MachineLabel(machineset.RoleLabel)
}

// guessZone stands in for a provider: it returns the first text whose key ends in "zone".
func guessZone(n *tree.Node) string {
	if strings.HasSuffix(strings.ToLower(n.Key), "zone") && n.Str() != "" {
		return n.Text
	}
	for _, child := range n.Children {
		if zone := guessZone(child); zone != "" {
			return zone
		}
	}
	return ""
}
