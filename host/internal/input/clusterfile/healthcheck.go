package clusterfile

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/capigen/capigen/host/internal/input/conform"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/unstable/text"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// HealthRules say when a machine is replaced.
type HealthRules struct {
	MaxUnhealthy       string `json:"maxUnhealthy" default:"1" doc:"No machine is replaced while more than this number or percentage are unhealthy. A percentage rounds down."`
	UnhealthyAfter     string `json:"unhealthyAfter" default:"5m" doc:"How long a node's Ready condition may be False or Unknown."`
	NodeStartupTimeout string `json:"nodeStartupTimeout" doc:"How long a machine may be without a node; 0 is forever. The cluster's default is 10m."`
	Patch              Object `json:"patch" doc:"A JSON merge patch on the MachineHealthCheck."`
}

// A PoolHealthCheck is a pool's own.
type PoolHealthCheck struct {
	Name string `json:"name" doc:"The MachineHealthCheck's name, in place of <infra ID>-<pool>."`
	HealthRules
}

// A HealthCheck is an item of healthChecks.
type HealthCheck struct {
	Name     string    `json:"name" required:"true" doc:"The MachineHealthCheck's name."`
	Enabled  *bool     `json:"enabled" doc:"false drops an inherited check."`
	Pools    []string  `json:"pools" doc:"The pools whose machines it checks. A check has one of pools, sets and selector."`
	Sets     []string  `json:"sets" doc:"The MachineSets whose machines it checks, by name."`
	Selector *Selector `json:"selector" doc:"The machines that it checks, by their labels."`
	HealthRules
}

// IsOff reports whether the check has been dropped.
func (h HealthCheck) IsOff() bool { return h.Enabled != nil && !*h.Enabled }

// scopeKeys are those by which a [HealthCheck] says which machines it is for.
var scopeKeys = []string{"pools", "sets", "selector"}

// A Selector is a label selector of Kubernetes.
type Selector struct {
	MatchLabels      map[string]string `json:"matchLabels" doc:"Labels that a Machine must have."`
	MatchExpressions []Requirement     `json:"matchExpressions" doc:"Conditions that its labels must meet."`
}

// A Requirement is a condition on one label.
type Requirement struct {
	Key      string   `json:"key" required:"true" doc:"The label's key."`
	Operator string   `json:"operator" required:"true" enum:"In,NotIn,Exists,DoesNotExist" doc:"How the label is tested."`
	Values   []string `json:"values" doc:"The values for In and NotIn."`
}

// dropReplacedScope lets the nearer file choose another way to name the machines.
func dropReplacedScope(_ *conform.Reader, lower, upper *tree.Node) {
	if len(scopesOf(upper)) == 0 {
		return
	}
	for _, key := range scopeKeys {
		if upper.Get(key) == nil {
			lower.Take(key)
		}
	}
}

func scopesOf(check *tree.Node) []string {
	return slices.DeleteFunc(slices.Clone(scopeKeys), func(key string) bool { return check.Get(key) == nil })
}

func (s *Settings) checkHealthChecks() {
	for i, node := range s.Tree.Get("healthChecks").Items() {
		check, at := s.HealthChecks[i], sdk.Field("healthChecks").Index(i)
		if check.IsOff() {
			continue
		}
		s.checkName(at.Child("name"), check.Name, maxNameLength)
		s.checkHealthRules(at, check.HealthRules)
		switch scopes := scopesOf(node); {
		case len(scopes) > 1:
			s.Checks.Error(at.Child(scopes[1]), sdk.CodeConflict, "cannot be set beside %s", scopes[0])
		case len(scopes) == 0 && !s.IsInvalid(at.Child("pools"), at.Child("sets"), at.Child("selector")):
			s.Checks.Error(at, sdk.CodeMissing, "needs %s, to say which machines it checks", text.Or(scopeKeys))
		case check.Selector != nil:
			s.checkSelector(at.Child("selector"), *check.Selector)
		case len(scopes) == 1 && len(check.Pools)+len(check.Sets) == 0:
			s.Checks.Error(at.Child(scopes[0]), sdk.CodeMissing, "is empty")
		}
	}
}

func (s *Settings) checkSelector(at sdk.Path, selector Selector) {
	for key, value := range selector.MatchLabels {
		s.checkLabelKey(at.Child("matchLabels", key), key)
		s.checkLabelValue(at.Child("matchLabels", key), value)
	}
	for i, requirement := range selector.MatchExpressions {
		at := at.Child("matchExpressions").Index(i)
		if s.IsInvalid(at) {
			continue
		}
		s.checkLabelKey(at.Child("key"), requirement.Key)
		for j, value := range requirement.Values {
			s.checkLabelValue(at.Child("values").Index(j), value)
		}
		takesValues := requirement.Operator == "In" || requirement.Operator == "NotIn"
		takesNone := requirement.Operator == "Exists" || requirement.Operator == "DoesNotExist"
		if hasValues := len(requirement.Values) > 0; hasValues && !takesValues || !hasValues && !takesNone {
			s.Checks.Error(at.Child("values"), sdk.CodeInvalid, "is required with In and NotIn, and cannot be set with Exists and DoesNotExist")
		}
	}
}

// IsSelector reports whether a health check takes n as its selector.
func IsSelector(n *tree.Node) bool {
	if n == nil || n.Kind != tree.Map {
		return false
	}
	var selector Selector
	decoder := json.NewDecoder(bytes.NewReader(n.AppendJSON(nil)))
	decoder.DisallowUnknownFields()
	if decoder.Decode(&selector) != nil {
		return false
	}
	var s Settings
	s.checkSelector(sdk.Field("selector"), selector)
	return !s.Checks.HasErrors()
}

func (s *Settings) checkPoolHealth(at sdk.Path, check *PoolHealthCheck) {
	if check != nil {
		s.checkName(at.Child("name"), check.Name, maxNameLength)
		s.checkHealthRules(at, check.HealthRules)
	}
}

func (s *Settings) checkHealthRules(at sdk.Path, rules HealthRules) {
	if rules.MaxUnhealthy != "" && !IsMaxUnhealthy(rules.MaxUnhealthy) {
		s.Checks.Error(at.Child("maxUnhealthy"), sdk.CodeInvalid, "must be a number of machines, or a percentage up to 100%%")
	}
	s.checkDuration(at.Child("unhealthyAfter"), rules.UnhealthyAfter)
	if rules.NodeStartupTimeout != "0" {
		s.checkDuration(at.Child("nodeStartupTimeout"), rules.NodeStartupTimeout)
	}
}

func (s *Settings) checkDuration(at sdk.Path, text string) {
	if text != "" && !IsDuration(text) {
		s.Checks.Error(at, sdk.CodeInvalid, "must be a duration with a unit, such as 300s, 5m or 1h30m")
	}
}

// These are the patterns of the MachineHealthCheck's CRD.
var (
	maxUnhealthy = text.Pattern(`^((100|[0-9]{1,2})%|[0-9]+)$`)
	duration     = text.Pattern(`^([0-9]+(\.[0-9]+)?(ns|us|µs|ms|s|m|h))+$`)
)

// IsMaxUnhealthy reports whether a health check takes text as its maxUnhealthy.
func IsMaxUnhealthy(text string) bool {
	_, err := strconv.ParseInt(strings.TrimSuffix(text, "%"), 10, 32)
	return err == nil && maxUnhealthy().MatchString(text)
}

// IsDuration reports whether a health check takes text as a timeout.
func IsDuration(text string) bool {
	_, err := time.ParseDuration(text)
	return err == nil && duration().MatchString(text)
}
