package pools

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/capigen/capigen/host/internal/input/clusterfile"
	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// A healthCheck is a pool's own, or an item of healthChecks.
type healthCheck struct {
	name  string
	rules clusterfile.HealthRules
	// owner says whose it is, for a message.
	owner    string
	selector *tree.Node
	// written is its section of the files, which is at the path.
	written *tree.Node
	at      sdk.Path
}

func (b *builder) addHealthChecks(v *inventory) {
	checkedBy := map[*finishedSet]string{}
	for _, h := range slices.Concat(b.poolsHealthChecks(v), b.listedHealthChecks(v)) {
		object := b.patch(h.object(), patch{h.written.Get("patch"), h.at.Child("patch")}, healthCheckShape)
		if b.add(Object{Tree: object}, h.owner, h.at.Child("name")) {
			b.checkHealthCheck(h, object.Get("spec"), v, checkedBy)
		}
	}
}

func (b *builder) poolsHealthChecks(v *inventory) (checks []healthCheck) {
	for _, p := range b.pools {
		if own := p.HealthCheck; own != nil && len(p.sets) > 0 {
			checks = append(checks, healthCheck{
				name: cmp.Or(own.Name, b.base.InfraID+"-"+p.Name), rules: own.HealthRules, owner: p.String(),
				selector: b.selectSets(v.byPool[p.Name]), written: p.Tree.Get("healthCheck"), at: p.Path.Child("healthCheck"),
			})
		}
	}
	return checks
}

// listedHealthChecks leaves out one whose pools are all disabled.
func (b *builder) listedHealthChecks(v *inventory) (checks []healthCheck) {
	for i, written := range b.settings.Tree.Get("healthChecks").Items() {
		item, at := b.settings.HealthChecks[i], sdk.Field("healthChecks").Index(i)
		if item.Name == "" || item.IsOff() || b.settings.IsInvalid(at) {
			continue
		}
		h := healthCheck{name: item.Name, rules: item.HealthRules, owner: "healthChecks", written: written, at: at}
		sets := slices.Concat(b.setsOfPools(item.Pools, at.Child("pools"), v), b.setsNamed(item.Sets, at.Child("sets"), v))
		switch {
		case item.Selector != nil:
			h.selector = written.Get("selector").Clone()
		case len(sets) > 0:
			h.selector = b.selectSets(sets)
		default:
			continue
		}
		checks = append(checks, h)
	}
	return checks
}

func (b *builder) setsOfPools(names []string, at sdk.Path, v *inventory) (sets []*finishedSet) {
	// A pool of the files has no sets if it is disabled, or after an error.
	isWritten := func(name string) bool {
		return slices.ContainsFunc(b.settings.Tree.Get("pools").Items(), func(p *tree.Node) bool { return p.Get("name").Str() == name })
	}
	for i, name := range names {
		sets = append(sets, v.byPool[name]...)
		if v.byPool[name] == nil && !isWritten(name) {
			b.out.Error(at.Index(i), sdk.CodeInvalid, "there is no pool %q with a MachineSet of the Machine API", name).
				Suggest(name, slices.Sorted(maps.Keys(v.byPool)))
		}
	}
	return sets
}

func (b *builder) setsNamed(names []string, at sdk.Path, v *inventory) (sets []*finishedSet) {
	for i, name := range names {
		if s := v.byName[name]; s != nil {
			sets = append(sets, s)
			continue
		}
		b.out.Error(at.Index(i), sdk.CodeInvalid, "no pool gives a MachineSet named %q", name).
			Suggest(name, slices.Sorted(maps.Keys(v.byName))).Hint("a selector can also reach sets that are not in Git")
	}
	return sets
}

// selectSets names each set, since a role may be several pools'.
func (b *builder) selectSets(sets []*finishedSet) *tree.Node {
	labels := make([]string, len(sets))
	for i, s := range sets {
		labels[i] = SetLabelOf(s.Set)
	}
	return SetSelector(b.base.InfraID, labels)
}

// SetSelector returns the selector of a health check for the sets with these values of [SetLabelOf].
func SetSelector(infraID string, labels []string) *tree.Node {
	values, seen := tree.NewList(), map[string]bool{}
	for _, label := range labels {
		if !seen[label] {
			values.Children = append(values.Children, tree.NewString(label))
		}
		seen[label] = true
	}
	expression := setText(tree.NewMap(), map[string]string{"key": machineset.SetLabel, "operator": "In"}).Set("values", values)
	selector := tree.NewMap().Set("matchExpressions", tree.NewList(expression))
	selector.MapAt("matchLabels").Set(machineset.ClusterLabel, tree.NewString(infraID))
	return selector
}

// object returns the MachineHealthCheck before its patch.
func (h healthCheck) object() *tree.Node {
	object := newObject("machine.openshift.io/v1beta1", manifest.KindHealthCheck, h.name, machineset.Namespace)
	spec := object.MapAt("spec").Set("selector", h.selector).Set("maxUnhealthy", numberOrPercentage(cmp.Or(h.rules.MaxUnhealthy, "1")))

	conditions := tree.NewList()
	for _, status := range []string{"False", "Unknown"} {
		condition := map[string]string{"type": "Ready", "status": status, "timeout": cmp.Or(h.rules.UnhealthyAfter, "5m")}
		conditions.Children = append(conditions.Children, setText(tree.NewMap(), condition))
	}
	spec.Set("unhealthyConditions", conditions)
	if h.rules.NodeStartupTimeout != "" {
		spec.Set("nodeStartupTimeout", tree.NewString(h.rules.NodeStartupTimeout))
	}
	return object
}

func numberOrPercentage(text string) *tree.Node {
	if strings.HasSuffix(text, "%") {
		return tree.NewString(text)
	}
	n, _ := strconv.Atoi(text) // any other text has been reported
	return tree.NewInt(n)
}
