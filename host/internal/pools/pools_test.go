package pools_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/capigen/capigen/sdk/sdktest"
)

func paths(r sdktest.Result) (all []string) {
	for _, o := range r.Objects {
		all = append(all, o.Path)
	}
	return all
}

func TestPoolObjects(t *testing.T) {
	t.Parallel()
	sdktest.New(t, cirrus()).Golden(t, "testdata")
}

func TestPoolSizes(t *testing.T) {
	t.Parallel()
	h := sdktest.New(t, cirrusWithoutPools())
	for _, test := range []struct {
		name, pool string
		want       []string // of each set: name, replicas and range
		warnings   []string
	}{
		{"spread", "replicas: 5", []string{"p-0 2", "p-1 2", "p-2 1"}, nil},
		{"in the base's order", "replicas: 3, zones: [c, a]", []string{"p-0 2", "p-2 1"}, nil},
		{"by suffix", "replicas: 0, zones: [1]", []string{"p-1 0"}, nil},
		{"autoscaled", "autoscaling: {minReplicas: 1, maxReplicas: 7}", []string{"p-0  1-3", "p-1  0-2", "p-2  0-2"}, nil},
		{"both", "replicas: 3, zones: [a], autoscaling: {minReplicas: 1, maxReplicas: 7}", []string{"p-0 3 1-7"},
			[]string{"warning pools[0].replicas resets-replicas"}},
		{
			"no share", "autoscaling: {minReplicas: 0, maxReplicas: 2}", []string{"p-0  0-1", "p-1  0-1", "p-2 0"},
			[]string{"warning pools[0].autoscaling.maxReplicas risky-setting"},
		},
		{
			"exceptions are outside the total", "replicas: 3, sets: {a: {replicas: 9, name: test-abcde-odd}}",
			[]string{"odd 9", "p-1 2", "p-2 1"}, nil,
		},
		{
			"fixed among autoscaled", "autoscaling: {minReplicas: 2, maxReplicas: 4}, sets: {b: {replicas: 1}, c: {autoscaling: {name: x}}}",
			[]string{"p-0  1-2", "p-1 1", "p-2  1-2"}, nil,
		},
		{
			"only exceptions", "zones: [a, b], sets: {a: {replicas: 1}, b: {autoscaling: {minReplicas: 0, maxReplicas: 5}}}",
			[]string{"p-0 1", "p-1  0-5"}, nil,
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			r := h.Generate(t, cirrusInput("pools: [{name: p, "+test.pool+"}]"))
			r.WantFindings(t, test.warnings...)
			ranges := map[string]string{}
			var got []string
			for _, o := range r.Objects { // autoscalers come first
				if o.Kind == "MachineAutoscaler" {
					ranges[o.Field("spec.scaleTargetRef.name")] = " " + o.Field("spec.minReplicas") + "-" + o.Field("spec.maxReplicas")
				} else if strings.HasPrefix(o.Path, "openshift/machineset_") {
					got = append(got, strings.TrimPrefix(o.Name, "test-abcde-")+" "+o.Field("spec.replicas")+ranges[o.Field("metadata.name")])
				}
			}
			if diff := cmp.Diff(test.want, got); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
			if gotNote, wantNote := len(r.Notes) > 0, len(ranges) > 0; gotNote != wantNote {
				t.Errorf("got the notes %q with %d autoscalers and no clusterAutoscaler", r.Notes, len(ranges))
			}
		})
	}
}

func TestAZoneMeansAllItsSets(t *testing.T) {
	t.Parallel()
	settings := "pools: [{name: p, replicas: 3, zones: [a], " +
		"sets: {a: {patch: {spec: {minReadySeconds: 1}}}, 2: {patch: {spec: {minReadySeconds: 2}}}}}]"
	r := sdktest.New(t, cirrus()).Generate(t, cirrusInput(settings, "zones: [a, b, a]"))
	r.WantFindings(t)
	wantFields(t, r, "MachineSet", "p-0", "spec.replicas", "2", "spec.minReadySeconds", "1")
	wantFields(t, r, "MachineSet", "p-2", "spec.replicas", "1", "spec.minReadySeconds", "2")
}

