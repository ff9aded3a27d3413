package pools_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

// FuzzSettings gives any text as a capigen.yaml and as the file that it may extend. It must
// end in diagnostics with lines, or in objects with names of their own.
func FuzzSettings(f *testing.F) {
	const pool = `{name: p, from: worker, role: r, zones: [a, 1], replicas: 2,
		autoscaling: {minReplicas: 1, maxReplicas: 4, patch: {spec: {}}},
  healthCheck: {maxUnhealthy: 50%, patch: {metadata: {labels: {a: b}}}}, labels: {a: b}, taints: [{key: k, effect: NoExecute}],
  platform: {cirrus: {size: l, disk: {gib: 200}, spot: {}, providerSpec: {disks: [{gib: 1}], future: null}}, aws: {type: t}},
  patch: {spec: {template: {spec: {taints: [{key: a, effect: NoSchedule}]}}}}, sets: {a: {name: n, replicas: 1}}}`
	f.Add("pools: ["+pool+"]", "")
	f.Add("extends: [lower]\npools: [{name: p, enabled: false}, {name: worker, architecture: arm64}]", "pools: ["+pool+"]")
	f.Add("extends: [lower]\nclusterAutoscaler: {resourceLimits: {gpus: [{min: 0}]}}\nbootImageFields: [/a/0]",
		"version: 1\nextends: [capigen.yaml]\noptions: {kinds: [a]}\npools: [&p {name: q, replicas: 1}, {<<: *p, name: r}]")

	h := sdktest.New(f, cirrus())
	f.Fuzz(func(t *testing.T, upper, lower string) {
		if strings.Contains(upper+lower, "base") || strings.Contains(upper+lower, "release") || strings.Contains(upper+lower, "infraID") {
			t.Skip("these keys have errors that are about a whole file")
		}
		in := cirrusInput(upper)
		in.WorkingDir = t.TempDir()
		if err := os.WriteFile(filepath.Join(in.WorkingDir, "lower"), []byte(lower), 0o600); err != nil {
			t.Fatal(err)
		}
		result := h.Generate(t, in)
		for _, d := range result.Diagnostics {
			if d.Line == 0 {
				t.Errorf("no line in %s", d.Text)
			}
		}
		seen := map[string]bool{}
		for _, o := range result.Objects {
			if seen[o.String()] || result.Refused() {
				t.Errorf("got %s twice, or with an error", o)
			}
			seen[o.String()] = true
		}
	})
}

// BenchmarkPools shows what pools cost, with the provider's calls: ns/op should grow as their number does.
func BenchmarkPools(b *testing.B) {
	h := sdktest.New(b, cirrus())
	for _, n := range []int{0, 10, 100, 1000} {
		var settings strings.Builder
		settings.WriteString("pools:\n")
		for i := range n {
			fmt.Fprintf(&settings, "- {name: p%d, replicas: 3, labels: {a: b}, healthCheck: {}, platform: {cirrus: {size: l}}}\n", i)
		}
		in := cirrusInput(settings.String())
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if r := h.Generate(b, in); r.Refused() {
					b.Fatal(r.Stderr())
				}
			}
		})
	}
}
