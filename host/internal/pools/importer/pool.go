package importer

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/capigen/capigen/host/internal/input/clusterfile"
	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/host/internal/pools"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// describe returns a pool as capigen.yaml has it. Its keys say what most of its sets have, if that is valid there.
func (im *importer) describe(p *pool, draft bool) *tree.Node {
	var wants, platforms, patches []*tree.Node
	for _, s := range p.sets {
		var section *tree.Node
		if s.settings != nil {
			section = s.settings.Clone()
		}
		wants, patches = append(wants, s.want), append(patches, s.patch)
		platforms = append(platforms, nilIfEmpty(with(section, clusterfile.ProviderSpec, s.specPatch)))
	}
	size, ownSizes := p.sizes(draft)
	platform, ownPlatforms := share(platforms)
	patch, ownPatches := share(patches)

	n := p.header()
	n.Children = append(n.Children, size.Items()...)
	base := p.sets[0].base.Tree
	if policy := majority(each(wants, "spec", "deletePolicy")); slices.Contains([]string{"Random", "Newest", "Oldest"}, policy.Str()) {
		with(n, "deletePolicy", policy)
	}
	with(n, "labels", commonLabels(each(wants, machineset.NodeLabels...), base.Get(machineset.NodeLabels...)))
	with(n, "taints", commonTaints(each(wants, machineset.MachineSpec...), base.Get(machineset.MachineSpec...)))
	with(n, "machineLabels", commonLabels(each(wants, machineset.MachineLabels...), base.Get(machineset.MachineLabels...),
		machineset.ClusterLabel, machineset.SetLabel, machineset.RoleLabel, machineset.TypeLabel))
	with(n, "healthCheck", p.healthCheck(im.infraID))
	with(n, "platform", with(nil, im.Dump.Platform, platform))
	with(n, "patch", patch)

	exceptions := tree.NewMap()
	for i, s := range p.sets {
		own := tree.NewMap()
		if name := s.nameIn(draft); name != pools.SetName(im.infraID, p.name, s.base.Suffix) || len(name) > clusterfile.MaxLabelLength {
			own.Set("name", stringOrNil(name))
		}
		own.Children = append(own.Children, ownSizes[i].Items()...)
		with(own, "platform", with(nil, im.Dump.Platform, ownPlatforms[i]))
		if with(own, "patch", ownPatches[i]); len(own.Children) > 0 {
			own.Key, exceptions.Children = keyOf(s.base), append(exceptions.Children, own)
		}
	}
	return with(n, "sets", nilIfEmpty(exceptions))
}

// keyOf returns the name by which a pool means a base set.
func keyOf(base *pools.BaseSet) string { return cmp.Or(base.Suffix, base.Zone) }

// nameIn returns the set's name. A draft has no patches, without which a name must fit in a label.
func (s *set) nameIn(draft bool) string {
	if draft && len(s.Name) > clusterfile.MaxLabelLength {
		return "draft." + strconv.Itoa(s.At.Line) + "." + strconv.Itoa(s.At.Column)
	}
	return s.Name
}

// header returns the keys that say which sets the pool has, and what for.
func (p *pool) header() *tree.Node {
	n := tree.NewMap().Set("name", stringOrNil(p.name))
	if p.base.name != sdk.PoolWorker && p.base.name != p.name {
		n.Set("from", stringOrNil(p.base.name))
	}
	var roles []*tree.Node
	zones := tree.NewList()
	for _, s := range p.sets {
		roles, zones.Children = append(roles, stringOrNil(s.role())), append(zones.Children, tree.NewString(keyOf(s.base)))
	}
	if role := majority(roles); role.Str() != p.name && role.Str() != sdk.PoolMaster && clusterfile.IsLabelValue(role.Str()) {
		with(n, "role", role)
	}
	if len(p.sets) < len(p.base.sets) {
		n.Set("zones", zones)
	}
	return with(n, "architecture", stringOrNil(p.architecture))
}

func commonLabels(all []*tree.Node, inherited *tree.Node, reserved ...string) (labels *tree.Node) {
	counts := map[string]int{}
	for _, own := range all {
		for _, label := range own.Items() {
			if counts[label.Key]++; counts[label.Key] != len(all)/2+1 || slices.Contains(reserved, label.Key) {
				continue
			}
			value := majority(each(all, label.Key))
			if value != nil && value.Kind == tree.String && !value.Equal(inherited.Get(label.Key)) &&
				clusterfile.IsLabelKey(label.Key) && clusterfile.IsLabelValue(value.Text) {
				labels = with(labels, label.Key, value)
			}
		}
	}
	return labels
}

func commonTaints(machines []*tree.Node, base *tree.Node) *tree.Node {
	taints, seen := tree.NewList(), map[[2]string]bool{}
	for _, taint := range majority(each(machines, "taints")).Items() {
		key, value, effect := taint.Get("key").Str(), taint.Get("value").Str(), taint.Get("effect").Str()
		plain := with(with(with(nil, "key", stringOrNil(key)), "value", stringOrNil(value)), "effect", stringOrNil(effect))
		if !taint.Equal(plain) || !clusterfile.IsLabelKey(key) || !clusterfile.IsLabelValue(value) || seen[[2]string{key, effect}] ||
			!slices.Contains([]string{"NoSchedule", "PreferNoSchedule", "NoExecute"}, effect) {
			return nil // a patch replaces the list whole
		}
		if seen[[2]string{key, effect}] = true; !slices.ContainsFunc(base.Get("taints").Items(), taint.Equal) {
			taints.Children = append(taints.Children, plain)
		}
	}
	return nilIfEmpty(taints)
}

func (p *pool) healthCheck(infraID string) *tree.Node {
	if p.check == nil {
		return nil
	}
	n, spec := tree.NewMap(), p.check.Tree.Get("spec")
	if p.check.Name != infraID+"-"+p.name {
		n.Set("name", stringOrNil(p.check.Name))
	}
	if most := spec.Get("maxUnhealthy"); most != nil && most.Text != "1" && clusterfile.IsMaxUnhealthy(most.Text) {
		with(n, "maxUnhealthy", most)
	}
	timeout := majority(each(spec.Get("unhealthyConditions").Items(), "timeout")).Str()
	if timeout != "5m" && clusterfile.IsDuration(timeout) && p.checkPatch.Get("spec", "unhealthyConditions") == nil {
		n.Set("unhealthyAfter", stringOrNil(timeout))
	}
	if startup := spec.Get("nodeStartupTimeout").Str(); startup == "0" || clusterfile.IsDuration(startup) {
		n.Set("nodeStartupTimeout", stringOrNil(startup))
	}
	return with(n, "patch", p.checkPatch)
}