func TestAdjustedPool(t *testing.T) {
	t.Parallel()
	h := sdktest.New(t, cirrus())
	plain := h.Generate(t, cirrusInput(""))
	for _, settings := range []string{"pools: [{name: worker}]", "pools: [{name: worker, enabled: false, labels: {a: b}}]", "version: 1"} {
		if diff := cmp.Diff(plain.Stdout(), h.Generate(t, cirrusInput(settings)).Stdout()); diff != "" {
			t.Errorf("%s changes the objects:\n%s", settings, diff)
		}
	}

	r := h.Generate(t, cirrusInput(`pools:
- {name: worker, labels: {a: b}, platform: {cirrus: {size: xl}}, autoscaling: {minReplicas: 3, maxReplicas: 9}}
- {name: p, replicas: 1}`))
	r.WantFindings(t)
	wantFields(t, r, "MachineSet", "worker-000",
		"metadata.name", `"test-abcde-worker-0"`, "spec.replicas", "", "spec.template.spec.metadata.labels", `{"a":"b"}`, specPath+".size",
		`"xl"`)
	wantFields(t, r, "MachineAutoscaler", "worker-0", "spec.maxReplicas", "3")
	wantFields(t, r, "MachineSet", "p-0", "spec.template.spec.metadata", "", specPath+".size", `"m"`)
}

func TestAPatchIsReadAsKubectlWould(t *testing.T) {
	t.Parallel()
	r := sdktest.New(t, cirrus()).Generate(t, cirrusInput(
		`pools: [{name: p, replicas: 1, platform: {cirrus: {providerSpec: {future: [True, FALSE, yes, "yes", 0x10, 1.50, v1]}}}}]`))
	wantFields(t, r, "MachineSet", "p-0", specPath+".future", `[true,false,true,"yes",16,1.50,"v1"]`)
}

func TestPoolFromEdge(t *testing.T) {
	t.Parallel()
	r := sdktest.New(t, cirrus()).Generate(t, cirrusInput(`pools:
- {name: p, from: edge, replicas: 1, labels: {x: z}, taints: [{key: gpu, effect: NoSchedule}, {key: edge, value: v, effect: NoSchedule}]}`,
		"edgeZones: [far]"))
	r.WantFindings(t)
	wantFields(t, r, "MachineSet", "p-0", specPath+".zone", `"far"`, "spec.template.spec.metadata.labels", `{"edge":"","x":"z"}`,
		"spec.template.spec.taints", `[{"effect":"NoSchedule","key":"edge","value":"v"},{"effect":"NoSchedule","key":"gpu"}]`)
}

