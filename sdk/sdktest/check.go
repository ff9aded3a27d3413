package sdktest

import (
	"slices"
	"strings"
	"testing"
)

// A Case is a cluster and all its diagnostics, as [Harness.Want] takes them.
// The struct has no name of its own, so that vet lets a table leave out its keys.
type Case = struct {
	Cluster Cluster
	Want    string
}

// A ReleaseCase is a cluster whose diagnostics depend on the release.
type ReleaseCase = struct {
	Cluster Cluster
	Want    Since
}

// Since gives the diagnostics from each listed release, such as "4.19", until the next that is listed.
// Releases before the first are not tried.
type Since map[string]string

// WithPath returns a harness whose [Harness.Want] knows one more short path, such as "$disk".
func (h *Harness) WithPath(short, path string) *Harness {
	with := *h
	with.paths = slices.Concat(h.paths, []string{short, path})
	return &with
}

// Run generates a cluster.
func (h *Harness) Run(tb testing.TB, c Cluster) Result {
	tb.Helper()
	return h.Generate(tb, h.Input(tb, c))
}

// Check runs each case as a parallel subtest.
func (h *Harness) Check(t *testing.T, cases map[string]Case) {
	t.Helper()
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h.Want(t, h.Run(t, c.Cluster), c.Want)
		})
	}
}

// CheckReleases runs each case at each of the provider's releases, as a parallel subtest.
func (h *Harness) CheckReleases(t *testing.T, cases map[string]ReleaseCase) {
	t.Helper()
	all := map[string]Case{}
	for name, c := range cases {
		want, used := "", 0
		for _, release := range h.releases {
			c.Cluster.Release = release.String()
			if next, ok := c.Want[c.Cluster.Release]; ok {
				want = next
				used++
			}
			if used > 0 {
				all[name+" at "+c.Cluster.Release] = Case{c.Cluster, want}
			}
		}
		if used < len(c.Want) {
			t.Errorf("%s names a release that the provider does not serve", name)
		}
	}
	h.Check(t, all)
}

// Want fails the test unless the diagnostics are exactly these, in any order. Each is written
// "severity path code", and a semicolon or a line break parts them:
//
//	"error $platform.region missing-field; warning $worker.type risky-setting"
//
// A path may start with $platform, $defaults, $master, $worker or $edge, for those sections of
// a [Cluster], or with $pool for the platform's section of the first pool in capigen.yaml.
func (h *Harness) Want(tb testing.TB, r Result, diagnostics string) {
	tb.Helper()
	paths := strings.NewReplacer(append([]string{
		"$platform", "platform." + h.name,
		"$defaults", "platform." + h.name + ".defaultMachinePlatform",
		"$master", "controlPlane.platform." + h.name,
		"$worker", "compute[0].platform." + h.name,
		"$edge", "compute[1].platform." + h.name,
		"$pool", "pools[0].platform." + h.name,
		"\n", ";",
	}, h.paths...)...)
	var want []string
	for diagnostic := range strings.SplitSeq(paths.Replace(diagnostics), ";") {
		if strings.TrimSpace(diagnostic) != "" {
			want = append(want, strings.TrimSpace(diagnostic))
		}
	}
	r.WantFindings(tb, want...)
}
