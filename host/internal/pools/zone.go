package pools

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/capigen/capigen/host/internal/input/clusterfile"
	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/unstable/fieldpath"
	"github.com/capigen/capigen/sdk/unstable/mergepatch"
	"github.com/capigen/capigen/sdk/unstable/text"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// A Move is a base's set, copied to another zone.
type Move struct {
	*BaseSet
	// Followed is set if the provider spec has the new zone's name in any field.
	Followed bool
	// Open are the zone's fields that still have the old zone's value, as JSON pointers.
	Open []string
}

// MoveTo copies a set to another zone, as far as the zone's name tells. siblings are all the sets
// of its pool of the base, and fields are from [Provider.FieldsOfZone].
func (from *BaseSet) MoveTo(zone string, siblings []*BaseSet, fields []string) Move {
	m := Move{BaseSet: &BaseSet{Pool: from.Pool, Suffix: from.suffixIn(zone, siblings), Zone: zone, Set: from.Clone(), From: from}}
	if !m.HasProviderSpec() {
		return m
	}
	spec := m.ProviderSpec()
	for _, pointer := range fields {
		value := mergepatch.Find(spec, pointer)
		switch {
		case value == nil:
		case from.Zone != "" && replaceWord(value, from.Zone, zone):
			m.Followed = true
		case isOfOneZone(value, pointer, siblings):
			m.Open = append(m.Open, pointer)
		}
	}
	if i := slices.IndexFunc(fields, namesZone); from.Zone == "" && i >= 0 {
		m.Followed = manifest.CopyField(spec, mappingWith(fields[i], tree.NewString(zone)), fields[i])
	}
	return m
}

// FieldsOfZone returns JSON pointers to what a provider spec has of its zone: the fields that the provider
// declares, and any other that differs in each of a base's sets. That is never the machines' size, and
// one of imageFields only if it is named after the zone, since images change one set at a time.
func (p Provider) FieldsOfZone(sets []*BaseSet, imageFields []string) []string {
	if !sets[0].HasProviderSpec() {
		return p.GetZoneFields()
	}
	fields := slices.Clone(p.GetZoneFields())
	if len(fields) == 0 {
		fields = guessZoneFields(sets[0].ProviderSpec(), "")
	}
	known := slices.Concat(fields, p.GetSizeFields())
	for _, pointer := range imageFields {
		if zone := sets[0].Zone; zone == "" || !strings.Contains(mergepatch.Find(sets[0].ProviderSpec(), pointer).Str(), "-"+zone) {
			known = append(known, pointer)
		}
	}
	specs := make([]tree.Index, len(sets))
	for i, set := range sets {
		specs[i] = set.ProviderSpec().Index()
	}
	for _, field := range sets[0].ProviderSpec().Children {
		values := map[string]bool{}
		for _, spec := range specs {
			if value := spec.Get(field.Key); value != nil {
				values[string(value.AppendJSON(nil))] = true
			}
		}
		pointer := "/" + field.Key
		isKnown := slices.ContainsFunc(known, func(other string) bool { return strings.HasPrefix(other+"/", pointer+"/") })
		if len(sets) > 1 && len(values) == len(sets) && !isKnown && !strings.ContainsAny(field.Key, "/~") {
			fields = append(fields, pointer)
		}
	}
	return fields
}

// fieldName returns a JSON pointer as a message shows it.
func fieldName(pointer string) string { return strings.ReplaceAll(pointer[1:], "/", ".") }

func namesZone(key string) bool { return strings.HasSuffix(strings.ToLower(key), "zone") }

// guessZoneFields stands in for a provider: it returns the pointers of the texts whose keys end in "zone".
func guessZoneFields(n *tree.Node, pointer string) (fields []string) {
	if n.Kind == tree.String && namesZone(n.Key) {
		return []string{pointer}
	}
	for _, child := range n.Children {
		if n.Kind == tree.Map && !strings.ContainsAny(child.Key, "/~") {
			fields = append(fields, guessZoneFields(child, pointer+"/"+child.Key)...)
		}
	}
	return fields
}

// mappingWith returns a mapping that has only a value, at a JSON pointer.
func mappingWith(pointer string, value *tree.Node) *tree.Node {
	for _, step := range slices.Backward(fieldpath.FromPointer(pointer)) {
		value = tree.NewMap().Set(step.Key, value)
	}
	return value
}

// replaceWord replaces a word in each text of a value, and reports whether any had it.
func replaceWord(value *tree.Node, old, word string) (found bool) {
	if value.Kind == tree.String {
		alone := regexp.MustCompile(`(^|[^[:alnum:]])` + regexp.QuoteMeta(old) + `($|[^[:alnum:]])`)
		found = alone.MatchString(value.Text)
		value.Text = alone.ReplaceAllString(value.Text, "${1}"+strings.ReplaceAll(word, "$", "$$")+"${2}")
	}
	for _, child := range value.Children {
		found = replaceWord(child, old, word) || found
	}
	return found
}

// isOfOneZone reports whether a zone field's value is not the whole region's. The base's zones tell. If there is
// only one, a plain text such as a region's name is taken for common, and a reference such as a subnet for the zone's own.
func isOfOneZone(value *tree.Node, pointer string, siblings []*BaseSet) bool {
	zones := map[string]bool{}
	for _, sibling := range siblings {
		if sibling.From != nil {
			continue
		}
		if !value.Equal(mergepatch.Find(sibling.ProviderSpec(), pointer)) {
			return true
		}
		zones[sibling.Zone] = true
	}
	return len(zones) == 1 && len(value.Children) > 0
}

