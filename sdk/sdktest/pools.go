package sdktest

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/capigen/capigen/sdk/unstable/mergepatch"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// A PoolCase is one pool of capigen.yaml, and what it must give.
type PoolCase struct {
	// Pool is the pool's keys besides name and replicas, as the inside of a YAML mapping in braces.
	Pool string
	// Change is the JSON merge patch that makes the provider spec of the pool's first
	// set from that of the first worker set. It is empty if the pool is refused.
	Change string
	// Findings are as for [Result.WantFindings], with "$" for the path of the pool's platform section.
	Findings []string
}

// CheckPools runs each case as a parallel subtest: a new pool of the cluster, which must
// give no diagnostic by itself.
func (h *Harness) CheckPools(t *testing.T, in Input, cases map[string]PoolCase) {
	t.Helper()
	in.Only = Workers
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			in := in
			in.Settings = "pools: [{name: pool, replicas: 1, " + c.Pool + "}]"
			r := h.Generate(t, in)
			h.Want(t, r, strings.ReplaceAll(strings.Join(c.Findings, ";"), "$", "$pool"))
			if c.Change == "" && !r.Refused() {
				t.Error("the pool is not refused, and the case has no Change")
			} else if c.Change != "" {
				patch, err := tree.ParseJSON([]byte(c.Change))
				must(t, err)
				wantSpec(t, r.firstSpec(t, "pool"), mergepatch.Apply(r.firstSpec(t, "worker"), patch))
			}
		})
	}
}

// CheckImports runs each of the pool settings, which are the inside of a YAML mapping in braces, as a parallel
// subtest. It imports the sets of a cluster with such a pool, and wants them back with no patch and nothing to accept.
func (h *Harness) CheckImports(t *testing.T, in Input, settings ...string) {
	t.Helper()
	in.Only = Workers
	for _, s := range settings {
		t.Run(s, func(t *testing.T) {
			t.Parallel()
			in := in
			in.Settings = "pools: [{name: pool, replicas: 1, platform: {" + h.name + ": {" + s + "}}}]"
			live := h.Generate(t, in)
			if live.firstSpec(t, "pool").Equal(live.firstSpec(t, "worker")) {
				t.Fatal("the settings change nothing")
			}
			imported := h.Import(t, live.Stdout(), in.Release)
			if regexp.MustCompile(`(?m)^[^#]*\b(providerSpec|acceptWarnings):`).MatchString(imported.Settings) {
				t.Errorf("the import has more than settings:\n%s", imported.Settings)
			}
			withoutNulls := func(r Result) *tree.Node { return mergepatch.Apply(nil, r.firstSpec(t, "pool")) }
			wantSpec(t, withoutNulls(h.Generate(t, imported)), withoutNulls(live))
			if drift := h.Drift(t, imported, live.Stdout()); len(drift) > 0 {
				t.Errorf("the import differs from its dump: %q", drift)
			}
		})
	}
}

// wantSpec compares provider specs whatever the order of their keys.
func wantSpec(tb testing.TB, got, want *tree.Node) {
	tb.Helper()
	asData := func(n *tree.Node) (data any) {
		must(tb, json.Unmarshal(n.AppendJSON(nil), &data))
		return data
	}
	if diff := cmp.Diff(asData(want), asData(got)); diff != "" {
		tb.Errorf("the provider spec (-want +got):\n%s", diff)
	}
}

// firstSpec returns the provider spec of a pool's first MachineSet.
func (r Result) firstSpec(tb testing.TB, pool string) *tree.Node {
	tb.Helper()
	for _, o := range r.Objects {
		if o.Kind == "MachineSet" && strings.HasPrefix(o.Name, r.InfraID+"-"+pool) {
			return o.root.At("spec.template.spec.providerSpec.value")
		}
	}
	tb.Fatalf("pool %s has no MachineSet\n%s", pool, r.Stderr())
	return nil
}
