package outdir

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/sdk/unstable/release"
)

func TestWithIgnores(t *testing.T) {
	const block = ignoreBegin + "/a.yaml\n/b.yaml\n" + ignoreEnd
	for _, c := range []struct{ text, with, without string }{
		{"", block, ""},
		{"mine", "mine\n" + block, "mine"},
		{"mine\r\n", "mine\n" + block, "mine\n"},
		{ignoreBegin + "/old.yaml\n" + ignoreEnd + "!*.yaml\n", "!*.yaml\n" + block, "!*.yaml\n"},
		{ignoreBegin + "mine\n", "mine\n" + block, "mine\n"}, // with no end, the rest may be the user's
	} {
		with, without := withIgnores([]byte(c.text), []string{"b.yaml", "a.yaml"}), withIgnores([]byte(c.text), nil)
		if string(with) != c.with || string(without) != c.without {
			t.Errorf("%q became %q with names, and %q without", c.text, with, without)
		}
	}
}

func TestShellQuote(t *testing.T) {
	for path, want := range map[string]string{"a/B_1.yaml": "a/B_1.yaml", "-f": "./-f", "a b": "'a b'", "a$b": "'a$b'", "it's": `'it'\''s'`} {
		if got := ShellQuote(path); got != want {
			t.Errorf("%s became %s, want %s", path, got, want)
		}
	}
}

func machineSet(t *testing.T, path string) *manifest.Object {
	t.Helper()
	o, err := manifest.Read(path, []byte("{apiVersion: v1, kind: MachineSet, metadata: {name: a}}"))
	if err != nil {
		t.Fatal(err)
	}
	return o
}

// Each case is a series of runs on one directory. A run gives the codes
// of its warnings, or the code of its refusal.
func TestAForgottenCapigenYAML(t *testing.T) {
	workers := []*manifest.Object{machineSet(t, "openshift/99_worker.yaml")}
	pools := Request{Objects: append(workers[:1:1], machineSet(t, "openshift/machineset_gpu.yaml")), Options: Options{Settings: true}}
	plain := Request{Objects: workers}
	with := func(o Options) Request { return Request{Objects: workers, Options: o} }
	forced := Request{Objects: workers, Force: true}
	narrow := Request{Options: Options{Selection: manifest.Selection{Only: manifest.ClusterAPI}}, Partial: true}
	for name, c := range map[string]struct {
		runs []Request
		want string
	}{
		"settings are gone":    {[]Request{with(pools.Options), plain, plain}, "; forgotten-flag; "},
		"pools would go":       {[]Request{pools, plain, forced}, "; file-in-the-way; forgotten-flag"},
		"pools are taken out":  {[]Request{pools, with(pools.Options)}, "; "},
		"pools are left alone": {[]Request{pools, narrow, plain}, "; forgotten-flag; file-in-the-way"},
	} {
		at := Location{t.TempDir(), "."}
		var got []string
		for _, req := range c.runs {
			got = append(got, write(t, at, req))
		}
		if strings.Join(got, "; ") != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func write(t *testing.T, at Location, req Request) (result string) {
	t.Helper()
	var m Manager
	summary, err := m.Write(t.Context(), at, req)
	if conflicts, ok := errors.AsType[Conflicts](err); ok {
		return conflicts[0].Code
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, warning := range summary.Warnings {
		result += warning.Code
	}
	return result
}

// This text is format 2. Every later version must go on reading it.
func TestFormat2(t *testing.T) {
	const want = `{
  "version": 2,
  "options": {
    "release": "4.21",
    "capigenYAML": true
  },
  "files": {
    "openshift/machineset_gpu.yaml": {
      "kind": "MachineSet",
      "sha256": "SUM",
      "pool": true
    }
  }
}
`
	at, set := Location{t.TempDir(), "."}, machineSet(t, "openshift/machineset_gpu.yaml")
	write(t, at, Request{Objects: []*manifest.Object{set}, Options: Options{Release: release.Version{Major: 4, Minor: 21}, Settings: true}})
	if got, err := os.ReadFile(at.Path(StateFile)); string(got) != strings.Replace(want, "SUM", hash(set.YAML()), 1) {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestARunThatIsNotConfirmedLeavesNothing(t *testing.T) {
	base, no := t.TempDir(), errors.New("no")
	req := Request{Objects: []*manifest.Object{machineSet(t, "openshift/a.yaml")}, Confirm: func(s Summary) error {
		if s.Written != 1 {
			t.Errorf("asked to confirm %+v", s)
		}
		return no
	}}
	_, err := new(Manager).Write(t.Context(), Location{base + "/out", "a/b"}, req)
	if left, _ := os.ReadDir(base); !errors.Is(err, no) || len(left) > 0 {
		t.Errorf("got %v, and left %v", err, left)
	}
}
