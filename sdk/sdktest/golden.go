package sdktest

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// UpdateVariable names the environment variable that, set to 1, makes
// [Harness.Golden] write its files instead of comparing them.
const UpdateVariable = "UPDATE_GOLDEN"

// Golden runs a subtest for each directory in dir that [Load] can read. It compares
// the objects with the directory's want.yaml and the diagnostics with its want.txt.
// A file that would be empty is absent.
func (h *Harness) Golden(t *testing.T, dir string) {
	t.Helper()
	for _, caseDir := range caseDirs(t, dir) {
		t.Run(filepath.Base(caseDir), func(t *testing.T) {
			t.Parallel()
			in := Load(t, caseDir)
			result := h.Generate(t, in)
			abs, err := filepath.Abs(caseDir)
			must(t, err)
			compareFile(t, filepath.Join(caseDir, "want.yaml"), result.Stdout())
			compareFile(t, filepath.Join(caseDir, "want.txt"), strings.ReplaceAll(result.Stderr(), abs+string(filepath.Separator), ""))
		})
	}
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
	if diff == "" {
		return
	}
	switch {
	case os.Getenv(UpdateVariable) != "1":
		t.Errorf("%s differs (-want +got); if that is right, run with %s=1:\n%s", path, UpdateVariable, diff)
	case got == "":
		must(t, os.Remove(path))
	default:
		must(t, os.WriteFile(path, []byte(got), 0o644)) //nolint:gosec // a source file
	}
}

// Fuzz makes f fuzz the provider's Generate, starting from the directories in dir.
// Whatever the input, the provider must not panic, must keep to the protocol, and
// must give the same answer twice.
func (h *Harness) Fuzz(f *testing.F, dir string) {
	f.Helper()
	var seeds []Input
	for i, caseDir := range caseDirs(f, dir) {
		in := Load(f, caseDir)
		seeds = append(seeds, in)
		f.Add(in.Config, in.Facts, uint(i), false)
	}
	f.Fuzz(func(t *testing.T, config, facts string, seed uint, assume bool) {
		in := seeds[seed%uint(len(seeds))] // for its variables and credentials
		in.Config, in.Facts, in.Assume = config, facts, assume
		first, second := h.Generate(t, in), h.Generate(t, in)
		if diff := cmp.Diff(first.Stdout()+first.Stderr(), second.Stdout()+second.Stderr()); diff != "" {
			t.Errorf("two runs differ:\n%s", diff)
		}
	})
}
