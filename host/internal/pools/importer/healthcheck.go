package importer

import (
	"github.com/capigen/capigen/host/internal/input/clusterfile"
	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/host/internal/pools"
	"github.com/capigen/capigen/host/internal/pools/dump"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// addHealthChecks gives each pool the first check that selects its sets, and no others.
func (c *cluster) addHealthChecks(d *dump.Dump) {
	poolOf := map[*dump.Object]*pool{}
	for _, p := range c.pools {
		for _, s := range p.sets {
			poolOf[s.Object] = p
		}
	}
	var sets []*dump.Object
	var labels []*tree.Node
	for _, o := range d.Objects {
		if o.Kind == manifest.KindMachineSet {
			sets = append(sets, o)
			labels = append(labels, o.Set().Get(machineset.MachineLabels))
		}
	}
	for _, check := range d.Kept(manifest.KindHealthCheck) {
		selector, selected := check.Tree.Get(machineset.Selector...), map[*pool]int{}
		for i, o := range sets {
			if pools.Selects(selector, labels[i]) {
				selected[poolOf[o]]++
			}
		}
		for p, n := range selected {
			if p != nil && p.check == nil && len(selected) == 1 && n == len(p.sets) {
				p.check = check
			}
		}
	}
}

// HealthChecks returns those that an import takes. An error means that the provider has failed.
func HealthChecks(d *dump.Dump, provider Provider) (map[manifest.ID]bool, error) {
	c, err := newCluster(d, provider)
	if err != nil {
		return nil, err
	}
	taken := map[manifest.ID]bool{}
	for _, p := range c.pools {
		if p.check != nil {
			taken[p.check.ID] = true
		}
	}
	return taken, nil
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
