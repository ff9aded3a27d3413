package cli_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/capigen/capigen/host/internal/clitest"
)

// newFleet has n clusters, fleet/c00 and so on, each with facts of its own.
func newFleet(t *testing.T, n int, fields map[int]string) (s *clitest.Sandbox, names []string) {
	t.Helper()
	s = clitest.New(t)
	useScript(s, runFaulty)
	for i := range n {
		name := fmt.Sprintf("c%02d", i)
		s.Write("fleet/"+name+"/install-config.yaml", strings.Replace(config(fields[i]), "demo", name, 1))
		s.Write("fleet/"+name+"/facts.yaml", "acme:\n  "+zones(1+(n-i)%7*20, name))
		names = append(names, name)
	}
	return s, names
}

func TestAFleetIsItsSingleRuns(t *testing.T) {
	t.Parallel()
	s, names := newFleet(t, 8, map[int]string{2: "note: two", 3: "count: 1", 6: "note: six"})
	s.Write("fleet/.git/install-config.yaml", "not a cluster")
	s.Must(os.Symlink(".", s.Path("fleet/loop")))

	whole := s.Run(1, "generate", "-R", "fleet", "--jobs", "5")
	if started := len(providerPIDs(s)); started != 1 {
		t.Errorf("%d processes were started", started)
	}
	s.Run(1, "generate", "-R", "fleet", "-o", "together")

	var stdout, stderr string
	for i, name := range names {
		status := map[int]int{3: 1}[i]
		single := s.Run(status, "generate", "fleet/"+name)
		diagnostics, _, _ := strings.Cut(single.Stderr.String(), "note: infra ID")
		stdout, stderr = stdout+single.Stdout.String(), stderr+diagnostics
		s.Run(status, "generate", "fleet/"+name, "-o", "apart/"+name)
	}
	whole.Stdout.Is(stdout)
	whole.Stderr.Is(stderr + "note: infra IDs: 0 from files, 7 derived from the clusters' names\n" +
		"note: 8 clusters: 7 done, 1 refused, 0 failed\n")
	if diff := cmp.Diff(s.Tree("apart"), s.Tree("together")); diff != "" {
		t.Error(diff)
	}

	s.Run(2, "diff", "-R", "fleet", "-o", "together")
	s.Write("fleet/c03/install-config.yaml", config())
	s.Run(1, "diff", "-R", "fleet", "-o", "together").Stdout.Has("+++ b/c03/cluster-api/02_cluster.yaml").Lacks("c02")
	s.Run(0, "validate", "-R", "fleet").Stderr.Has("8 done")
}

func TestOnlyTheGuiltyClusterFails(t *testing.T) {
	t.Parallel()
	s, names := newFleet(t, 20, map[int]string{3: "region: exit", 4: "region: crash", 9: "region: panic", 15: "region: exit"})
	stderr := s.Run(3, "generate", "-R", "fleet", "-o", "out", "--jobs", "8").Stderr.Has("20 clusters: 16 done, 0 refused, 4 failed")
	for i, name := range names {
		guilty := i == 3 || i == 4 || i == 9 || i == 15
		wantFiles(s, !guilty, "out/"+name+"/cluster-api/02_cluster.yaml")
		if guilty {
			stderr.Has("fleet/" + name + "/install-config.yaml: error: provider acme 1.2.3")
		}
	}
	wantNoLitter(s)
}

func TestAProviderThatDiesAsItStartsIsStartedAgain(t *testing.T) {
	t.Parallel()
	for name, tt := range map[string]struct {
		script, want   string
		status, starts int
	}{
		"once":           {"[ $(wc -l < $PIDS) -gt 1 ] || exit 1", "5 done", 0, 2},
		"twice":          {"[ $(wc -l < $PIDS) -gt 2 ] || kill -KILL $$", "5 done", 0, 3},
		"always":         {"exit 1", "5 failed", 3, 3},
		"not a provider": {"exec yes", "5 failed", 3, 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s, _ := newFleet(t, 5, nil)
			useScript(s, tt.script+"\n"+runFaulty)
			s.Run(tt.status, "validate", "-R", "fleet").Stderr.Has(tt.want)
			if starts := len(providerPIDs(s)); starts != tt.starts {
				t.Errorf("%d processes were started, want %d", starts, tt.starts)
			}
			wantNoLitter(s)
		})
	}
}

// Each reply fills most of the host's budget, so the others wait while a crash is retried.
func TestLargeRepliesTakeTurns(t *testing.T) {
	t.Parallel()
	const large = "region: large"
	s, _ := newFleet(t, 6, map[int]string{0: large, 1: large, 2: "region: exit", 3: large, 5: large})
	s.Run(3, "validate", "-R", "fleet", "--jobs", "6", "--timeout", "5m").Stderr.Has("5 done, 0 refused, 1 failed")
}

func TestWhatClustersShare(t *testing.T) {
	t.Parallel()
	s, _ := newFleet(t, 4, map[int]string{0: "fromEnv: true", 2: "fromEnv: true", 3: "fromEnv: true"})
	s.Write("fleet/c01/install-config.yaml", config())
	s.Write("fleet/c03/metadata.json", `{"infraID": "demo-5rhhg"}`)
	s.Run(0, "generate", "-R", "fleet").Stderr.Has(
		"fleet/c03/install-config.yaml: warning: has the infra ID demo-5rhhg, as fleet/c01/install-config.yaml has",
		"is one of 3 clusters that take their cloud account from $ACME_PASSWORD; the first is fleet/c00/",
		"infra IDs: 1 from files, 3 derived", "left out 3 Secrets")
}

