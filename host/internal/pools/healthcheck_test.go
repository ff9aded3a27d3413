package pools_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

const (
	twoPools   = "pools: [{name: p, replicas: 2, zones: [a, b]}, {name: q, replicas: 1, zones: [c]}]\n"
	checkedSet = "spec.selector.matchExpressions[0].values"
	byRole     = "selector: {matchLabels: {machine.openshift.io/cluster-api-machine-role: p}}"
)

func TestHealthChecksSelect(t *testing.T) {
	t.Parallel()
	h := sdktest.New(t, cirrus())
	for keys, want := range map[string][]string{
		"pools: [q, worker], maxUnhealthy: 2": {
			checkedSet, `["test-abcde-q-2","test-abcde-worker-0","test-abcde-worker-1","test-abcde-worker-2"]`, "spec.maxUnhealthy", "2",
		},
		"sets: [test-abcde-p-1, test-abcde-worker-0], unhealthyAfter: 8m": {
			checkedSet, `["test-abcde-p-1","test-abcde-worker-0"]`, "spec.unhealthyConditions[1].timeout", `"8m"`,
		},
		"pools: [q, q]": {checkedSet, `["test-abcde-q-2"]`},
		"selector: {matchLabels: {spot: , tier: 1}}, patch: {spec: {maxUnhealthy: null}}": {
			"spec.selector", `{"matchLabels":{"spot":"","tier":"1"}}`, "spec.maxUnhealthy", "",
		},
	} {
		t.Run(keys, func(t *testing.T) {
			t.Parallel()
			r := h.Generate(t, cirrusInput(twoPools+"healthChecks: [{name: shared, "+keys+"}]"))
			r.WantFindings(t)
			wantFields(t, r, "MachineHealthCheck", "shared", want...)
		})
	}
}

func TestHealthCheckMistakes(t *testing.T) {
	t.Parallel()
	h := sdktest.New(t, cirrus())
	const expression = "name: a, selector: {matchExpressions: [{key: k, operator: "
	for keys, want := range map[string]string{
		"pools: [p]":                                "error H.name missing-field",
		"name: A, pools: [p]":                       "error H.name invalid-value",
		"name: a":                                   "error H missing-field",
		"name: a, pools: []":                        "error H.pools missing-field",
		"name: a, pools: p":                         "error H.pools wrong-type",
		"name: a, pools: [p], " + byRole:            "error H.selector conflict",
		"name: a, pools: [p, r]":                    "error H.pools[1] invalid-value",
		"name: a, sets: [p-0]":                      "error H.sets[0] invalid-value",
		"name: a, pools: [p], unhealthyAfter: 300":  "error H.unhealthyAfter invalid-value",
		"name: a, pools: [p], maxUnhealthy: 40%":    "warning H.maxUnhealthy risky-setting",
		"name: a, pools: [p, q], maxUnhealthy: 40%": "",

		"name: a, selector: {matchLabel: {a: b}}":              "error H.selector.matchLabel unknown-field; warning H.selector not-as-written",
		"name: a, selector: {matchLabels: {a: b c}}":           "error H.selector.matchLabels.a invalid-value",
		expression + "In}]}":                                   "error H.selector.matchExpressions[0].values invalid-value",
		expression + "Exists, values: [v]}]}":                  "error H.selector.matchExpressions[0].values invalid-value",
		"name: a, selector: {}":                                "warning H.selector not-as-written",
		"name: a, selector: {matchLabels: {}}":                 "warning H.selector not-as-written",
		"name: a, pools: [p], patch: {spec: {selector: null}}": "warning H.patch.spec.selector not-as-written",

		"name: a, pools: [p]}, {name: a, pools: [q]":                 "error healthChecks[1].name duplicate-value",
		"name: a, pools: [p]}, {name: b, pools: [q]":                 "",
		"name: a, " + byRole + "}, {name: b, sets: [test-abcde-p-1]": "warning healthChecks[1] risky-setting",
	} {
		t.Run(keys, func(t *testing.T) {
			t.Parallel()
			h.Want(t, h.Generate(t, cirrusInput(twoPools+"healthChecks: [{"+keys+"}]")), strings.ReplaceAll(want, " H", " healthChecks[0]"))
		})
	}
}

func TestHealthCheckBesideAPoolsOwn(t *testing.T) {
	t.Parallel()
	h := sdktest.New(t, cirrus())
	const pool = "pools: [{name: p, replicas: 1, healthCheck: {}}]\n"
	h.Want(t, h.Generate(t, cirrusInput(pool+"healthChecks: [{name: a, pools: [p]}]")), "warning healthChecks[0] risky-setting")
	h.Want(t, h.Generate(t, cirrusInput(pool+"healthChecks: [{name: test-abcde-p, pools: [worker]}]")),
		"error healthChecks[0].name duplicate-value")
}

