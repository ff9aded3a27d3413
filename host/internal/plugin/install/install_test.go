package install_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/capigen/capigen/host/internal/clitest"
	"github.com/capigen/capigen/host/internal/plugin/lockfile"
)

func TestBinaryIsInstalledAndPinned(t *testing.T) {
	m := newMachine(t)
	m.Run(1, "generate").Stderr.Has("no provider", "capigen plugin install")
	binary := m.install("acme", "1.0.0")

	want := fmt.Sprintf("# Written by `capigen plugin install`. Commit it.\n"+`version: 1
providers:
  acme:
    version: 1.0.0
    source: bin/acme-1.0.0
    sha256:
      %s: %s
`, lockfile.ThisSystem, digest(binary))
	if got := m.Read(lockfile.FileName); got != want {
		t.Errorf("the lock is\n%s\nwant\n%s", got, want)
	}
	if files := m.Tree(m.store()); len(files) != 1 || m.Read(m.stored("acme", "1.0.0", binary)) != binary {
		t.Errorf("the store holds %q", files)
	}
	m.Must(os.RemoveAll(m.Path("bin")))
	m.wantRuns(".", "1.0.0")
}

func TestStoreFollowsXDG(t *testing.T) {
	m := newMachine(t)
	m.Env = append(m.Env, "XDG_DATA_HOME="+m.Path("data"))
	m.install("acme", "1.0.0")
	if len(m.Tree("data/capigen")) != 1 || m.Exists(m.store()) {
		t.Error("the provider is not under XDG_DATA_HOME")
	}
	m.wantRuns(".", "1.0.0")

	m.Env = append(m.Env, "XDG_DATA_HOME=data", "HOME=")
	m.Run(1, "generate").Stderr.Has("is not installed")
	m.Run(1, "plugin", "install").Stderr.Has("set HOME or XDG_DATA_HOME")
}

func TestHighestVersionRunsUnlessOneIsPinned(t *testing.T) {
	m := newMachine(t)
	for _, version := range []string{"1.9.0", "1.10.0", "1.10.0-rc.1", "1.2.0"} {
		m.install("acme", version, "--no-pin")
	}
	m.wantRuns(".", "1.10.0")
	m.install("acme", "1.9.0")
	m.wantRuns(".", "1.9.0")
	m.Run(0, "plugin", "install", "--no-pin", "bin/acme-1.10.0").Stderr.Has("not the acme that runs here")
}

func TestInstallNamesWhatItReplaces(t *testing.T) {
	m := newMachine(t)
	install := func(version string, flags ...string) clitest.Text {
		m.Write("acme", m.binary("acme", version))
		return m.Run(0, append([]string{"plugin", "install", "acme"}, flags...)...).Stderr
	}
	install("1.0.0", "--no-pin").Lacks("replaces")
	install("2.0.0", "--no-pin").Has("acme 2.0.0 replaces 1.0.0")
	install("1.5.0", "--no-pin").Lacks("replaces")
	install("1.5.0").Has("acme 1.5.0 replaces 2.0.0")
	install("1.5.0").Lacks("replaces")
	install("3.0.0").Has("acme 3.0.0 replaces 1.5.0")

	m.Must(os.Remove(m.Path(lockfile.FileName)))
	outside := m.put("acme", m.binary("acme", "0.1.0"))
	install("3.0.0").Has("acme 3.0.0 replaces " + outside)
}

func TestRebuildKeepsAnotherProjectsPin(t *testing.T) {
	m := newMachine(t)
	first := m.install("acme", "1.0.0")
	m.Write("other/install-config.yaml", clitest.AcmeConfig)
	m.Write("other/capigen.lock", m.Read(lockfile.FileName))

	m.Write("rebuilt", first+"# again\n")
	m.Run(0, "plugin", "install", "rebuilt").Stderr.Has("was pinned to another build")
	m.wantPin("acme", "1.0.0", "rebuilt", map[string]string{lockfile.ThisSystem: digest(m.Read("rebuilt"))})
	m.Run(0, "generate", "-v").Stderr.Has(m.stored("acme", "1.0.0", m.Read("rebuilt")))
	m.Run(0, "generate", "-v", "other").Stderr.Has(m.stored("acme", "1.0.0", first))
}

func TestEachSystemAddsItsDigest(t *testing.T) {
	m := newMachine(t)
	binary := m.install("acme", "1.0.0")
	m.Write(lockfile.FileName, strings.Replace(m.Read(lockfile.FileName), lockfile.ThisSystem, otherSystem, 1))
	m.started()
	for _, command := range []string{"generate", "plugin install"} {
		m.Run(1, strings.Fields(command)...).Stderr.Has("for " + otherSystem + ", but not for " + lockfile.ThisSystem)
	}
	m.wantStarted()

	m.install("acme", "1.0.0")
	m.wantPin("acme", "1.0.0", "bin/acme-1.0.0", map[string]string{lockfile.ThisSystem: digest(binary), otherSystem: digest(binary)})
	binary = m.install("acme", "2.0.0")
	m.wantPin("acme", "2.0.0", "bin/acme-2.0.0", map[string]string{lockfile.ThisSystem: digest(binary)})
}

