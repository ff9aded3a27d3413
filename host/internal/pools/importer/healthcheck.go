package importer

import (
	"slices"

	"github.com/capigen/capigen/host/internal/input/clusterfile"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/host/internal/pools"
	"github.com/capigen/capigen/host/internal/pools/dump"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// A healthCheck is a pool's own, or an item of healthChecks.
type healthCheck struct {
	*dump.Object
	// scope has the one key by which an item says which machines it checks. It is nil for a pool's own.
	scope *tree.Node
	patch *tree.Node
}

// placeHealthChecks gives each check the plainest keys that make its selector.
func (c *cluster) placeHealthChecks(d *dump.Dump) {
	byFirstLabel, labelled := map[string]*pool{}, map[string]bool{}
	for _, p := range c.pools {
		byFirstLabel[p.setLabels()[0]] = p
	}
	for _, s := range c.sets {
		labelled[s.Name] = pools.SetLabelOf(s.want) == s.Name
	}
	for _, o := range d.Kept(manifest.KindHealthCheck) {
		check, selector := &healthCheck{Object: o}, o.Tree.Get("spec", "selector")
		labels := selectedLabels(selector, c.infraID)
		switch whole := poolsOf(labels, byFirstLabel); {
		case len(whole) == 1 && whole[0].check == nil:
			whole[0].check = check
		case len(whole) > 0:
			check.scope = with(nil, "pools", listOrNil(namesOf(whole)))
		case len(labels) > 0 && !slices.ContainsFunc(labels, func(label string) bool { return !labelled[label] }):
			check.scope = with(nil, "sets", listOrNil(labels))
		case clusterfile.IsSelector(selector):
			check.scope = with(nil, "selector", selector)
		default:
			check.scope = with(nil, "selector", tree.NewMap()) // its patch has the rest
		}
		c.checks = append(c.checks, check)
	}
}

// selectedLabels returns those of the sets that a selector names, if it is written as capigen would write it.
func selectedLabels(selector *tree.Node, infraID string) (labels []string) {
	for _, value := range selector.At("matchExpressions[0].values").Items() {
		labels = append(labels, value.Str())
	}
	if !selector.Equal(pools.SetSelector(infraID, labels)) {
		return nil
	}
	return labels
}

// poolsOf returns the pools whose sets, one pool after another, have just these labels. It returns nil if there are none.
func poolsOf(labels []string, byFirstLabel map[string]*pool) (whole []*pool) {
	for len(labels) > 0 {
		p := byFirstLabel[labels[0]]
		if p == nil || len(labels) < len(p.sets) || !slices.Equal(labels[:len(p.sets)], p.setLabels()) {
			return nil
		}
		whole = append(whole, p)
		labels = labels[len(p.sets):]
	}
	return whole
}

func (p *pool) setLabels() (labels []string) {
	for _, s := range p.sets {
		labels = append(labels, pools.SetLabelOf(s.want))
	}
	return labels
}

func namesOf(list []*pool) (names []string) {
	for _, p := range list {
		names = append(names, p.name)
	}
	return names
}

// fitHealthChecks finds what the keys of each check leave to its patch.
func (im *importer) fitHealthChecks() {
	for _, check := range im.checks {
		check.patch = manifest.Patch(im.generated.Objects[check.ID].Tree, check.Tree)
	}
}

// describeHealthChecks returns healthChecks as capigen.yaml has it, or nil.
func (c *cluster) describeHealthChecks() *tree.Node {
	items := tree.NewList()
	for _, check := range c.checks {
		if check.scope != nil {
			item := with(nil, "name", stringOrNil(check.Name))
			item.Children = append(item.Children, check.scope.Children...)
			items.Children = append(items.Children, check.withRules(item))
		}
	}
	return nilIfEmpty(items)
}

// healthCheck returns the pool's own as capigen.yaml has it, or nil.
func (p *pool) healthCheck(infraID string) *tree.Node {
	if p.check == nil {
		return nil
	}
	n := tree.NewMap()
	if p.check.Name != infraID+"-"+p.name {
		n.Set("name", stringOrNil(p.check.Name))
	}
	return p.check.withRules(n)
}

// withRules adds the keys that both forms of a check have to n, and returns it.
func (h *healthCheck) withRules(n *tree.Node) *tree.Node {
	spec := h.Tree.Get("spec")
	if most := spec.Get("maxUnhealthy"); most != nil && most.Text != "1" && clusterfile.IsMaxUnhealthy(most.Text) {
		with(n, "maxUnhealthy", most)
	}
	timeout := majority(each(spec.Get("unhealthyConditions").Items(), "timeout")).Str()
	if timeout != "5m" && clusterfile.IsDuration(timeout) && h.patch.Get("spec", "unhealthyConditions") == nil {
		n.Set("unhealthyAfter", stringOrNil(timeout))
	}
	if startup := spec.Get("nodeStartupTimeout").Str(); startup == "0" || clusterfile.IsDuration(startup) {
		n.Set("nodeStartupTimeout", stringOrNil(startup))
	}
	return with(n, "patch", h.patch)
}