func TestHealthCheckOfMetal(t *testing.T) {
	t.Parallel()
	h := sdktest.New(t, cirrus())
	for keys, want := range map[string]string{
		"":                        "warning pools[0].healthCheck risky-setting",
		"nodeStartupTimeout: 30m": "warning pools[0].healthCheck risky-setting",
		"unhealthyAfter: 20m":     "warning pools[0].healthCheck risky-setting",
		"unhealthyAfter: 20m, nodeStartupTimeout: 0": "",
	} {
		pool := "pools: [{name: p, replicas: 1, healthCheck: {" + keys + "}, platform: {cirrus: {size: metal}}}]"
		h.Want(t, h.Generate(t, cirrusInput(pool)), want)
	}
}

func TestHealthChecksMergeByName(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	shared := twoPools + "healthChecks: [{name: a, pools: [worker], maxUnhealthy: 3}, " +
		"{name: b, pools: [p], unhealthyAfter: 9m}, {name: c, pools: [q]}]"
	if err := os.WriteFile(filepath.Join(dir, "shared.yaml"), []byte(shared), 0o600); err != nil {
		t.Fatal(err)
	}
	h := sdktest.New(t, cirrus())
	generate := func(settings string) sdktest.Result {
		in := cirrusInput("extends: [shared.yaml]\n" + settings)
		in.WorkingDir = dir
		return h.Generate(t, in)
	}
	count := func(r sdktest.Result) int { return strings.Count(r.Stdout(), "kind: MachineHealthCheck") }

	r := generate("pools: [{name: q, enabled: false}]\n" +
		"healthChecks: [{name: b, " + byRole + ", unhealthyAfter: null}, {name: a, unhealthyAfter: 7m}]")
	r.WantFindings(t)
	wantFields(t, r, "MachineHealthCheck", "_a", "spec.maxUnhealthy", "3", "spec.unhealthyConditions[0].timeout", `"7m"`)
	wantFields(t, r, "MachineHealthCheck", "_b", checkedSet, "", "spec.unhealthyConditions[0].timeout", `"5m"`)
	if got := count(r); got != 2 {
		t.Errorf("got %d health checks, want none for the pool that is disabled", got)
	}
	if got := count(generate("healthChecks: null")); got != 0 {
		t.Errorf("null leaves %d health checks", got)
	}
	generate("healthChecks: [{name: c, maxUnhealthy: many}]").WantFindings(t, "error healthChecks[0].maxUnhealthy invalid-value")
}

func TestEveryHealthCheckIsImported(t *testing.T) {
	t.Parallel()
	h, release := sdktest.New(t, cirrus()), sdktest.Release(t, "4.22")
	in := cirrusInput(twoPools + `healthChecks:
- {name: own, pools: [q]}
- {name: two, pools: [worker, q], maxUnhealthy: 2}
- {name: zone, sets: [test-abcde-p-1], unhealthyAfter: 300s}
- {name: role, ` + byRole + `}
- {name: all, selector: {}}
- {name: odd, pools: [p], patch: {spec: {selector: {matchExpressions: [{key: a, operator: Near}]}}}}
- {name: machine-api-termination-handler, selector: {matchLabels: {spot: ""}}}`)
	in.Only, in.Release = sdktest.Workers, release
	live := h.Generate(t, in).Stdout()

	imported := h.Import(t, live, release)
	sdktest.WantText(t, imported.Settings,
		"  healthCheck:\n    name: own\n",
		"- name: two\n  pools:\n  - worker\n  - q\n  maxUnhealthy: 2\n- name: zone\n  sets:\n  - test-abcde-p-1\n  unhealthyAfter: \"300s\"\n",
		"- name: role\n  selector:\n    matchLabels:\n      machine.openshift.io/cluster-api-machine-role: p\n- name: two",
		"  not-as-written:\n  - healthChecks[all].selector\n")
	if strings.Contains(imported.Settings, "termination") {
		t.Errorf("the cluster's own check is in:\n%s", imported.Settings)
	}
	if drift := h.Drift(t, imported, live); len(drift) > 0 {
		t.Errorf("the import differs from its dump: %q", drift)
	}

	later := strings.NewReplacer("name: role\n", "name: by-hand\n", "maxUnhealthy: 2", "maxUnhealthy: 5").Replace(live)
	want := []string{"MachineHealthCheck/by-hand removed", "MachineHealthCheck/role added", "MachineHealthCheck/two spec.maxUnhealthy"}
	if got := slices.Sorted(slices.Values(h.Drift(t, imported, later))); !slices.Equal(got, want) {
		t.Errorf("got the drift %q, want %q", got, want)
	}
}
