package install_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/capigen/capigen/host/internal/plugin/lockfile"
)

func TestRemove(t *testing.T) {
	m := newMachine(t)
	zeta := m.install("zeta", "1.0.0")
	onlyZeta := m.Read(lockfile.FileName)
	oldest := m.install("acme", "1.0.0")
	m.install("acme", "2.0.0")
	m.install("acme", "3.0.0")

	m.Run(0, "plugin", "remove", "acme@2.0.0").Stderr.Has("removed acme 2.0.0").Lacks("removed acme 1.0.0", "unpinning")
	m.wantRuns(".", "3.0.0")

	m.Run(0, "plugin", "remove", "--keep-pin", "acme@3.0.0")
	m.Run(1, "generate").Stderr.Has("does not match its pin", "version 3.0.0")
	m.Run(0, "plugin", "install")
	m.wantRuns(".", "3.0.0")

	m.Run(0, "plugin", "remove", "acme@3.0.0").Stderr.Has("unpinning acme 3.0.0", "runs here is "+m.stored("acme", "1.0.0", oldest))
	m.wantRuns(".", "1.0.0")

	m.install("acme", "2.0.0")
	m.Run(0, "plugin", "remove", "acme").Stderr.Has("removed acme 1.0.0", "removed acme 2.0.0")
	m.wantStarted("acme 2.0.0") // by the install alone
	m.Run(1, "generate").Stderr.Has("no provider")
	if got := m.Read(lockfile.FileName); got != onlyZeta {
		t.Errorf("the lock is\n%s\nwant\n%s", got, onlyZeta)
	}
	names, err := os.ReadDir(filepath.Join(m.stored("zeta", "1.0.0", zeta), "../../../.."))
	if err != nil || len(names) != 1 || m.Read(m.stored("zeta", "1.0.0", zeta)) != zeta {
		t.Errorf("the store holds %v, %v; want zeta alone", names, err)
	}

	// A pin needs no binary to be removed, and a lock needs no pin to be read.
	m.forget()
	m.Run(0, "plugin", "remove", "zeta").Stderr.Has("unpinning zeta 1.0.0")
	m.Run(0, "plugin", "list").Stdout.Lacks("zeta")
}

func TestRefusedRemoveChangesNothing(t *testing.T) {
	m := newMachine(t)
	m.install("acme", "1.0.0")
	outside := m.put("zeta", m.binary("zeta", "1.0.0"))

	m.Run(1, "plugin", "remove", "acme", "nope").Stderr.Has("provider nope is not in your plugin store")
	m.Run(1, "plugin", "remove", "acme@..").Stderr.Has("provider acme .. is not in your plugin store", "plugin list")
	m.Run(1, "plugin", "remove", "zeta").Stderr.Has("did not install " + outside)
	for _, arg := range []string{"", "..", "1.0.0", "acme@", "acme/1.0.0"} {
		m.Run(2, "plugin", "remove", "acme", arg).Stderr.Has("NAME@VERSION")
	}
	lock := m.Read(lockfile.FileName)
	m.Write(lockfile.FileName, "version: 2\n")
	m.Run(1, "plugin", "remove", "acme").Stderr.Has("upgrade capigen")

	m.Write(lockfile.FileName, lock)
	m.wantRuns(".", "1.0.0")
	if !m.Exists(outside) {
		t.Error("a binary outside the store was removed")
	}
}
