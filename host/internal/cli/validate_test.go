package cli_test

import (
	"encoding/json"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/capigen/capigen/host/internal/clitest"
)

func TestValidateFormats(t *testing.T) {
	t.Parallel()
	s := newSandbox(t, "fromEnv: true")
	out := s.Run(0, "validate")
	out.Stdout.Is("")
	out.Stderr.Has("warning: platform.acme.fromEnv: ACME_PASSWORD is not set", "no errors")
	s.Run(0, "validate", "--format", "json", "--secrets", "omit").Stdout.Is(`{"diagnostics": [], "valid": true}` + "\n")

	s.Write("a,b/install-config.yaml", config("zone: x", `note: "100%\nsure"`))
	s.Run(1, "validate", "a,b", "--format", "github").Stdout.Is(
		"::error file=a%2Cb/install-config.yaml,line=8,col=5,title=unknown-field::a,b/install-config.yaml:8: " +
			"platform.acme.zone: unknown field%0Adid you mean \"zones\"?\n" +
			"::warning file=a%2Cb/install-config.yaml,line=9,col=11,title=no-effect::a,b/install-config.yaml:9: " +
			"platform.acme.note: says 100%25\\nsure%0A100%25%0Asure\n")

	text := s.Run(1, "validate", "a,b", "--format", "json").Stdout.Has(
		`{"severity":"error","code":"unknown-field","summary":"unknown field","path":"platform.acme.zone","hint":"did you mean \"zones\"?",`+
			`"file":"a,b/install-config.yaml","line":8,"column":5,"source":"    zone: x","text":"a,b/install-config.yaml:8:5: error: `,
		`"valid": false`).String()
	if !json.Valid([]byte(text)) {
		t.Errorf("not JSON:\n%s", text)
	}
}

type qualityIssue struct {
	Description, Fingerprint, Severity string
	CheckName                          string `json:"check_name"`
	Location                           struct {
		Path  string
		Lines struct{ Begin int }
	}
}

func codeQuality(s *clitest.Sandbox, status int, args ...string) (issues []qualityIssue) {
	s.T.Helper()
	out := s.Run(status, append(append([]string{"validate"}, args...), "--format", "gitlab")...)
	s.Must(json.Unmarshal([]byte(out.Stdout.Has("[").String()), &issues))
	for _, issue := range issues {
		out.Stderr.Has("[" + issue.CheckName + "]")
	}
	return issues
}

func TestGitLabFormat(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	if issues := append(codeQuality(s, 0), codeQuality(s, 2, "--release", "3")...); len(issues) > 0 {
		t.Errorf("got %+v", issues)
	}
	s.Write("a/install-config.yaml", config("zone: x", "note: hm"))
	issues := codeQuality(s, 1, "./a/install-config.yaml", s.Path("absent"))
	want := []qualityIssue{
		{Description: "platform.acme.zone: unknown field\ndid you mean \"zones\"?", Severity: "major", CheckName: "unknown-field"},
		{Description: "platform.acme.note: says hm\nhm", Severity: "minor", CheckName: "no-effect"},
	}
	if len(issues) != 3 || issues[2].Location.Path != "absent" || issues[2].Location.Lines.Begin != 1 {
		t.Fatalf("got %+v", issues)
	}
	s.Write("a/install-config.yaml", "\n"+config("zone: x", "note: hm"))
	for i, moved := range codeQuality(s, 1, "a") {
		want[i].Fingerprint, want[i].Location.Path, want[i].Location.Lines.Begin = moved.Fingerprint, "a/install-config.yaml", 8+i
		if issues[i] != want[i] || moved.Fingerprint == issues[2].Fingerprint {
			t.Errorf("got %+v, want %+v", issues[i], want[i])
		}
	}
}

func TestCIFormatsNameFilesFromTheCheckout(t *testing.T) {
	t.Parallel()
	s := newSandbox(t, "note: hm")
	s.Env = append(s.Env, "GITHUB_WORKSPACE="+s.Path(".."), "CI_PROJECT_DIR="+s.Path(".."))
	s.Run(0, "validate", "--format", "github").Stdout.Has("file=work/install-config.yaml,", "::work/install-config.yaml:8: ")
	s.Run(0, "validate", "--format", "gitlab").Stdout.Has(`"path":"work/install-config.yaml"`)
}

