package provider

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/api/validate/content"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"

	"github.com/capigen/capigen/plugins/baremetal/internal/api"
	"github.com/capigen/capigen/plugins/baremetal/internal/config"
	"github.com/capigen/capigen/sdk"
)

// checkSpec checks a pool's finished spec. No webhook does: in a cluster, a mistake
// shows only as a Machine that never gets a host.
func checkSpec(req *poolRequest, spec *machineSpec, out *sdk.Diagnostics) {
	selector := spec.HostSelector
	for _, key := range slices.Sorted(maps.Keys(selector.MatchLabels)) {
		at := labelOrigin(req, key)
		checkLabelKey(out, at, key)
		checkLabelValue(out, at, selector.MatchLabels[key])
	}
	for i, r := range selector.MatchExpressions {
		checkRequirement(out, requirementOrigin(req, i, r), r)
		if value, given := selector.MatchLabels[r.Key]; given && rulesOut(r, value) {
			out.Warning(labelOrigin(req, r.Key), sdk.CodeCannotWork, "matches no host, since the selector also has %q with the operator %q",
				r.Key, r.Operator).Hint("if that is the base's, replace it: add {key: %s, operator: exists} to matchExpressions", r.Key)
		}
	}
	if spec.CustomDeploy.Method == "" && (spec.Image.URL == "" || spec.Image.Checksum == "") {
		out.Error(req.Origin("customDeploy.method"), sdk.CodeMissing, "is required, unless image has both a url and a checksum").
			Hint("the usual method is %s", deployMethod)
	}
}

// rulesOut reports whether a valid requirement is unmet where its label has that value.
func rulesOut(r api.Requirement, value string) bool {
	parsed, err := labels.NewRequirement(r.Key, operatorOf(r), r.Values)
	return err == nil && !parsed.Matches(labels.Set{r.Key: value})
}

// operatorOf reads the operator as the Machine's controller does, in any letter case.
func operatorOf(r api.Requirement) selection.Operator {
	return selection.Operator(strings.ToLower(r.Operator))
}

func labelOrigin(req *poolRequest, key string) sdk.Path {
	setting := []string{"hostSelector", "matchLabels", key}
	return req.Origin(sdk.Field(setting...).String(), setting...)
}

// requirementOrigin returns where the pool has item i of the finished list, in which the base's come first.
func requirementOrigin(req *poolRequest, i int, r api.Requirement) sdk.Path {
	field := fmt.Sprintf("hostSelector.matchExpressions[%d]", i)
	isIt := func(added config.Requirement) bool { return r.Equal(api.Requirement(added)) }
	j := slices.IndexFunc(req.Settings.HostSelector.MatchExpressions, isIt)
	if j < 0 || req.Patches("hostSelector.matchExpressions") {
		return req.Origin(field)
	}
	return req.Path.Child("hostSelector", "matchExpressions").Index(j)
}

func checkRequirement(out *sdk.Diagnostics, at sdk.Path, r api.Requirement) {
	checkLabelKey(out, at.Child("key"), r.Key)
	for i, value := range r.Values {
		checkLabelValue(out, at.Child("values").Index(i), value)
	}
	needs := func(ok bool, what string) {
		if !ok {
			out.Error(at.Child("values"), sdk.CodeConflict, "must have %s with the operator %q", what, r.Operator)
		}
	}
	switch operatorOf(r) {
	case selection.In, selection.NotIn:
		needs(len(r.Values) > 0, "one value or more")
	case selection.Equals, selection.DoubleEquals, selection.NotEquals:
		needs(len(r.Values) == 1, "one value")
	case selection.GreaterThan, selection.LessThan:
		needs(len(r.Values) == 1 && isInteger(r.Values[0]), "one integer")
	case selection.Exists, selection.DoesNotExist:
		needs(len(r.Values) == 0, "no value")
	default:
		d := out.Error(at.Child("operator"), sdk.CodeInvalid, "must be in, notin, =, ==, !=, gt, lt, exists or !")
		if operatorOf(r) == "doesnotexist" {
			d.Hint(`for a label that must be absent, write "!", with the quotes`)
		}
	}
}

func isInteger(s string) bool {
	_, err := strconv.ParseInt(s, 10, 64)
	return err == nil
}

func checkLabelKey(out *sdk.Diagnostics, at sdk.Path, key string) {
	if len(content.IsLabelKey(key)) > 0 {
		out.Error(at, sdk.CodeInvalid, "%.100q is not a label's key", key).
			Hint(`after an optional DNS name and "/", a key has %s`, labelRule)
	}
}

func checkLabelValue(out *sdk.Diagnostics, at sdk.Path, value string) {
	if len(content.IsLabelValue(value)) > 0 {
		out.Error(at, sdk.CodeInvalid, "%.100q is not a label's value", value).Hint("a value has %s", labelRule)
	}
}

const labelRule = `up to 63 letters, digits, "-", "_" and ".", with a letter or digit at each end`
