package sdktest

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/capigen/capigen/sdk"
)

// Golden runs a subtest for each directory in dir that [Load] can read. It compares
// the objects with the directory's want.yaml and the diagnostics with its want.txt.
// A file that would be empty is absent. With UPDATE_GOLDEN=1 it writes the files instead.
//
// Those are for the release in the directory's capigen.yaml, or else the provider's oldest. A directory that has a want-4.21.yaml
// or a want-4.21.txt, say, is run at that release too, and at the first only if it also has one of the plain files.
func (h *Harness) Golden(t *testing.T, dir string) {
	t.Helper()
	for _, caseDir := range caseDirs(t, dir) {
		for _, release := range goldenReleases(caseDir) {
			t.Run(filepath.Base(caseDir)+suffix(release), func(t *testing.T) {
				t.Parallel()
				in := Load(t, caseDir)
				in.Release = release
				result := h.Generate(t, in)
				abs, err := filepath.Abs(caseDir)
				must(t, err)
				want := filepath.Join(caseDir, "want"+suffix(release))
				compareFile(t, want+".yaml", result.Stdout())
				compareFile(t, want+".txt", strings.ReplaceAll(result.Stderr(), abs+string(filepath.Separator), ""))
			})
		}
	}
}

// goldenReleases returns the releases that a directory has files for, or 4.17 if it has none.
func goldenReleases(dir string) []sdk.Release {
	releases := slices.DeleteFunc(sdk.Releases(), func(r sdk.Release) bool {
		_, noObjects := os.Stat(filepath.Join(dir, "want"+suffix(r)+".yaml"))
		_, noDiagnostics := os.Stat(filepath.Join(dir, "want"+suffix(r)+".txt"))
		return noObjects != nil && noDiagnostics != nil
	})
	if len(releases) == 0 {
		return []sdk.Release{{}}
	}
	return releases
}

func suffix(r sdk.Release) string {
	if r == (sdk.Release{}) {
		return ""
	}
	return "-" + r.String()
}

// Release returns a release for an [Input], such as "4.21". It ends the test if there is no such.
func Release(tb testing.TB, name string) sdk.Release {
	tb.Helper()
	r, err := sdk.ParseRelease(name)
	must(tb, err)
	return r
}

func caseDirs(tb testing.TB, dir string) []string {
	tb.Helper()
	configs, err := fs.Glob(os.DirFS(dir), "*/install-config.yaml")
	must(tb, err)
	if len(configs) == 0 {
		tb.Fatalf("no directory in %s has an install-config.yaml", dir)
	}
	for i, config := range configs {
		configs[i] = filepath.Join(dir, filepath.Dir(config))
	}
	return configs
}

func compareFile(t *testing.T, path, got string) {
	t.Helper()
	want, err := os.ReadFile(path)
	if !errors.Is(err, fs.ErrNotExist) {
		must(t, err)
	}
	diff := cmp.Diff(strings.ReplaceAll(string(want), "\r\n", "\n"), got)
	switch {
	case diff == "":
	case os.Getenv("UPDATE_GOLDEN") != "1":
		t.Errorf("%s differs (-want +got); if that is right, run with UPDATE_GOLDEN=1:\n%s", path, diff)
	case got == "":
		must(t, os.Remove(path))
	default:
		must(t, os.WriteFile(path, []byte(got), 0o644)) //nolint:gosec // a source file
	}
}

// Fuzz makes f fuzz the provider's Generate at each of its releases, starting from the directories in dir.
// Whatever the input, the provider must not panic, must keep to the protocol, and
// must give the same answer twice.
func (h *Harness) Fuzz(f *testing.F, dir string) {
	f.Helper()
	var seeds []Input
	releases := h.releases
	for i, caseDir := range caseDirs(f, dir) {
		in := Load(f, caseDir)
		seeds = append(seeds, in)
		for j := range releases {
			f.Add(in.Config, in.Facts, uint(i*len(releases)+j), false)
		}
	}
	f.Fuzz(func(t *testing.T, config, facts string, seed uint, assume bool) {
		n := uint(len(releases))
		in := seeds[seed/n%uint(len(seeds))] // for its variables and credentials
		in.Release = releases[seed%n]
		in.Config, in.Facts, in.Assume = config, facts, assume
		first, second := h.Generate(t, in), h.Generate(t, in)
		if diff := cmp.Diff(first.Stdout()+first.Stderr(), second.Stdout()+second.Stderr()); diff != "" {
			t.Errorf("two runs differ:\n%s", diff)
		}
	})
}
