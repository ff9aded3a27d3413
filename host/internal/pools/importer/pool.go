package importer

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	"github.com/capigen/capigen/host/internal/input/clusterfile"
	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/host/internal/pools"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// describe returns a pool as capigen.yaml has it. Its keys say what most of its sets have, if that is valid there.
func (im *importer) describe(p *pool, draft bool) *tree.Node {
	var platforms, patches []*tree.Node
	for _, s := range p.sets {
		platforms = append(platforms, s.platformSection())
		patches = append(patches, s.patch)
	}
	size, ownSizes := p.sizes(draft)
	platform, ownPlatforms := share(platforms)
	patch, ownPatches := share(patches)

	n := p.header()
	n.Children = append(n.Children, size.Items()...)
	if policy := majority(p.parts(machineset.DeletePolicy)); slices.Contains([]string{"Random", "Newest", "Oldest"}, policy.Str()) {
		with(n, "deletePolicy", policy)
	}
	with(n, "labels", p.commonLabels(machineset.NodeLabels))
	with(n, "taints", p.commonTaints())
	with(n, "machineLabels", p.commonLabels(machineset.MachineLabels,
		machineset.ClusterLabel, machineset.SetLabel, machineset.RoleLabel, machineset.TypeLabel))
	with(n, "annotations", p.commonAnnotations())
	with(n, "healthCheck", p.healthCheck(im.infraID))
	with(n, "bootImages", stringOrNil(string(p.bootImages)))
	with(n, "platform", with(nil, im.Dump.Platform, platform))
	with(n, "patch", patch)

	var exceptions *tree.Node
	for i, s := range p.sets {
		own := tree.NewMap()
		if name := s.nameIn(draft); name != pools.SetName(im.infraID, p.name, s.base.Suffix) || len(name) > clusterfile.MaxLabelLength {
			with(own, "name", stringOrNil(name))
		}
		own.Children = append(own.Children, ownSizes[i].Items()...)
		with(own, "platform", with(nil, im.Dump.Platform, ownPlatforms[i]))
		with(own, "patch", ownPatches[i])
		exceptions = with(exceptions, keyOf(s.base), nilIfEmpty(own))
	}
	return with(n, "sets", exceptions)
}

// platformSection returns the set's settings and the patch of its provider spec, or nil.
func (s *set) platformSection() *tree.Node {
	section := tree.NewMap()
	section.Children = slices.Clone(s.settings.Items())
	return nilIfEmpty(with(section, clusterfile.ProviderSpec, s.specPatch))
}

// parts returns a part of each of the pool's sets. Any may be nil.
func (p *pool) parts(part machineset.Part) []*tree.Node {
	values := make([]*tree.Node, len(p.sets))
	for i, s := range p.sets {
		values[i] = s.want.Get(part)
	}
	return values
}

// keyOf returns the name by which a pool means a base set.
func keyOf(base *pools.BaseSet) string { return cmp.Or(base.Suffix, base.Zone) }

// nameIn returns the set's name. A draft has no patches, without which a name must fit in a label.
func (s *set) nameIn(draft bool) string {
	if draft && len(s.Name) > clusterfile.MaxLabelLength {
		return fmt.Sprintf("draft.%.16x", sha256.Sum256([]byte(s.Name)))
	}
	return s.Name
}

// header returns the keys that say which sets the pool has, and what for.
func (p *pool) header() *tree.Node {
	n := tree.NewMap().Set("name", stringOrNil(p.name))
	if (p.base.name == sdk.PoolEdge) != (p.name == sdk.PoolEdge) {
		n.Set("from", stringOrNil(p.base.name))
	}
	var roles []*tree.Node
	var bases []*pools.BaseSet
	zones := tree.NewList()
	for _, s := range p.sets {
		roles = append(roles, stringOrNil(s.role()))
		bases = append(bases, s.base)
		zones.Children = append(zones.Children, tree.NewString(keyOf(s.base)))
	}
	if role := majority(roles); role.Str() != p.name && role.Str() != sdk.PoolMaster && clusterfile.IsLabelValue(role.Str()) {
		with(n, "role", role)
	}
	if !slices.Equal(bases, p.base.ownSets()) {
		n.Set("zones", zones)
	}
	return with(n, "architecture", stringOrNil(p.architecture))
}

// commonLabels returns the valid labels of a part that most of the sets have, and their base lacks.
func (p *pool) commonLabels(part machineset.Part, reserved ...string) (labels *tree.Node) {
	inherited := p.sets[0].base.Get(part).Index()
	for _, label := range commonEntries(p.parts(part), len(p.sets)/2+1) {
		valid := clusterfile.IsLabelValue(label.Text) && !slices.Contains(reserved, label.Key)
		if valid && !label.Equal(inherited.Get(label.Key)) {
			labels = with(labels, label.Key, label)
		}
	}
	return labels
}

// commonAnnotations returns those that every set has, since one may decide who scales a set.
func (p *pool) commonAnnotations() (annotations *tree.Node) {
	saysArchitecture := p.architecture != "" && !p.sets[0].want.AnnouncesOtherLabels()
	for _, annotation := range commonEntries(p.parts(machineset.Annotations), len(p.sets)) {
		if annotation.Key != machineset.NodeLabelsAnnotation || !saysArchitecture {
			annotations = with(annotations, annotation.Key, annotation)
		}
	}
	return annotations
}

// commonEntries returns the texts under the valid keys that at least so many mappings have, if most agree on the text.
func commonEntries(mappings []*tree.Node, least int) (entries []*tree.Node) {
	byKey := map[string][]*tree.Node{}
	for _, mapping := range mappings {
		for _, entry := range mapping.Items() {
			byKey[entry.Key] = append(byKey[entry.Key], entry)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		absent := make([]*tree.Node, len(mappings)-len(byKey[key]))
		value := majority(slices.Concat(byKey[key], absent))
		if len(byKey[key]) >= least && value != nil && value.Kind == tree.String && clusterfile.IsLabelKey(key) {
			entries = append(entries, value)
		}
	}
	return entries
}

// commonTaints returns those that most of the sets have and their base lacks, if the key taints can say them all.
func (p *pool) commonTaints() *tree.Node {
	inherited := p.sets[0].base.Get(machineset.Taints).Items()
	taints, seen := tree.NewList(), map[clusterfile.Taint]bool{}
	for _, taint := range majority(p.parts(machineset.Taints)).Items() {
		key, value, effect := taint.Get("key").Str(), taint.Get("value").Str(), taint.Get("effect").Str()
		plain := with(nil, "key", tree.NewString(key))
		with(plain, "value", stringOrNil(value))
		with(plain, "effect", stringOrNil(effect))
		id := clusterfile.Taint{Key: key, Effect: effect}
		if !taint.Equal(plain) || !clusterfile.IsLabelKey(key) || !clusterfile.IsLabelValue(value) || seen[id] ||
			!slices.Contains([]string{"NoSchedule", "PreferNoSchedule", "NoExecute"}, effect) {
			return nil // a patch replaces the list whole
		}
		seen[id] = true
		if !slices.ContainsFunc(inherited, taint.Equal) {
			taints.Children = append(taints.Children, plain)
		}
	}
	return nilIfEmpty(taints)
}