func TestPoolMistakes(t *testing.T) {
	t.Parallel()
	h := sdktest.New(t, cirrus())
	const machineLabels = "patch: {spec: {template: {metadata: {labels: {machine.openshift.io/cluster-api-"
	for pool, want := range map[string]string{ // P. stands for pools[0].
		"name: master, replicas: 1":                          "P.name invalid-value",
		"name: A.b, replicas: 1":                             "P.name invalid-value",
		"replicas: 1":                                        "P.name missing-field",
		"name: p":                                            "pools[0] missing-field",
		"name: p, sets: {a: {replicas: 1}}":                  "pools[0] missing-field",
		"name: p, replicas: -1":                              "P.replicas invalid-value",
		"name: p, autoscaling: {maxReplicas: 1}":             "P.autoscaling.minReplicas missing-field",
		"name: p, autoscaling: 3":                            "P.autoscaling wrong-type",
		"name: worker, replicas: 1":                          "P.replicas conflict",
		"name: worker, zones: [a]":                           "P.zones conflict",
		"name: worker, from: edge":                           "P.from conflict",
		"name: worker, sets: {a: {name: x}}":                 "P.sets.a.name conflict",
		"name: worker, patch: {spec: {replicas: 7}}":         "P.patch.spec.replicas conflict",
		"name: " + strings.Repeat("p", 51) + ", $":           "P.name invalid-value",
		"name: p, $, role: master":                           "P.role invalid-value",
		"name: p, $, role: a/b":                              "P.role invalid-value",
		"name: p, $, from: edge":                             "P.from invalid-value",
		"name: p, replicas: 1, zones: [a, d]":                "P.zones[1] invalid-value",
		"name: p, replicas: 1, zones: [a, a]":                "P.zones[1] duplicate-value",
		"name: p, $, sets: {d: {}}":                          "P.sets.d invalid-value",
		"name: p, $, sets: {b: {}}":                          "P.sets.b conflict",
		"name: p, $, sets: {a: {name: X}}":                   "P.sets.a.name invalid-value",
		"name: p, $, sets: {a: {name: test-abcde-worker-1}}": "P.sets.a.name duplicate-value",
		"name: p, $, labels: {a/b/c: x}":                     `P.labels["a/b/c"] invalid-value`,
		"name: p, $, labels: {a: x y}":                       "P.labels.a invalid-value",
		"name: p, $, machineLabels: {machine.openshift.io/cluster-api-machineset: x}": "" +
			`P.machineLabels["machine.openshift.io/cluster-api-machineset"] conflict`,
		"name: p, $, taints: [{key: a}]":                                                 "P.taints[0].effect missing-field",
		"name: p, $, taints: [{key: -a, effect: NoExecute}]":                             "P.taints[0].key invalid-value",
		"name: p, $, taints: [{key: a, effect: NoExecute}, {key: a, effect: NoExecute}]": "P.taints[1] duplicate-value",
		"name: p, autoscaling: {minReplicas: 4, maxReplicas: 3}":                         "P.autoscaling.minReplicas conflict",
		"name: p, autoscaling: {minReplicas: 0, maxReplicas: 0}":                         "P.autoscaling.maxReplicas invalid-value",
		"name: p, replicas: 4, autoscaling: {minReplicas: 0, maxReplicas: 3}":            "P.replicas conflict",
		"name: p, zones: [a, b], autoscaling: {minReplicas: 0, maxReplicas: 3, name: x}": "P.autoscaling.name duplicate-value",
		"name: p, $, healthCheck: {maxUnhealthy: 101%}":                                  "P.healthCheck.maxUnhealthy invalid-value",
		"name: p, $, healthCheck: {unhealthyAfter: 300}":                                 "P.healthCheck.unhealthyAfter invalid-value",
		"name: p, $, healthCheck: {patch: {kind: Pod}}":                                  "P.healthCheck.patch.kind conflict",
		"name: p, $, patch: {metadata: {name: x}}":                                       "P.patch.metadata.name conflict",
		"name: p, $, patch: {metadata: {annotations: {cpus: 4}}}":                        "P.patch.metadata.annotations.cpus wrong-type",
		"name: p, $, patch: {metadata: {labels: {a: x y}}}":                              "P.patch.metadata.labels.a invalid-value",
		"name: p, $, patch: {spec: {selector: {matchLabels: {a: b}}}}":                   "P.patch.spec.selector conflict",
		"name: p, $, patch: {spec: {template: {spec: null}}}":                            "P.patch missing-field",
		"name: p, $, " + machineLabels + "machineset: null}}}}}":                         "P.patch conflict",
		"name: p, $, " + machineLabels + "machine-role: master}}}}}":                     "P.patch invalid-value",
		"name: p, $, patch: {spec: {deletePolicy: newest}}":                              "P.patch.spec.deletePolicy invalid-value",
		"name: p, $, patch: {spec: {replicas: -1}}":                                      "P.patch.spec.replicas invalid-value",
		"name: p, $, patch: {spec: {template: {spec: {taints: [{key: a}]}}}}": "" +
			"P.patch.spec.template.spec.taints[0].effect invalid-value",
		"name: p, $, healthCheck: {patch: {spec: {nodeStartupTimeout: 600}}}": "" +
			"P.healthCheck.patch.spec.nodeStartupTimeout wrong-type",
		"name: p, $, platform: {size: xl}": "P.platform.size unknown-field",
	} {
		t.Run(pool, func(t *testing.T) {
			t.Parallel()
			r := h.Generate(t, cirrusInput("pools: [{"+strings.ReplaceAll(pool, "$", "replicas: 1, zones: [a]")+"}]"))
			r.WantFindings(t, "error "+strings.ReplaceAll(want, "P.", "pools[0]."))
			if len(r.Objects) > 0 {
				t.Errorf("got the objects %q", paths(r))
			}
		})
	}
}

func TestPoolWarnings(t *testing.T) {
	t.Parallel()
	h := sdktest.New(t, cirrus())
	for pool, want := range map[string][]string{
		"replicas: 2, healthCheck: {maxUnhealthy: 49%}": {
			"warning pools[0].healthCheck.maxUnhealthy risky-setting",
		},
		"replicas: 2, healthCheck: {maxUnhealthy: 50%}": nil,
		"autoscaling: {minReplicas: 0, maxReplicas: 9}, healthCheck: {maxUnhealthy: 50%}": {
			"warning pools[0].healthCheck.maxUnhealthy risky-setting",
		},
		"replicas: 1, autoscaling: {minReplicas: 3, maxReplicas: 9}": {
			"warning pools[0].replicas resets-replicas", "warning pools[0].replicas risky-setting",
		},
		"replicas: 1, zones: [a], sets: {a: {replicas: 2}}": {"warning pools[0] no-effect"},
		"replicas: 1, sets: {a: {autoscaling: {name: x}}}":  {"warning pools[0].sets.a.autoscaling no-effect"},
		"replicas: 1, patch: {spec: {minReadySecond: 1}}": {
			"warning pools[0].patch.spec.minReadySecond not-as-written",
		},
		"replicas: 1, healthCheck: ":                                {"warning pools[0].healthCheck no-effect"},
		"replicas: 1, platform: {cirrus: {spot: }}":                 {"warning pools[0].platform.cirrus.spot no-effect"},
		"enabled: false":                                            {"warning pools[0].enabled no-effect"},
		"replicas: 1, platform: {cirus: {size: xl}}":                {"warning pools[0].platform.cirus not-as-written"},
		"replicas: 1, platform: {aws: {type: 7, anything: [goes]}}": nil,
	} {
		t.Run(pool, func(t *testing.T) {
			t.Parallel()
			h.Generate(t, cirrusInput("pools: [{name: p, "+pool+"}]")).WantFindings(t, want...)
		})
	}
}

