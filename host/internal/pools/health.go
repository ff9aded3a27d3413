package pools

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

func (b *builder) addHealthCheck(p *pool) {
	h, at := p.HealthCheck, p.Path.Child("healthCheck")
	if h == nil || len(p.sets) == 0 {
		return
	}
	object := newObject("machine.openshift.io/v1beta1", manifest.KindHealthCheck, cmp.Or(h.Name, b.base.InfraID+"-"+p.Name), p.sets[0].namespace())
	spec := object.MapAt("spec").Set("selector", b.selectSets(p)).Set("maxUnhealthy", b.maxUnhealthy(p))

	conditions := tree.NewList()
	for _, status := range []string{"False", "Unknown"} {
		condition := map[string]string{"type": "Ready", "status": status, "timeout": cmp.Or(h.UnhealthyAfter, "5m")}
		conditions.Children = append(conditions.Children, setText(tree.NewMap(), condition))
	}
	spec.Set("unhealthyConditions", conditions)
	if h.NodeStartupTimeout != "" {
		spec.Set("nodeStartupTimeout", tree.NewString(h.NodeStartupTimeout))
	}
	object = b.patch(object, patch{p.Tree.Get("healthCheck", "patch"), at.Child("patch")}, healthCheckShape)
	b.add(Object{Tree: object}, p.String(), at.Child("name"))
}

// selectSets names each set, since a role may be several pools'.
func (b *builder) selectSets(p *pool) *tree.Node {
	var names []string
	for _, s := range p.sets {
		names = append(names, cmp.Or(s.object.MachineLabel(machineset.SetLabel), s.name))
	}
	values := tree.NewList()
	for _, name := range slices.Compact(names) {
		values.Children = append(values.Children, tree.NewString(name))
	}
	expression := setText(tree.NewMap(), map[string]string{"key": machineset.SetLabel, "operator": "In"}).Set("values", values)
	selector := tree.NewMap().Set("matchExpressions", tree.NewList(expression))
	selector.MapAt("matchLabels").Set(machineset.ClusterLabel, tree.NewString(b.base.InfraID))
	return selector
}

func (b *builder) maxUnhealthy(p *pool) *tree.Node {
	written := cmp.Or(p.HealthCheck.MaxUnhealthy, "1")
	digits, isPercentage := strings.CutSuffix(written, "%")
	n, err := strconv.ParseInt(digits, 10, 32)
	if !isPercentage {
		return number(int32(n))
	}
	machines := 0
	for _, s := range p.sets {
		machines += s.machines()
	}
	if machines == 0 && slices.ContainsFunc(p.sets, func(s *set) bool { return s.bounds != nil }) {
		machines = 1
	}
	if err == nil && machines > 0 && int(n)*machines < 100 {
		b.out.Warning(p.Path.Child("healthCheck", "maxUnhealthy"), sdk.CodeRisky,
			"%s of %d rounds down to 0 machines, so none would be replaced", written, machines).Hint("write a number of machines, such as 1")
	}
	return tree.NewString(written)
}
