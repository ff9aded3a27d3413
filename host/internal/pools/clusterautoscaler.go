package pools

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/capigen/capigen/host/internal/input/clusterfile"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/unstable/mergepatch"
	"github.com/capigen/capigen/sdk/unstable/release"
	"github.com/capigen/capigen/sdk/unstable/text"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

func (b *builder) addClusterAutoscaler(v *inventory) {
	written, at := b.settings.Tree.Get("clusterAutoscaler"), sdk.Field("clusterAutoscaler")
	if written == nil {
		if anyAutoscaled(v.sets) {
			b.result.Notes = append(b.result.Notes,
				"a pool autoscales, but nothing scales without a ClusterAutoscaler: add clusterAutoscaler to capigen.yaml, unless the cluster has one")
		}
		return
	}
	object := newObject("autoscaling.openshift.io/v1", manifest.KindClusterAutoscaler, "default", "")
	object.Set("spec", mergepatch.Apply(nil, written))
	b.checkPatch(nil, patch{written, at}, clusterAutoscalerShape)

	spec := scalerField{b, object.Get("spec"), at}
	spec.checkRelease()
	spec.checkValues()
	spec.get("resourceLimits").checkLimits()
	spec.get("resourceLimits", "maxNodesTotal").checkRoom(v)
	b.add(Object{Tree: object}, "clusterAutoscaler", at)
}

// A scalerField is a field of the ClusterAutoscaler's spec. Its methods hold it to the rules of the CRD and of
// the operator's webhook. They pass one that is absent, and one of the wrong type, which has been reported.
type scalerField struct {
	b     *builder
	value *tree.Node
	at    sdk.Path
}

// scalerFieldsSince has the first release of each field that 4.17 lacks.
var scalerFieldsSince = map[string]release.Version{
	"scaleUp":                               {Major: 4, Minor: 20},
	"scaleDown.cordonNodeBeforeTerminating": {Major: 4, Minor: 21},
	"enforceNodeGroupMinSize":               {Major: 4, Minor: 23},
}

func (f scalerField) checkRelease() {
	for path, since := range scalerFieldsSince {
		field := f.get(strings.Split(path, ".")...)
		if field.value != nil && !f.b.release.IsZero() && f.b.release.Before(since) {
			summary, hint := release.Needs(since, f.b.release)
			field.refuse(sdk.CodeUnsupported, "%s", summary).Hint("%s", hint)
		}
	}
}

// threshold is the CRD's pattern, which is not anchored.
var threshold = text.Pattern(`0.[0-9]+`)

func (f scalerField) checkValues() {
	const aDuration = "a duration with a unit, such as 30s or 10m"
	isDelay := func(s string) bool {
		delay, err := time.ParseDuration(s)
		return err == nil && delay >= 0 && strings.ContainsAny(s, "smh")
	}
	isThreshold := func(s string) bool {
		share, err := strconv.ParseFloat(s, 64)
		return err == nil && 0 < share && share < 1 && threshold().MatchString(s)
	}
	f.get("maxNodeProvisionTime").mustBe(aDuration, clusterfile.IsDuration)
	f.get("logVerbosity").atLeast(0)
	f.get("enforceNodeGroupMinSize").oneOf("Enabled", "Disabled")
	f.get("expanders").checkExpanders()
	f.get("scaleUp", "newPodScaleUpDelay").mustBe(aDuration, isDelay)

	down := f.get("scaleDown")
	down.require("enabled")
	for _, key := range []string{"delayAfterAdd", "delayAfterDelete", "delayAfterFailure", "unneededTime"} {
		down.get(key).mustBe(aDuration, isDelay)
	}
	down.get("utilizationThreshold").mustBe(`a fraction between 0 and 1, such as "0.5"`, isThreshold)
	down.get("cordonNodeBeforeTerminating").oneOf("Enabled", "Disabled")
}

func (f scalerField) checkExpanders() {
	expanders := f.items()
	for _, expander := range expanders {
		expander.oneOf("LeastWaste", "Priority", "Random")
	}
	for i, first := range sdk.RepeatsFunc(expanders, func(e scalerField) string { return e.value.Text }) {
		expanders[i].refuse(sdk.CodeDuplicate, "repeats expanders[%d]", first)
	}
}

func (f scalerField) checkLimits() {
	f.get("maxNodesTotal").atLeast(0)
	f.get("cores").checkRange(0)
	f.get("memory").checkRange(0)
	for _, gpu := range f.get("gpus").items() {
		gpu.require("type")
		gpu.checkRange(1)
		kind := gpu.get("type")
		kind.mustBe("a value of the node label cluster-api/accelerator", func(s string) bool { return s != "" })
		if !clusterfile.IsLabelValue(kind.value.Str()) {
			f.b.out.Warning(kind.at, sdk.CodeRisky, "can be no value of the node label cluster-api/accelerator, so the limit holds for no node").
				Hint("write what the GPU pools have for that label, such as nvidia-t4")
		}
	}
}

func (f scalerField) checkRange(leastMax int) {
	f.require("min", "max")
	least, most := f.get("min"), f.get("max")
	least.atLeast(0)
	most.atLeast(leastMax)
	if least.is(tree.Number) && most.is(tree.Number) && least.value.Int() > most.value.Int() {
		least.refuse(sdk.CodeConflict, "is above max, which is %d", most.value.Int())
	}
}

// checkRoom warns of a maxNodesTotal that the cluster has reached at its smallest. 0 is no limit.
func (f scalerField) checkRoom(v *inventory) {
	masters, workers := f.b.base.ControlPlaneReplicas, fewestMachines(v.sets)
	if limit := f.value.Int(); 0 < limit && limit <= masters+workers && anyAutoscaled(v.sets) {
		f.b.out.Warning(f.at, sdk.CodeRisky, "leaves the autoscaler no machine to add: the pools have at least %d, and the control plane has %d",
			workers, masters).Hint("it counts every node of the cluster")
	}
}

func (f scalerField) get(keys ...string) scalerField {
	return scalerField{f.b, f.value.Get(keys...), f.at.Child(keys...)}
}

func (f scalerField) is(kind tree.Kind) bool { return f.value != nil && f.value.Kind == kind }

func (f scalerField) items() (items []scalerField) {
	if !f.is(tree.List) {
		return nil
	}
	for i, item := range f.value.Children {
		items = append(items, scalerField{f.b, item, f.at.Index(i)})
	}
	return items
}

func (f scalerField) refuse(code sdk.Code, format string, args ...any) sdk.Diagnostic {
	return f.b.refuse(f.at, code, sdk.CodeRefusedByAPIServer, format, args...)
}

func (f scalerField) require(keys ...string) {
	for _, key := range keys {
		if field := f.get(key); f.is(tree.Map) && field.value == nil {
			field.refuse(sdk.CodeMissing, "is required")
		}
	}
}

func (f scalerField) mustBe(what string, ok func(string) bool) {
	if f.is(tree.String) && !ok(f.value.Text) {
		f.refuse(sdk.CodeInvalid, "must be %s", what)
	}
}

func (f scalerField) oneOf(allowed ...string) {
	f.mustBe(text.Or(allowed), func(s string) bool { return slices.Contains(allowed, s) })
}

func (f scalerField) atLeast(least int) {
	if f.is(tree.Number) && f.value.Int() < least {
		f.refuse(sdk.CodeInvalid, "must be at least %d", least)
	}
}