func TestCIFormatsReportASharedFileOnce(t *testing.T) {
	t.Parallel()
	s, names := newFleet(t, 2, nil)
	s.Write("defaults.yaml", "pols: []")
	for _, name := range names {
		s.Write("fleet/"+name+"/capigen.yaml", "extends: [../../defaults.yaml]")
	}
	for _, format := range []string{"github", "gitlab"} {
		if out := s.Run(1, "validate", "-R", "fleet", "--format", format).Stdout.String(); strings.Count(out, "pols") != 1 {
			t.Errorf("got:\n%s", out)
		}
	}
}

// pre-commit runs a hook's entry with the changed files that match its pattern.
func TestThePreCommitHook(t *testing.T) {
	t.Parallel()
	hooks, err := os.ReadFile("../../../.pre-commit-hooks.yaml")
	s := clitest.New(t)
	s.Must(err)
	value := func(key string) string {
		return string(regexp.MustCompile(`(?m)^  ` + key + `: (.*)$`).FindSubmatch(hooks)[1])
	}
	s.Write("a/install-config.yaml", config())
	s.Write("a/facts.yaml", "acme: {zones: [a]}")
	writeImported(s, "old", "extends: [../defaults.yaml]")
	s.Write("defaults.yaml", "pols: []")
	s.Write("other/database.yaml", "not: ours")

	args := strings.Fields(value("entry"))[1:]
	for file := range s.Tree(".") {
		if regexp.MustCompile(value("files")).MatchString(file) {
			args = append(args, file)
		}
	}
	if len(args) != 6 {
		t.Errorf("the arguments are %q", args)
	}
	s.Run(1, args...).Stderr.Has("defaults.yaml:1:1: error: pols", "2 clusters: 1 done, 1 refused")
}

func TestValidateMapsFilesToClusters(t *testing.T) {
	t.Parallel()
	s := clitest.New(t)
	for _, name := range []string{"a", "b", "c"} {
		s.Write(name+"/install-config.yaml", strings.Replace(config(), "demo", name, 1))
	}
	s.Write("a/facts.yaml", "acme: {zones: [a]}")
	s.Write("a/capigen.yaml", "extends: [../shared/team.yaml]")
	s.Write("b/capigen.yaml", "extends: [../capigen.yaml]")
	writeImported(s, "old", "extends: [../shared/team.yaml]")
	s.Write("shared/team.yaml", "extends: [../capigen.yaml]")
	s.Write("capigen.yaml", "options: {assume: true}")
	s.Write("named/base.yaml", config())
	s.Write("stray/facts.yaml", "other: tool")
	s.Write("stray/capigen.yaml", "options: {}")
	s.Write("wrong/capigen.yaml", "pols: []")
	s.Must(os.Symlink("a", s.Path("link")))
	s.Must(os.Symlink("../a/facts.yaml", s.Path("shared/linked.yaml")))

	checked := regexp.MustCompile(`infra ID (\w+)-`)
	for _, tt := range []struct {
		paths, clusters, has string
		status               int
	}{
		{"a/facts.yaml", "a", "no errors", 0},
		{"b a/capigen.yaml", "b a", "2 clusters: 2 done", 0},
		{"a a/ ./a/facts.yaml link/install-config.yaml " + s.Path("a/capigen.yaml"), "a", "no errors", 0},
		{"old/base.yaml old/capigen.yaml", "old", "no errors", 0},
		{"shared/team.yaml", "a old", "2 done", 0},
		{"capigen.yaml a", "a b old", "3 done", 0},
		{"shared/linked.yaml", "a", "no errors", 0},
		{"named/base.yaml", "demo", "no errors", 0},
		{"-R a . b", "a b c old", "4 done", 0},
		{"c/facts.yaml c/capigen.yaml", "c", "no errors", 0},
		{"gone/install-config.yaml c", "c", "gone/install-config.yaml: error: cannot be read", 1},
		{"gone/facts.yaml c", "c", "gone/facts.yaml: error: cannot be read", 1},
		{"stray/facts.yaml stray/capigen.yaml c --strict", "c", "stray/facts.yaml: skipped, since no cluster reads it", 0},
		{"wrong/capigen.yaml c", "c", "wrong/capigen.yaml:1:1: error: pols: unknown field", 1},
	} {
		stderr := s.Run(tt.status, append([]string{"validate", "-v"}, strings.Fields(tt.paths)...)...).Stderr.Has(tt.has)
		var got []string
		for _, match := range checked.FindAllStringSubmatch(stderr.String(), -1) {
			got = append(got, match[1])
		}
		if !slices.Equal(got, strings.Fields(tt.clusters)) {
			t.Errorf("%s: checked %q, want %q", tt.paths, got, tt.clusters)
		}
	}
}