func TestInstallFromTheLockInAMovedCheckout(t *testing.T) {
	m := newMachine(t)
	m.Write("old/capigen.lock", "version: 1\n")
	m.Write("old/clusters/a/install-config.yaml", clitest.AcmeConfig)
	m.Write("old/vendor/acme", m.binary("acme", "1.0.0"))
	in := func(dir string, args ...string) clitest.Output {
		cmd := m.Command(append([]string{"plugin", "install"}, args...)...)
		cmd.Dir = m.Path(dir)
		return m.Start(cmd).Wait(0)
	}
	in("old/clusters/a", "../../vendor/acme")
	m.Must(os.Rename(m.Path("old"), m.Path("new")))
	m.forget()

	before := m.Read("new/capigen.lock")
	m.Run(1, "generate", "new/clusters/a").Stderr.Has("acme 1.0.0", "is not installed", "`capigen plugin install` in "+m.Path("new"))
	in("new/clusters").Stderr.Has("installed acme 1.0.0")
	m.wantRuns("new/clusters/a", "1.0.0")
	m.Must(os.RemoveAll(m.Path("new/vendor")))
	in("new").Stderr.Has("already installed")
	if m.Read("new/capigen.lock") != before {
		t.Error("the lock was changed")
	}
}

func TestInstallFromTheLockRunsNothingUnlessAllMatches(t *testing.T) {
	m := newMachine(t)
	m.install("acme", "1.0.0")
	pinned := m.install("zeta", "1.0.0")
	m.forget()
	m.Write("bin/zeta-1.0.0", pinned+"# changed\n")
	m.Run(1, "plugin", "install").Stderr.Has("zeta", digest(pinned), digest(pinned+"# changed\n"))
	m.wantStarted()
	if files := m.Tree(m.store()); len(files) > 0 {
		t.Errorf("the store holds %q", files)
	}
}

func TestEditingThePinnedVersionIsNoUpgrade(t *testing.T) {
	m := newMachine(t)
	m.install("acme", "1.0.0")
	m.Write(lockfile.FileName, strings.Replace(m.Read(lockfile.FileName), "version: 1.0.0", "version: 2.0.0", 1))
	m.Run(1, "plugin", "install").Stderr.Has("is version 1.0.0, but is pinned as 2.0.0")
}

func TestInstallsAtOnceLoseNoPin(t *testing.T) {
	m := newMachine(t)
	var installs []*clitest.Process
	const providers = 6
	for i := range providers {
		m.Write(fmt.Sprint("bin/", i), m.binary(fmt.Sprint("p", i), "1.0.0"))
	}
	for i := range 2 * providers {
		installs = append(installs, m.Start(m.Command("plugin", "install", fmt.Sprint("bin/", i/2))))
	}
	for _, install := range installs {
		install.Wait(0)
	}
	for i := range providers {
		source := fmt.Sprint("bin/", i)
		m.wantPin(fmt.Sprint("p", i), "1.0.0", source, map[string]string{lockfile.ThisSystem: digest(m.Read(source))})
	}
}

func TestWhatAKilledInstallLeftIsSweptLater(t *testing.T) {
	m := newMachine(t)
	root := filepath.Join(m.stored("acme", "1.0.0", ""), "../../../..")
	for _, name := range []string{".staging-old", ".staging-new"} {
		m.Write(filepath.Join(root, name, "capigen-provider-acme"), "half")
	}
	m.Must(os.Chtimes(filepath.Join(root, ".staging-old"), time.Time{}, time.Unix(1e9, 0)))
	m.Run(1, "generate").Stderr.Has("none is installed")
	m.install("acme", "1.0.0")
	if m.Exists(filepath.Join(root, ".staging-old")) || !m.Exists(filepath.Join(root, ".staging-new")) {
		t.Error("want the old directory removed, and the one that may be in use kept")
	}
}

func TestBadSources(t *testing.T) {
	m := newMachine(t)
	m.wantRefused("registry.invalid/acme:1", "no such file or directory", "oci://")
	m.wantRefused(".", "neither a file nor an OCI layout")
	m.wantRefused("https://me:hunter2@127.0.0.1/a.tar.gz", "download the file first").Lacks("hunter2")
	m.wantRefused("oci://me:hunter2@127.0.0.1/acme:1", "docker login").Lacks("hunter2")
	m.wantRefused("oci://127.0.0.1/acme", "no tag or digest")
	m.Run(1, "plugin", "install").Stderr.Has("no capigen.lock")
	m.Run(2, "plugin", "install", "--no-pin")
	m.Run(2, "plugin", "install", "")

	for _, name := range []string{"acme.zip", "acme.ZIP", "acme.tar", "acme.tar.xz"} {
		m.Write(name, "an archive")
		m.wantRefused(name, strings.ToLower(filepath.Ext(name))+" archive", ".tar.gz", "unpack it")
	}

	m.Write("notes.txt", "hello")
	m.Run(3, "plugin", "install", "notes.txt").Stderr.Has("notes.txt", "not a program for this machine")
	m.Write("crashes", "#!/bin/sh\necho no luck >&2\nexit 7\n")
	m.Run(3, "plugin", "install", "crashes").Stderr.Has("exit status 7", "no luck")
	m.wantUntouched()

	m.Write("escapes", m.binary("acme", "1/../../x"))
	m.Run(3, "plugin", "install", "escapes").Stderr.Has("is not a version")
}
