package provider

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/capigen/capigen/plugins/aws/internal/config"
	"github.com/capigen/capigen/sdk"
)

// A zone is what is known or assumed of one.
type zone struct {
	config.Zone

	// path is the zone's entry in the facts, or the field that made us assume it.
	path sdk.Path
	// offered is InstanceTypes as a set.
	offered sets.Set[string]
}

// offers is true of every instance type if the zone has no list of them.
func (z *zone) offers(instanceType string) bool {
	return z.InstanceTypes == nil || z.offered.Has(instanceType)
}

func byName(a, b *zone) int { return strings.Compare(a.Name, b.Name) }

// A zoneIndex is the fact aws.zones.
type zoneIndex struct {
	byName map[string]*zone
	// regular are the zones that a pool gets by default in a managed VPC, sorted.
	regular []*zone
	// complete says that the facts list the zones, so that no other exists.
	complete bool
	// invalid is set if the facts have an error, so that rules which depend on them are skipped.
	invalid bool
}

func (p *planner) indexZones() {
	at, facts := p.FactsPath.Child("zones"), p.Facts.Zones
	p.zones = zoneIndex{byName: make(map[string]*zone, len(facts)), complete: facts != nil, invalid: p.Invalid(at)}
	if foreign := p.Facts.ForeignZone(p.Platform.Region); foreign != "" {
		p.zones.invalid = true
		p.out.Error(p.PlatformPath.Child("region"), sdk.CodeConflict,
			"is %s, but the facts are of another region: they have the zone %s", p.Platform.Region, foreign).
			Hint("remove facts.yaml, whose images are of that region too, and run `capigen discover`")
	}
	for i, fact := range facts {
		if first := p.zones.byName[fact.Name]; first != nil {
			p.zones.invalid = true
			p.out.Error(at.Index(i).Child("name"), sdk.CodeDuplicate, "%s is already listed, at %s", fact.Name, first.path)
			continue
		}
		z := &zone{Zone: fact, path: at.Index(i), offered: sets.New(fact.InstanceTypes...)}
		z.Group = cmp.Or(z.Group, p.Platform.Region)
		p.zones.byName[z.Name] = z
		if !z.IsEdge() && z.Name != p.Profile.ExcludedZone {
			p.zones.regular = append(p.zones.regular, z)
		}
	}
	slices.SortFunc(p.zones.regular, byName)
}

// requireZones reports or assumes aws.zones, if a managed VPC needs the fact and lacks it.
func (p *planner) requireZones() {
	at, needed := p.needsZones()
	if !needed || p.zones.complete || p.zones.invalid {
		return
	}
	fact, region := p.FactsPath.Child("zones"), cmp.Or(p.Platform.Region, "REGION")
	if !p.Assume {
		p.zones.invalid = true
		p.out.MissingFact(at, fact, fmt.Sprintf("aws:\n  zones:\n  - {name: %[1]sa}\n  - {name: %[1]sb}\n  - {name: %[1]sc}", region))
		return
	}
	for _, letter := range []string{"a", "b", "c"} {
		z := &zone{Zone: config.Zone{Name: region + letter}, path: p.PlatformPath.Child("region")}
		p.zones.regular = append(p.zones.regular, z)
	}
	p.out.Warning(at, sdk.CodeAssumed, "without the fact %s, assuming %s for pools that list no zones, "+
		"that listed zones exist, and that each offers every instance type", fact, zoneNames(p.zones.regular))
}

// needsZones returns the first field that needs aws.zones.
func (p *planner) needsZones() (sdk.Path, bool) {
	for _, pool := range p.NamedPools() {
		switch {
		case pool.Name == sdk.PoolEdge, len(pool.Platform.Zones) == 0 && !p.InvalidSetting(pool.PoolSpec, "zones"):
			return pool.Origin("zones"), true
		case pool.Platform.Type == "" && !p.InvalidSetting(pool.PoolSpec, "type"):
			return pool.Origin("type"), true
		}
	}
	return sdk.Path{}, false
}

// assumeZone infers a zone from its name, with a warning.
func (p *planner) assumeZone(name string, at sdk.Path) *zone {
	z := &zone{Zone: guessZone(name, p.Platform.Region), path: at}
	what := "an availability zone"
	if z.IsEdge() {
		what = fmt.Sprintf("a %s of the group %s, with no parent zone,", z.Type, z.Group)
	}
	p.out.Warning(at, sdk.CodeAssumed, "without an entry in %s, assuming that %s is %s that offers every instance type",
		p.FactsPath.Child("zones"), name, what)
	return z
}

func guessZone(name, region string) config.Zone {
	stem := name
	if last := len(name) - 1; last >= 0 && 'a' <= name[last] && name[last] <= 'z' {
		stem = name[:last]
	}
	switch {
	case stem == region && stem != name:
		return config.Zone{Name: name, Type: config.AvailabilityZone, Group: region}
	case !strings.Contains(name, "-wlz-"):
		return config.Zone{Name: name, Type: config.LocalZone, Group: stem}
	}
	if before, _, found := strings.Cut(name, "-wl1"); found {
		stem = before + "-wl1"
	}
	return config.Zone{Name: name, Type: config.WavelengthZone, Group: stem}
}

// zoneNames lists zones for a message, which stays short whatever the input.
func zoneNames(zones []*zone) string {
	const most = 8
	var names []string
	for _, z := range zones[:min(len(zones), most)] {
		names = append(names, fmt.Sprintf("%.64s", z.Name))
	}
	if len(zones) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names, ", "), len(zones)-most)
	}
	return strings.Join(names, ", ")
}