func TestAFleetsFoldersAreNotFollowedOut(t *testing.T) {
	t.Parallel()
	s, _ := newFleet(t, 2, nil)
	s.Write("out/readme", "")
	s.Must(os.Symlink(s.Home, s.Path("out/c00")))
	s.Run(1, "generate", "-R", "fleet", "-o", "out").Stderr.Has("out/c00: error: is a file or a symbolic link", "1 done")
	wantFiles(s, false, s.Home+"/openshift")
}

func TestTheOutputOfADeletedClusterIsNamed(t *testing.T) {
	t.Parallel()
	s, _ := newFleet(t, 2, nil)
	s.Run(0, "generate", "-R", "fleet", "-o", "out")
	s.Must(os.RemoveAll(s.Path("fleet/c01")))
	s.Run(0, "generate", "-R", "fleet", "-o", "out").Stderr.Has("out/c01: warning: has capigen's files, but there is no fleet/c01/").
		Lacks("c00: warning")
	s.Run(1, "diff", "-R", "fleet", "-o", "out", "--fail-on", "danger").Stdout.Has("--- a/c01/").Lacks("c00")

	s.Must(os.RemoveAll(s.Path("fleet/c00")))
	s.Run(1, "diff", "-R", "fleet", "-o", "out", "--fail-on", "danger").Stdout.Has("--- a/c00/", "--- a/c01/")
}

func TestAKindOfAnotherProvider(t *testing.T) {
	t.Parallel()
	s, _ := newFleet(t, 2, nil)
	s.Script("second", "exec "+s.Program("second"))
	s.Run(0, "generate", "-R", "fleet", "--kind", "Extra").Stdout.Is("")
	s.Run(2, "generate", "fleet/c00", "--kind", "Extra")
}

func TestSkipUnknownPlatforms(t *testing.T) {
	t.Parallel()
	const skip = "--skip-unknown-platforms"
	s, _ := newFleet(t, 1, nil)
	s.Env = append(s.Env, "ACME_ZONES=a")
	other := strings.Replace(config(), "acme", "other", 1) + "controlPlane: {name: master, platform: {other: {type: any}}}\n"
	s.Write("fleet/other/install-config.yaml", other)
	s.Run(1, "validate", "-R", "fleet").Stderr.Has("[no-provider]", skip)
	for _, line := range []string{"discover", "validate", "generate -o out", "diff -o out"} {
		s.Run(0, append(strings.Fields(line), "-R", "fleet", "--strict", skip)...).Stderr.Has(

			`note: fleet/other/install-config.yaml: skipped, since no provider for platform "other" was found`,
			"1 done, 0 refused, 0 failed, 1 skipped")
	}
	wantFiles(s, false, "out/other", "fleet/other/facts.yaml")

	s.Write("fleet/other/install-config.yaml", other+"networking: {networkType: Kuryr}\n")
	s.Run(0, "validate", "fleet/other", skip).Stderr.Has("warning: networking.networkType", "skipped")
	s.Run(1, "validate", "fleet/other", skip, "--strict").Stderr.Has("[strict]")
	s.Write("fleet/other/install-config.yaml", other+"fips: maybe\n")
	s.Run(1, "validate", "fleet/other", skip).Stderr.Has("error: fips").Lacks("no-provider", "skipped")
	s.Write("fleet/other/install-config.yaml", "platform: [")
	s.Run(1, "validate", "fleet/other", skip).Stderr.Has("[syntax]")
}

func TestDiscoverInAFleet(t *testing.T) {
	t.Parallel()
	s, _ := newFleet(t, 3, map[int]string{1: "count: 1"})
	s.Env = append(s.Env, "ACME_ZONES=found")
	s.Write("fleet/c02/facts.yaml", "acme: {zones: [found]}")
	writeImported(s, "fleet/old", "")
	s.Script("second", "exec "+s.Program("second"))
	s.Write("fleet/blind/install-config.yaml", strings.Replace(config(), "acme", "second", 1))
	wantUnchanged(s, func() {
		out := s.Run(1, "discover", "-R", "fleet", "--check")
		out.Stdout.Has("--- fleet/c00/facts.yaml", "+  - found").Lacks("c02")
		out.Stderr.Has("fleet/c00/facts.yaml: error: no longer matches", "5 clusters: 1 done, 2 refused, 0 failed, 2 skipped")
		s.Run(1, "discover", "fleet/blind").Stderr.Has("cannot discover facts")
	})
	s.Run(1, "discover", "-R", "fleet").Stderr.Has("wrote fleet/c00/facts.yaml", "fleet/c01/install-config.yaml:8:5: error",
		"fleet/c02/facts.yaml is up to date", "fleet/old/capigen.yaml: skipped", "cannot discover facts").Lacks("infra ID")

	cmd := s.Command("discover", "-R", "fleet", "--offline", "--stream", "-")
	cmd.Stdin = strings.NewReader("piped")
	if out := s.Start(cmd).Wait(1).Stdout; strings.Count(out.String(), "+  image: piped") != 2 {
		t.Errorf("not every cluster has the stream:\n%s", out)
	}
}
