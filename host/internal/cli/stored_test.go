package cli_test

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/capigen/capigen/host/internal/clitest"
)

// testdata/stored has projects as capigen 0.1.0 and 0.2.0 wrote them, and the plugin store, which is
// the same for both. Its provider is a script that starts the one in the home directory. Never update these files.

// openStored returns a machine with a release's project, whose lock pins the stored provider.
func openStored(t *testing.T, release, program, variables string) *clitest.Sandbox {
	t.Helper()
	s := clitest.New(t)
	s.Must(os.CopyFS(s.Dir, os.DirFS(filepath.Join("testdata/stored", release))))
	store := filepath.Join(s.Home, ".local/share/capigen/plugins/v1", runtime.GOOS+"_"+runtime.GOARCH)
	s.Must(os.CopyFS(store, os.DirFS("testdata/stored/store/v1/linux_amd64")))
	edit(s, "capigen.lock", "linux/amd64", runtime.GOOS+"/"+runtime.GOARCH)

	provider := s.Script("acme", variables+" exec "+s.Program(program))
	s.Must(os.Rename(provider, filepath.Join(s.Home, "capigen-provider-acme")))
	return s
}

// wantSameManifests runs generate with no flag but the output, and fails the test if more than the state changes.
func wantSameManifests(s *clitest.Sandbox, config, out string) {
	s.T.Helper()
	before := s.Tree(".")
	s.Run(0, "diff", config, "-o", out)
	s.Run(0, "generate", config, "-o", out, "--strict").Stderr.Has("0 files written", "0 removed")
	state := filepath.Join(out, ".capigen-state.json")
	before[state] = s.Read(state)
	if d := cmp.Diff(before, s.Tree(".")); d != "" {
		s.T.Errorf("files changed:\n%s", d)
	}
}

func TestTheFilesOfTheFirstRelease(t *testing.T) {
	t.Parallel()
	s := openStored(t, "0.1.0", "faulty", "EVERY_RELEASE=1")
	s.Run(0, "plugin", "list").Stdout.Has("1.2.3", "active", "cce86f8a40e63a87")
	diff(s, 0).Stderr.Has("OpenShift 4.17, from "+stateFile, "infra ID demo-abcde, from "+stateFile, "4 unchanged")
	wantSameManifests(s, ".", "out")

	// Only the state says that a file is capigen's to remove, and that the kustomization lists everything.
	edit(s, "facts.yaml", "  - x\n", "")
	generate(s, 0, "--kustomization").Has("OpenShift 4.17", "1 removed")
	wantListed(s, clusterFile, setFile("0"), controlPlaneFile)
}

func TestTheFilesOfTheSecondRelease(t *testing.T) {
	t.Parallel()
	s := openStored(t, "0.2.0", "pools", "")
	wantSameManifests(s, "imported", "imported/out")

	// Its state does not name the sets' pools, so diff tells them by their names.
	settings := s.Read("capigen.yaml")
	edit(s, "capigen.yaml", "name: gpu", "name: ml")
	diff(s, 1, "--format", "markdown").Stdout.Has("| `gpu` (removed) | `1-4` | ")
	remove(s, "capigen.yaml")
	generate(s, 1, "--infra-id", "demo-abcde").Has("has machine pools from a capigen.yaml")

	s.Write("capigen.yaml", settings)
	wantSameManifests(s, ".", "out")
}
