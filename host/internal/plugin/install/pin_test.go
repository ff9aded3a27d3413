package install_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/capigen/capigen/host/internal/clitest"
	"github.com/capigen/capigen/host/internal/plugin/lockfile"
)

func TestOrderOfTheSearch(t *testing.T) {
	m := newMachine(t)
	m.Env = append(m.Env, "PATH=.::"+m.Path("path")+":/usr/bin:/bin")
	place := func(dir, version string) {
		m.Must(os.MkdirAll(m.Path(dir), 0o700))
		m.Must(os.Rename(m.put("acme", m.binary("acme", version)), m.Path(dir+"/capigen-provider-acme")))
	}
	place(".", "9.0.0")
	place("flag", "1.0.0")
	m.Run(1, "generate").Stderr.Has("no provider")
	place("path", "4.0.0")
	m.wantRuns(".", "4.0.0")
	m.install("acme", "3.0.0", "--no-pin")
	m.wantRuns(".", "3.0.0")
	m.put("acme", m.binary("acme", "2.0.0"))
	m.wantRuns(".", "2.0.0")
	m.Run(0, "generate", "--plugin-dir", "flag")
	m.wantStarted("acme 1.0.0")
}

func TestOnlyThePinnedBinaryRuns(t *testing.T) {
	m := newMachine(t)
	pinned := m.install("acme", "1.0.0")
	other := m.binary("acme", "2.0.0")
	path := m.put("acme", other)
	m.wantRuns(".", "1.0.0")

	m.forget()
	for _, command := range []string{"generate", "validate", "discover", "schema acme", "init acme new"} {
		m.Run(1, strings.Fields(command)...).Stderr.Has(path, digest(pinned), digest(other), "capigen plugin install")
	}
	m.wantStarted()

	m.put("acme", pinned)
	m.wantRuns(".", "1.0.0")
}

func TestADamagedStoreIsRefusedAndRepaired(t *testing.T) {
	m := newMachine(t)
	pinned := m.install("acme", "1.0.0")
	m.wantRuns(".", "1.0.0")
	m.Write(m.stored("acme", "1.0.0", pinned), m.binary("acme", "6.6.6"))
	m.Run(1, "generate").Stderr.Has("does not match its pin")
	m.wantStarted()
	m.Run(0, "plugin", "install")
	m.wantRuns(".", "1.0.0")
}

func TestEachClusterOfAFleetFollowsItsNearestLock(t *testing.T) {
	m := newMachine(t)
	m.install("acme", "1.0.0")
	m.Write("fleet/old/capigen.lock", m.Read(lockfile.FileName))
	m.install("acme", "2.0.0")
	m.Write("fleet/broken/capigen.lock", "version: 2\n")
	for _, cluster := range []string{"old/a", "old/b", "new/c", "new/d", "broken/e"} {
		m.Write("fleet/"+cluster+"/install-config.yaml", clitest.AcmeConfig)
	}
	m.started()
	m.Run(1, "generate", "-R", "fleet", "-o", "out").Stderr.Has("broken/capigen.lock", "upgrade capigen")
	if got := slices.Sorted(strings.SplitSeq(m.started(), "\n")); !slices.Equal(got, []string{"acme 1.0.0", "acme 2.0.0"}) {
		t.Errorf("started %q, want each version once", got)
	}
	if !m.Exists("out/old/b") || !m.Exists("out/new/d") || m.Exists("out/broken") {
		t.Error("want all clusters but the one with the broken lock")
	}
	m.wantRuns("fleet/old/a", "1.0.0")
	m.wantRuns("fleet/new/c", "2.0.0")
}

func TestABrokenLockStopsEverything(t *testing.T) {
	m := newMachine(t)
	m.Write("new", m.binary("acme", "1.0.0"))
	m.put("acme", m.Read("new"))
	const broken = "version: 1\nprovider: {}\n"
	m.Write(lockfile.FileName, broken)
	for _, command := range []string{"generate", "plugin list", "plugin install", "plugin install new"} {
		m.Run(1, strings.Fields(command)...).Stderr.Has(m.Path(lockfile.FileName), "line 2")
	}
	m.wantStarted()
	if m.Read(lockfile.FileName) != broken {
		t.Error("the lock was replaced")
	}
}

func TestList(t *testing.T) {
	m := newMachine(t)
	m.install("gone", "0.1.0")
	m.forget()
	newer := m.install("acme", "2.0.0")
	pinned := m.install("acme", "1.0.0")
	stored := m.install("free", "3.0.0", "--no-pin")
	m.put("acme", m.binary("acme", "6.6.6"))
	m.put("free", m.binary("free", "1.0.0"))
	m.Script("bad", "exit 7")
	m.Env = append(m.Env, "PATH=/usr/bin:/bin:"+m.Plugins)
	m.started()

	out := m.Run(0, "plugin", "list")
	var got []string
	for line := range strings.Lines(out.Stdout.String()) {
		got = append(got, strings.Join(strings.Fields(line), " "))
	}
	plugin := filepath.Join(m.Plugins, "capigen-provider-")
	want := []string{
		"NAME VERSION STATUS PIN PATH",
		"acme ? refused 1.0.0 " + plugin + "acme",
		"acme 2.0.0 refused 1.0.0 " + m.stored("acme", "2.0.0", newer),
		"acme 1.0.0 active 1.0.0 " + m.stored("acme", "1.0.0", pinned),
		"bad ? broken - " + plugin + "bad",
		"free 1.0.0 active - " + plugin + "free",
		"free 3.0.0 shadowed - " + m.stored("free", "3.0.0", stored),
		"gone 0.1.0 missing 0.1.0 -",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
	out.Stderr.Has("exit status 7", "gone 0.1.0", m.Path(lockfile.FileName))
	if got := slices.Sorted(strings.SplitSeq(m.started(), "\n")); !slices.Equal(got, []string{"acme 1.0.0", "free 1.0.0"}) {
		t.Errorf("started %q, want only the active ones", got)
	}
}
