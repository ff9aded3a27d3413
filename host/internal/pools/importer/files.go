package importer

import (
	"maps"
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/input/clusterfile"
	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/host/internal/pools/dump"
	"github.com/capigen/capigen/host/internal/yamltext"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// baseVersion is the format of [pools.BaseFile].
const baseVersion = 1

// A page is a YAML mapping with comments between its keys.
type page []byte

func (p *page) comment(text string) {
	for line := range strings.Lines(text + "\n") {
		*p = append(*p, "# "+line...)
	}
}

func (p *page) add(key string, value *tree.Node) {
	if value != nil {
		*p = yamltext.Append(*p, with(nil, key, value))
	}
}

func (im *importer) baseFile() []byte {
	var p page
	p.comment("What the pools of capigen.yaml start from: this cluster's own MachineSets, written by `capigen import`.\n" +
		"A change here reaches every pool. `capigen import --refresh` takes new boot images.")
	p.add("platform", stringOrNil(im.Dump.Platform))
	p.add("infraID", stringOrNil(im.infraID))
	p.add("architecture", stringOrNil(im.architecture))
	sets := tree.NewList()
	for _, b := range im.bases {
		for _, s := range b.ownSets() {
			n := with(nil, "pool", stringOrNil(s.Pool))
			with(n, "suffix", stringOrNil(s.Suffix))
			with(n, "zone", stringOrNil(s.Zone))
			sets.Children = append(sets.Children, with(n, "machineSet", s.Tree))
		}
	}
	p.add("sets", sets)
	var applied []string
	var mirrors *tree.Node
	for _, s := range im.sets {
		if s.Owner != dump.NoApplier && !s.Autoscaled {
			applied = append(applied, s.Name)
		}
		if s.want.IsMirror() {
			mirrors = with(mirrors, s.Name, tree.NewString(s.want.SpecDigest()))
		}
	}
	p.add("appliedReplicas", listOrNil(applied))
	p.add("mirrors", mirrors)
	p.comment("This comes last, so that a file that is cut short is noticed.")
	p.add("version", tree.NewInt(baseVersion))
	return p
}

// settingsFile ends with the pools, so that a new one can be appended.
func (im *importer) settingsFile(draft bool) []byte {
	text := im.settingsHead()
	for _, pool := range im.pools {
		text = yamltext.Append(text, tree.NewList(im.describe(pool, draft)))
	}
	return text
}

// settingsHead returns all that comes before the first pool.
func (im *importer) settingsHead() []byte {
	var p page
	p.comment("The machine pools of a running cluster. `capigen import` wrote this file, and it is yours to edit.")
	p.add("version", tree.NewInt(clusterfile.Version))
	p.add("release", stringOrNil(im.Dump.Release.String()))
	p.add("infraID", stringOrNil(im.infraID))
	p.add("server", stringOrNil(im.Dump.Server))
	p.add("base", stringOrNil(BaseFile))
	if im.Provider.PoolSupport == nil {
		p.comment("No provider knows this platform's boot image. To use `capigen import --refresh`, name its\n" +
			"fields under bootImageFields, as JSON pointers into the provider spec.")
	}
	if im.Provider.KeepsImages {
		p.add("bootImages", tree.NewString(string(machineset.Git)))
	}
	var accepted *tree.Node
	for _, code := range slices.Sorted(maps.Keys(im.accepted)) {
		accepted = with(accepted, code, listOrNil(im.accepted[code]))
	}
	p.add("acceptWarnings", accepted)
	if im.autoscaler != nil {
		p.add("clusterAutoscaler", dump.OnlySpec(im.autoscaler.Tree).Get("spec"))
	}
	p.add("healthChecks", im.describeHealthChecks())
	if len(im.zones) > 0 {
		p.comment("The base has no set in these zones. Only a pool that lists one is in it.")
		p.add("zones", im.describeZones())
	}
	p.comment("Each pool is the base and its differences from it. Its size is a total, spread over its zones.\n" +
		"To add one, append it: `capigen explain pools` lists the keys.")
	return append(p, "pools:\n"...)
}
