package cli_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/capigen/capigen/host/internal/clitest"
)

func TestNothingIsQuotedFromAFileThatIsNotOurs(t *testing.T) {
	t.Parallel()
	for _, content := range []string{
		"hunter2", "machine example.com\nlogin me password hunter2", "TOKEN=hunter2\nOTHER=${hunter2}", "- hunter2", "TOKEN=hunter2: x",
		"[default]\nkey = hunter2", "https://me:hunter2@example.com", `{"hunter2": 1}`, "\u201chunter2\u201d", "[hunter2]",
	} {
		s := newSandbox(t)
		s.Write("token", content)
		for _, line := range []string{"extends: [" + s.Path("token") + "]", "base: token"} {
			s.Write("capigen.yaml", line)
			s.Run(1, "validate").Stderr.Has("token", "error").Lacks("hunter2")
			s.Run(1, "validate", "--format", "json", "--lenient").Stdout.Lacks("hunter2")
		}
	}
}

func TestAClusterIsTheSameThroughALink(t *testing.T) {
	t.Parallel()
	s := clitest.New(t)
	s.Write("real/prod/install-config.yaml", config())
	s.Write("real/prod/capigen.yaml", "extends: [../defaults.yaml]")
	s.Write("real/defaults.yaml", "infraID: right")
	s.Write("links/defaults.yaml", "infraID: wrong")
	s.Must(os.Symlink("../real/prod", s.Path("links/current")))
	for _, line := range []string{
		"real/prod", "links/current", "links/current/install-config.yaml", "links/current/../prod", "-R links/current", "-R links/current/..",
		"links/current/../prod/install-config.yaml",
	} {
		s.Run(0, append([]string{"generate"}, strings.Fields(line)...)...).Stdout.Has("name: right-worker-0")
	}
	s.Must(os.Remove(s.Path("real/defaults.yaml")))
	s.Run(1, "validate", "links/current").Stderr.Has("[unreadable-file]")
}

func TestAPathStartsAtTheTargetOfALinkedWorkingDirectory(t *testing.T) {
	t.Parallel()
	s := clitest.New(t)
	writeImported(s, "real/old", "")
	s.Write("real/live.yaml", s.Run(0, "generate", "real/old").Stdout.String())
	s.Write("real/defaults.yaml", "options: {strict: false}")
	s.Must(os.Rename(s.Plugins, s.Path("real/bin")))
	s.Must(os.Symlink("real/old", s.Path("link")))
	s.Dir = s.Path("link")
	s.Env = append(s.Env, "PWD="+s.Dir)

	s.Run(0, "import", "../live.yaml", "new", "--platform", "elsewhere", "--extends", "../defaults.yaml")
	if settings := s.Read("new/capigen.yaml"); !strings.Contains(settings, `- "../../defaults.yaml"`) {
		t.Errorf("capigen.yaml does not extend the defaults:\n%s", settings)
	}
	s.Run(0, "plugin", "list", "--plugin-dir", "../bin").Stdout.Has("acme", "active")
	s.Run(0, "plugin", "docs", "../bin/capigen-provider-acme").Stdout.Has("platform.acme")
}

func TestABrokenImportedClusterStaysInItsFleet(t *testing.T) {
	t.Parallel()
	for settings, complaint := range map[string]string{
		"bsae: base.yaml": `did you mean "base"?`, "": "needs the line `base: base.yaml`", "release: 4.20": "needs the line `base: base.yaml`",
	} {
		s, _ := newFleet(t, 1, nil)
		writeImported(s, "fleet/old", "")
		s.Write("fleet/old/capigen.yaml", settings)
		s.Run(1, "validate", "-R", "fleet").Stderr.Has(complaint, "1 done, 1 refused")
		s.Run(1, "validate", "fleet/old/capigen.yaml").Stderr.Has(complaint)
	}
}

func TestDefaultsOutsideTheWorkingDirectoryAreChecked(t *testing.T) {
	t.Parallel()
	s := newSandbox(t, "count: 1")
	defaults := filepath.Join(s.Home, "defaults.yaml")
	s.Write(defaults, "pools: [{name: a, replcias: 1}]")
	s.Run(1, "validate", defaults).Stderr.Has(`did you mean "replicas"?`).Lacks("no cluster reads it")
	s.Write(defaults, "ansible_user: root")
	s.Run(0, "validate", defaults).Stderr.Has("no cluster reads it")

	s.Write(defaults, "options: {strict: true}")
	s.Write("capigen.yaml", "extends: ["+defaults+"]")
	s.Run(1, "validate", defaults).Stderr.Has("platform.acme.count")
}
