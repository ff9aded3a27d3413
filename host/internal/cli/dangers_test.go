package cli_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/capigen/capigen/host/internal/clitest"
)

const scaled = "autoscaling: {minReplicas: 3, maxReplicas: 9}"

// newZonedCluster has an imported cluster with the zones a, b and c, and those pools.
func newZonedCluster(t *testing.T, pools string) *clitest.Sandbox {
	t.Helper()
	s := clitest.New(t)
	head, set, _ := strings.Cut(importedBase, "sets:\n")
	inZone := func(zone string) string { return strings.Replace(set, "suffix: a", "suffix: "+zone, 1) }
	base := head + "sets:\n" + inZone("a") + inZone("b") + inZone("c")
	s.Write("base.yaml", strings.ReplaceAll(base, "machineType: small", "machineType: small, image: old"))
	writePools(s, pools)
	return s
}

func writePools(s *clitest.Sandbox, pools string) {
	s.Write("capigen.yaml", "base: base.yaml\nclusterAutoscaler: {}\npools: ["+pools+"]\n")
}

// dangerCodes returns the codes of the dangers that diff finds, each once.
func dangerCodes(s *clitest.Sandbox, args ...string) string {
	s.T.Helper()
	var report struct {
		Clusters []struct {
			Changes []struct{ Dangers []struct{ Code string } }
		}
	}
	s.Must(json.Unmarshal([]byte(diff(s, 1, append(args, "--format", "json")...).Stdout.String()), &report))
	var codes []string
	for _, change := range report.Clusters[0].Changes {
		for _, danger := range change.Dangers {
			codes = append(codes, danger.Code)
		}
	}
	slices.Sort(codes)
	return strings.Join(slices.Compact(codes), " ")
}

func TestDangersOfPools(t *testing.T) {
	t.Parallel()
	const named = "sets: {a: {name: alpha}, b: {name: beta}, c: {name: gamma}}"
	for name, c := range map[string]struct{ before, after, want string }{
		"a new zone halves a set":      {"replicas: 6, zones: [a]", "replicas: 6", "set-halved"},
		"a set loses half":             {"replicas: 6, zones: [a]", "replicas: 6, zones: [a, b]", ""},
		"a set loses its one machine":  {"replicas: 3", "replicas: 2", ""},
		"a new zone halves a maximum":  {scaled + ", zones: [a]", scaled, "set-halved"},
		"sets with names of their own": {"replicas: 6, " + named, "replicas: 2, zones: [a], sets: {a: {name: alpha}}", "pool-halved set-removed"},
		"replicas give way":            {"replicas: 3", scaled, "replicas-dropped"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newZonedCluster(t, "{name: db, "+c.before+"}")
			generate(s, 0)
			writePools(s, "{name: db, "+c.after+"}")
			if got := dangerCodes(s); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestTheStateKnowsThePoolOfARemovedSet(t *testing.T) {
	t.Parallel()
	s := newZonedCluster(t, "{name: db, replicas: 6, sets: {a: {name: alpha}, b: {name: beta}, c: {name: gamma}}}")
	generate(s, 0)
	writePools(s, "{name: db, replicas: 2, zones: [a], sets: {a: {name: alpha}}}")
	diff(s, 1, "--format", "markdown").Stdout.Has("| `db` | `6` → **`2`** |", "from 6 to 2").Lacks("(removed)")
}

func TestAChangedImageIsADangerWhereTheClusterUpdatesImages(t *testing.T) {
	t.Parallel()
	for release, want := range map[string]string{"4.18": "", "4.19": "image-changed"} {
		s := newZonedCluster(t, "{name: db, replicas: 3}")
		generate(s, 0, "--release", release)
		writePools(s, "{name: db, replicas: 3, platform: {elsewhere: {providerSpec: {image: new}}}}")
		if got := dangerCodes(s, "--release", release); got != want {
			t.Errorf("at %s: got %q, want %q", release, got, want)
		}
		writePools(s, "{name: db, replicas: 3}, {name: new, replicas: 3, platform: {elsewhere: {providerSpec: {image: new}}}}")
		if got := dangerCodes(s, "--release", release); got != "" {
			t.Errorf("at %s, a new pool: got %q", release, got)
		}
	}
}

func TestADroppedAutoscalerGetsItsCommand(t *testing.T) {
	t.Parallel()
	s := newZonedCluster(t, "{name: db, zones: [a], "+scaled+"}")
	generate(s, 0)
	s.Write("capigen.yaml", "base: base.yaml\npools: [{name: db, zones: [a], replicas: 2}]")
	diff(s, 1).Stdout.Has(": oc delete -n openshift-machine-api machineautoscaler/old-abcde-db-a\n", ": oc delete clusterautoscaler/default\n")
}

func TestGenerateRefusesToDropReplicas(t *testing.T) {
	t.Parallel()
	s := newZonedCluster(t, "{name: db, zones: [a, b], replicas: 12}, {name: web, zones: [a], "+scaled+"}")
	generate(s, 0)
	writePools(s, "{name: db, "+scaled+"}, {name: web, zones: [a], labels: {a: b}, "+scaled+"}")
	wantUnchanged(s, func() {
		generate(s, 1, "--force").Has("[resets-replicas]", "for name in old-abcde-db-a old-abcde-db-b;",
			"--accept resets-replicas", "pause syncing").Lacks("acceptWarnings", "db-c", "web")
	})
	generate(s, 0, "--accept", "resets-replicas")
	generate(s, 0).Lacks("resets-replicas")
}

func TestAProtectedPoolIsRemembered(t *testing.T) {
	t.Parallel()
	const others = "{name: web, replicas: 3}"
	s := newZonedCluster(t, others+", {name: db, replicas: 6, labels: {a: b}, protect: true}")
	generate(s, 0)
	for pools, want := range map[string]string{
		others + ", {name: db, replicas: 5, labels: {a: b}, protect: true}": "protected-pool",
		others + ", {name: db, replicas: 6}":                                "protected-pool",
		others:                                                              "protected-pool set-removed",
		"{name: web, replicas: 2}, {name: db, replicas: 7, labels: {a: b}}": "",
	} {
		writePools(s, pools)
		if got := dangerCodes(s); got != want {
			t.Errorf("%s: got %q, want %q", pools, got, want)
		}
	}
}

func TestANewDirectoryKnowsWhoseReplicasImportFound(t *testing.T) {
	t.Parallel()
	s := newZonedCluster(t, "{name: worker, "+scaled+"}")
	s.Write("base.yaml", s.Read("base.yaml")+"appliedReplicas: [old-abcde-worker-b]\n")
	generate(s, 1).Has("[resets-replicas]", "for name in old-abcde-worker-b;")
	wantFiles(s, false, "out")
	generate(s, 0, "--accept", "resets-replicas")

	writePools(s, "{name: worker, labels: {a: b}, "+scaled+"}")
	generate(s, 0).Lacks("resets-replicas")
}