func TestTwoPoolsCannotShareASetsName(t *testing.T) {
	t.Parallel()
	settings := "pools: [{name: p, replicas: 1}, {name: q, autoscaling: {minReplicas: 0, maxReplicas: 3}, sets: {b: {name: test-abcde-p-0}}}]"
	sdktest.New(t, cirrus()).Generate(t, cirrusInput(settings)).WantFindings(t, "error pools[1].sets.b.name duplicate-value")
}

func TestPoolsNeedABase(t *testing.T) {
	t.Parallel()
	h := sdktest.New(t, cirrusWithoutPools())
	h.Generate(t, cirrusInput("pools: [{name: p, replicas: 1}]", "zones: []")).WantFindings(t, "error pools[0].name not-supported")

	// A config that gives no sets does not hide what is wrong with a pool by itself.
	in := cirrusInput("pools: [{name: p, zones: [d], labels: {a: x y}}]", "color: red")
	h.Generate(t, in).WantFindings(t,
		"error platform.cirrus.color unknown-field", "error pools[0] missing-field", "error pools[0].labels.a invalid-value")
}

func TestAddressesThatNothingServes(t *testing.T) {
	t.Parallel()
	h := sdktest.New(t, cirrusWithoutPools())
	r := h.Generate(t, cirrusInput("pools: [{name: worker, labels: {a: b}}, {name: p, replicas: 1}]", "static: true"))
	r.WantFindings(t, "error pools[1].name conflict")
	sdktest.WantText(t, r.Stderr(), "replace network.devices under platform.cirrus.providerSpec")

	replaced := "pools: [{name: p, replicas: 1, platform: {cirrus: {providerSpec: {network: {devices: [{name: dhcp}]}}}}}]"
	h.Generate(t, cirrusInput(replaced, "static: true")).WantFindings(t)
}

func TestOnlyWorkers(t *testing.T) {
	t.Parallel()
	in := cirrusInput("clusterAutoscaler: {}\npools: [{name: p, autoscaling: {minReplicas: 0, maxReplicas: 1}, healthCheck: {}}]",
		"zones: [a]")
	in.Only = sdktest.Workers
	want := []string{
		"openshift/clusterautoscaler_default.yaml", "openshift/machineautoscaler_test-abcde-p-0.yaml",
		"openshift/machinehealthcheck_test-abcde-p.yaml", "openshift/machineset_test-abcde-p-0.yaml", "openshift/worker-000.yaml",
	}
	h := sdktest.New(t, cirrus())
	if diff := cmp.Diff(want, paths(h.Generate(t, in))); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	in.Only = sdktest.ClusterAPI
	h.Generate(t, in).WantFindings(t)
}

func TestPoolLimits(t *testing.T) {
	t.Parallel()
	h := sdktest.New(t, cirrus())
	zones := "zones: [" + strings.Repeat("a, ", 99) + "a]"
	many := func(n int, pool string) sdktest.Input {
		settings := "pools:\n"
		for i := range n {
			settings += fmt.Sprintf("- {name: p%d, %s}\n", i, pool)
		}
		return cirrusInput(settings, zones)
	}
	h.Generate(t, many(51, "replicas: 1")).WantFindings(t, "error pools[50] limit-exceeded")
	h.Generate(t, many(25, "autoscaling: {minReplicas: 0, maxReplicas: 100}")).WantFindings(t, "error pools limit-exceeded")
	h.Generate(t, many(1, "replicas: 1, patch: {metadata: {annotations: {a: "+strings.Repeat("x", 1<<20)+"}}}")).
		WantFindings(t, "error pools[0] limit-exceeded")
}

func TestPoolsKeepSecretsMarked(t *testing.T) {
	t.Parallel()
	r := sdktest.New(t, cirrus()).Generate(t, cirrusInput(`pools:
- {name: worker, labels: {a: b}}
- {name: p, replicas: 1, platform: {cirrus: {license: k3y-9f8e7d}}}
- {name: q, replicas: 1, platform: {cirrus: {providerSpec: {token: null}}}}`, "token: s3cret-1a2b", "zones: [a]"))
	r.WantFindings(t)
	for name, want := range map[string][]string{
		"worker-000": {specPath + ".token"}, "p-0": {specPath + ".token", specPath + ".license"}, "q-0": nil,
	} {
		o := r.Object(t, "MachineSet", name)
		if !slices.Equal(o.Sensitive, want) || !slices.Equal(o.Zone, []string{specPath + ".zone"}) {
			t.Errorf("%s has the sensitive fields %q and the zone fields %q, want %q and its base's", name, o.Sensitive, o.Zone, want)
		}
	}
}
