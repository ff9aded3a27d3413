package install_test

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/capigen/capigen/host/internal/clitest"
	"github.com/capigen/capigen/host/internal/plugin/lockfile"
	"github.com/capigen/capigen/sdk"
)

// otherSystem is one that no test runs on.
const otherSystem = "freebsd/riscv64"

func TestMain(m *testing.M) {
	clitest.Main(m, map[string]func(){"provider": func() {
		p := clitest.Acme()
		p.Name, p.Version = os.Getenv("NAME"), os.Getenv("VERSION")
		sdk.Serve(p)
	}})
}

// A machine is a sandbox with a config for acme, and no provider yet.
type machine struct {
	*clitest.Sandbox
}

func newMachine(t *testing.T) machine {
	t.Helper()
	t.Parallel()
	m := machine{clitest.New(t)}
	m.Must(os.Remove(filepath.Join(m.Plugins, "capigen-provider-acme")))
	m.Write("install-config.yaml", clitest.AcmeConfig)
	m.Env = append(m.Env, "XDG_RUNTIME_DIR="+m.Path("run")) // or podman's logins on this machine would be read
	return m
}

// binary returns a working provider, as a small script that logs each of its starts.
func (m machine) binary(name, version string) string {
	return fmt.Sprintf("#!/bin/sh\necho %s %s >>%q\nNAME=%[1]s VERSION=%[2]s exec %[4]q\n", name, version, m.startLog(), m.Program("provider"))
}

func (m machine) startLog() string { return filepath.Join(m.Home, "started") }

// wantStarted checks which providers have been started since the last call.
func (m machine) wantStarted(want ...string) {
	m.T.Helper()
	if got := m.started(); got != strings.Join(want, "\n") {
		m.T.Errorf("started %q, want %q", got, want)
	}
}

func (m machine) started() string {
	log, _ := os.ReadFile(m.startLog())
	_ = os.Remove(m.startLog())
	return strings.TrimSpace(string(log))
}

// wantRuns checks which version of acme serves the config in a directory.
func (m machine) wantRuns(dir, version string) {
	m.T.Helper()
	m.started()
	m.Run(0, "generate", dir).Stdout.Has("kind: AcmeCluster")
	m.wantStarted("acme " + version)
}

// install installs a version from a bare binary, which it leaves in bin/, and returns that.
func (m machine) install(name, version string, flags ...string) string {
	m.T.Helper()
	path := "bin/" + name + "-" + version
	m.Write(path, m.binary(name, version))
	m.Run(0, append([]string{"plugin", "install", path}, flags...)...)
	return m.Read(path)
}

// put makes a binary the provider of that name in the plugin directory.
func (m machine) put(name, binary string) string {
	return m.Script(name, strings.TrimSuffix(strings.TrimPrefix(binary, "#!/bin/sh\n"), "\n"))
}

func (m machine) store() string { return filepath.Join(m.Home, ".local/share/capigen") }

func (m machine) stored(name, version, binary string) string {
	return filepath.Join(m.store(), "plugins/v1", strings.ReplaceAll(lockfile.ThisSystem, "/", "_"), name, version, digest(binary)[:16],
		"capigen-provider-"+name)
}

// forget makes the machine one that has never installed or started anything.
func (m machine) forget() {
	m.Must(os.RemoveAll(m.store()))
	m.started()
}

// wantRefused checks that an install is refused for that reason, and has run and left nothing.
func (m machine) wantRefused(source string, reason ...string) clitest.Text {
	m.T.Helper()
	stderr := m.Run(1, "plugin", "install", source).Stderr.Has(reason...)
	m.wantStarted()
	m.wantUntouched()
	return stderr
}

func (m machine) wantUntouched() {
	m.T.Helper()
	if files := m.Tree(m.Home); len(files) > 0 || m.Exists(lockfile.FileName) {
		m.T.Errorf("a lock or these files were left: %.500q", files)
	}
}

func (m machine) wantPin(name, version, source string, digests map[string]string) {
	m.T.Helper()
	file, err := lockfile.Read(m.Path(lockfile.FileName))
	m.Must(err)
	if got := file.Pins[name]; got.Version != version || got.Source != source || !maps.Equal(got.Digests, digests) {
		m.T.Errorf("%s is pinned as %v, want {%s %s %v}", name, got, version, source, digests)
	}
}

func digest(content string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(content))) }

// An entry is a member of an archive. One with a Size and no content ends the archive.
type entry struct {
	tar.Header
	content string
}

func file(name, content string) entry {
	return entry{tar.Header{Name: name, Size: int64(len(content))}, content}
}

func (m machine) archive(entries ...entry) string {
	var out bytes.Buffer
	zipped := gzip.NewWriter(&out)
	archive := tar.NewWriter(zipped)
	for _, e := range entries {
		m.Must(archive.WriteHeader(&e.Header))
		_, err := archive.Write([]byte(e.content))
		m.Must(err)
	}
	_ = archive.Close() // it objects to content that is missing
	m.Must(zipped.Close())
	return out.String()
}