var notInName = text.Pattern(`[^a-z0-9]+`)

// suffixIn returns a suffix that is to another zone as the set's is to its own, and that no sibling has.
func (from *BaseSet) suffixIn(zone string, siblings []*BaseSet) string {
	wish := zone
	if region, found := strings.CutSuffix(from.Suffix, from.Zone); found && from.Zone != "" {
		wish = region + zone // centralus1 in zone 1
	} else if region, found := strings.CutSuffix(from.Zone, "-"+from.Suffix); found {
		wish = strings.TrimPrefix(zone, region+"-") // a in zone us-central1-a
	}
	wish = cmp.Or(strings.Trim(notInName().ReplaceAllString(strings.ToLower(wish), "-"), "-"), "zone")
	suffix := wish
	taken := func(sibling *BaseSet) bool { return sibling.Suffix == suffix || sibling.Zone == suffix }
	for i := 2; slices.ContainsFunc(siblings, taken); i++ {
		suffix = wish + "-" + strconv.Itoa(i)
	}
	return suffix
}

// An addedZone is an entry of the file's zones.
type addedZone struct {
	Move
	at sdk.Path
	// group has its platform section, and one set.
	group *group
}

// addZones returns the base's sets, and then one for each of the file's zones. An error means that the provider has failed.
func (b *builder) addZones() ([]*BaseSet, error) {
	sets := slices.Clone(b.base.Sets)
	if b.base.SetsUnknown {
		return sets, nil
	}
	own := indexes(sets)
	var added []addedZone
	var groups Groups
	for _, n := range b.settings.Tree.Get("zones").Items() {
		at := sdk.Field("zones", n.Key)
		from := b.startOf(n, own, at)
		if from == nil {
			continue
		}
		siblings := slices.DeleteFunc(slices.Clone(sets), func(s *BaseSet) bool { return s.Pool != from.Pool })
		fields := b.provider.FieldsOfZone(own[from.Pool].sets, b.imageFields())
		z := addedZone{from.MoveTo(n.Key, siblings, fields), at, zoneGroup(n, b.base.Pools[from.Pool], b.provider.Platform)}
		z.group.sets = []*set{{pool: &pool{Pool: z.group.pool}, base: z.BaseSet}}
		z.group.sets[0].pool.sets = z.group.sets
		sets = append(sets, z.BaseSet)
		added = append(added, z)
		if z.group.needsProvider() {
			groups = append(groups, z.group)
		}
	}
	if err := b.applySettings(groups); err != nil || b.specsUnknown {
		return sets, err
	}
	for _, z := range added {
		z.Put(machineset.ProviderSpec, z.group.sets[0].providerSpec())
		b.checkZone(z)
	}
	return sets, nil
}

// zoneGroup returns an entry of the file's zones as a provider is told of it: as a pool.
func zoneGroup(entry *tree.Node, architecture sdk.Architecture, platform string) *group {
	p := &clusterfile.Pool{Name: entry.Key, Section: clusterfile.Section{Path: sdk.Field("zones", entry.Key), Tree: entry}}
	return newGroup(p, architecture, platform, &p.Section)
}

// startOf returns the set that an entry of the file's zones starts from, or nil after an error.
func (b *builder) startOf(entry *tree.Node, own map[string]*index, at sdk.Path) *BaseSet {
	from, x := entry.Get("from").Str(), own[sdk.PoolWorker]
	if edge := own[sdk.PoolEdge]; edge != nil && from != "" && edge.places[from] != nil && (x == nil || x.places[from] == nil) {
		x = edge
	}
	switch {
	case x == nil || entry.Key == "":
		return nil // a pool that names the zone reports the lack of a base
	case slices.ContainsFunc(x.sets, func(s *BaseSet) bool { return s.Zone == entry.Key }):
		b.out.Error(at, sdk.CodeConflict, "is a zone that the base has").Hint("remove it: a pool changes one zone's set under its own sets")
		return nil
	case from == "":
		return x.sets[0]
	}
	if places := b.find(x, from, at.Child("from")); places != nil {
		return x.sets[places[0]]
	}
	return nil
}

// checkZone reports what would leave the zone's machines in the zone that it started from.
func (b *builder) checkZone(z addedZone) {
	if b.settings.IsInvalid(z.at) {
		return
	}
	const hint = "write it under platform.%s, as a setting or in providerSpec"
	if !z.Followed && !z.group.needsProvider() {
		b.out.Error(z.at, sdk.CodeMissing, "does not say where its machines are, and nothing in %s follows from a zone's name", z.From.Name()).
			Hint(hint, b.provider.Platform)
		return
	}
	for _, pointer := range z.Open {
		if !z.group.patchesField(pointer) && !mergepatch.Differ(z.From.ProviderSpec(), z.ProviderSpec(), []string{pointer}) {
			b.out.Error(z.at, sdk.CodeMissing, "needs its own %s, which does not follow from the zone's name, and is still that of %s",
				fieldName(pointer), z.From.Name()).Hint(hint, b.provider.Platform)
		}
	}
}
