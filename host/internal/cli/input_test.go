package cli_test

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/capigen/capigen/host/internal/clitest"
	"github.com/capigen/capigen/host/internal/diag"
)

const infrastructureFile = "out/manifests/cluster-infrastructure-02-config.yml"

func TestAnInputThatExistsAndCannotBeRead(t *testing.T) {
	t.Parallel()
	for kind, create := range map[string]func(path string) error{
		"broken link": func(path string) error { return os.Symlink("gone", path) },
		"link loop":   func(path string) error { return os.Symlink(path, path) },
		"FIFO":        func(path string) error { return syscall.Mkfifo(path, 0o600) },
		"directory":   func(path string) error { return os.Mkdir(path, 0o700) },
	} {
		for _, name := range []string{
			"install-config.yaml", "facts.yaml", "capigen.yaml", "metadata.json", "capigen.lock", "out/metadata.json",
			infrastructureFile, channelFile,
		} {
			t.Run(kind+" "+name, func(t *testing.T) {
				t.Parallel()
				s := newSandbox(t)
				makeWorkDir(s, "stable-4.17")
				s.Must(os.RemoveAll(s.Path(name)))
				s.Must(create(s.Path(name)))
				wantUnchanged(s, func() { generate(s, 1).Has(name+": error: cannot be read: ", "[unreadable-file]") })
			})
		}
	}
}

func TestANamedPipeIsRead(t *testing.T) {
	t.Parallel()
	s := clitest.New(t)
	for name, text := range map[string]string{"install-config.yaml": config(), "facts.yaml": "acme: {zones: [piped]}"} {
		s.Must(syscall.Mkfifo(s.Path(name), 0o600))
		go func() { _ = os.WriteFile(s.Path(name), []byte(text), 0) }()
	}
	s.Run(0, "generate", "install-config.yaml", "--facts", "facts.yaml").Stdout.Has("zone: piped")
}

// makeUnreadableDir makes a directory whose path is too long for anyone to open, root included.
func makeUnreadableDir(s *clitest.Sandbox, parent string) {
	s.T.Helper()
	root, err := os.OpenRoot(s.Dir)
	s.Must(err)
	defer root.Close()
	s.Must(root.MkdirAll(parent+strings.Repeat("/"+strings.Repeat("d", 250), 20), 0o700))
}

func TestUnreadableClustersStopNoOthers(t *testing.T) {
	t.Parallel()
	s, _ := newFleet(t, 5, nil)
	for _, name := range []string{"fleet/c00/install-config.yaml", "fleet/c01/facts.yaml", "fleet/c02/metadata.json"} {
		s.Must(os.RemoveAll(s.Path(name)))
		s.Must(syscall.Mkfifo(s.Path(name), 0o600))
	}
	makeUnreadableDir(s, "fleet/c03/deep")
	s.Run(1, "generate", "-R", "fleet", "-o", "out").Stderr.Has(
		"fleet/c03/deep/ddd", "cannot be read: file name too long", "2 done, 4 refused")
	wantFiles(s, true, "out/c03/cluster-api/02_cluster.yaml", "out/c04/cluster-api/02_cluster.yaml")
}

func TestJSONIsAlwaysOneDocument(t *testing.T) {
	t.Parallel()
	s, _ := newFleet(t, 2, map[int]string{0: "count: 1"})
	makeUnreadableDir(s, "fleet/deep")
	for args, want := range map[string]struct {
		status int
		codes  []string
	}{
		"-R fleet":             {1, []string{"unknown-field", "unreadable-file"}},
		"-R fleet --kind Nope": {2, []string{"unknown-field"}},
		"-R absent":            {1, nil},
		"--jobs 0":             {2, nil},
		"--nope":               {2, nil},
		"one two":              {1, []string{"unreadable-file", "unreadable-file"}},
	} {
		out := s.Run(want.status, append([]string{"validate", "--format", "json"}, strings.Fields(args)...)...).Stdout.Has(`"valid": false`)
		var document struct{ Diagnostics []diag.Diagnostic }
		err := json.Unmarshal([]byte(out.String()), &document)
		hasCode := func(d diag.Diagnostic, code string) bool { return d.Code == code }
		if err != nil || !slices.EqualFunc(document.Diagnostics, want.codes, hasCode) {
			t.Errorf("%s: %v, want the codes %q in:\n%s", args, err, want.codes, out)
		}
	}
}

func TestJSONAfterAWrongFlag(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	for _, line := range []string{"--nope --format json", "--release 3 --strict . --format=json", "-x --format json --jobs"} {
		s.Run(2, append([]string{"validate"}, strings.Fields(line)...)...).Stdout.Is(`{"diagnostics": [], "valid": false}` + "\n")
	}
	for _, line := range []string{"--nope -o out --format json", "--format json", "a b -o out --format json"} {
		if out := s.Run(2, append([]string{"diff"}, strings.Fields(line)...)...).Stdout.String(); !json.Valid([]byte(out)) {
			t.Errorf("diff %s printed %q", line, out)
		}
	}
}
