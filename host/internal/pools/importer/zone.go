package importer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/input/clusterfile"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/host/internal/pools"
	"github.com/capigen/capigen/host/internal/yamltext"
	"github.com/capigen/capigen/sdk/unstable/mergepatch"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// noZone is the zone of a set that has none, where the base's sets each have one.
const noZone = "no-zone"

// A zone is an entry of the zones of capigen.yaml: one that only other sets than the base's are in.
type zone struct {
	*pools.BaseSet
	// derived is its provider spec as far as it follows from its name.
	derived *tree.Node
	// section is its platform section, or nil if it needs none.
	section *tree.Node
}

// addZones gives worker's base a set in each zone that its groups need.
func (c *cluster) addZones(groups []*group, provider Provider) {
	worker := c.bases[0]
	fields := pools.Provider{PoolSupport: provider.PoolSupport}.FieldsOfZone(worker.sets, provider.GetBootImageFields())
	var missing []*set
	for _, g := range groups {
		for _, s := range g.sets {
			if !g.base.hasZone(s.zone) {
				s.zone = cmp.Or(s.zone, noZone)
				missing = append(missing, s)
			}
		}
	}
	slices.SortStableFunc(missing, func(a, b *set) int {
		return cmp.Or(strings.Compare(a.zone, b.zone), falseFirst(a.want.IsWindows(), b.want.IsWindows()))
	})
	for _, s := range missing {
		if worker.hasZone(s.zone) {
			continue
		}
		taken := fields
		if s.want.IsWindows() {
			taken = slices.DeleteFunc(slices.Clone(fields), func(pointer string) bool {
				return slices.Contains(provider.GetBootImageFields(), pointer)
			})
		}
		z := newZone(worker.sets[0].MoveTo(s.zone, worker.sets, fields), s, taken)
		c.zones = append(c.zones, z)
		worker.sets = append(worker.sets, z.BaseSet)
	}
}

// newZone gives a moved set the zone fields of a running one, with a patch.
func newZone(moved pools.Move, running *set, fields []string) *zone {
	z := &zone{BaseSet: moved.BaseSet, derived: moved.ProviderSpec().Clone()}
	for _, pointer := range fields {
		manifest.CopyField(z.ProviderSpec(), running.ProviderSpec(), pointer)
	}
	patch := cmp.Or(manifest.Patch(z.derived, z.ProviderSpec()), tree.NewMap())
	for _, pointer := range moved.Open {
		if !mergepatch.Differ(z.derived, z.ProviderSpec(), []string{pointer}) {
			manifest.CopyField(patch, z.derived, pointer) // it must be written even so
		}
	}
	if len(patch.Children) > 0 || !moved.Followed {
		z.section = with(nil, clusterfile.ProviderSpec, patch)
	}
	return z
}

// liftZones replaces each zone's patch with settings, if those give the same.
func (im *importer) liftZones() error {
	var specs, bases, patched []*tree.Node
	for _, z := range im.zones {
		specs = append(specs, z.ProviderSpec())
		bases = append(bases, z.derived)
		patched = append(patched, z.section)
	}
	lifted, err := im.Provider.lift(specs, bases)
	if err != nil || !slices.ContainsFunc(lifted, func(settings *tree.Node) bool { return settings != nil }) {
		return err
	}
	var keys []string
	for i, z := range im.zones {
		z.section = cmp.Or(lifted[i], z.section)
		keys = append(keys, z.Suffix)
	}
	probe := tree.NewMap().Set("name", tree.NewString("z")).Set("replicas", tree.NewInt(0)).Set("zones", listOrNil(keys))
	generated, err := im.Generate(Files{Base: im.result.Base, Settings: yamltext.Append(im.settingsHead(), tree.NewList(probe))})
	got := map[string]*tree.Node{}
	for _, o := range generated.Objects {
		if o.Base != nil {
			got[o.Base.Zone] = o.Base.ProviderSpec()
		}
	}
	for i, z := range im.zones {
		if !z.ProviderSpec().Equal(got[z.Zone]) {
			z.section = patched[i]
		}
	}
	return err
}

// describeZones returns the value of zones, or nil.
func (im *importer) describeZones() (zones *tree.Node) {
	for _, z := range im.zones {
		zones = with(zones, z.Zone, with(tree.NewMap(), "platform", with(nil, im.Dump.Platform, z.section)))
	}
	return zones
}
