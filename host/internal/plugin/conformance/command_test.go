package conformance_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/capigen/capigen/host/internal/clitest"
	"github.com/capigen/capigen/host/internal/plugin/conformance"
	pb "github.com/capigen/capigen/sdk/providerv1"
)

func soundVariants() map[string]variant {
	return map[string]variant{
		"with-pools": soundPools(announcing(variant{})),
		"only-checks": {
			describe: func(d *description) { d.ClusterApiKinds = nil },
			generate: replying(func(out *reply) { out.Objects = nil }).generate,
		},
		"other-directory": replying(func(out *reply) {
			out.Objects = append(out.Objects, &pb.Object{
				Path: "manifests/cloud.yaml", Json: []byte(`{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"cloud"}}`),
			})
		}),
		"generated-schema": describing(func(d *description) {
			d.PoolSchema = []byte(`{"type":"object","additionalProperties":false,` +
				`"properties":{"size":{"anyOf":[{"$ref":"#/$defs/size"},{"type":"null"}]}},` +
				`"$defs":{"size":{"type":"string","enum":["small"]}}}`)
		}),
	}
}

func TestGenerateAgreesWithTheSuite(t *testing.T) {
	t.Parallel()
	s := clitest.New(t)
	s.Write("install-config.yaml", clitest.AcmeConfig)
	s.Script("acme", "exec "+s.Program("other-directory"))
	s.Run(0, "generate", "--kind", "ConfigMap").Stdout.Has("# Source: manifests/cloud.yaml")
	s.Run(0, "generate", "--only", "machine-api", "--infra-id", "demo-abcde").Stdout.Lacks("ConfigMap")

	s.Script("acme", "exec "+s.Program("generated-schema"))
	s.Write("install-config.yaml", clitest.AcmeConfig+"controlPlane: {platform: {acme: {size: large}}}")
	s.Run(1, "generate").Stderr.Has("controlPlane.platform.acme.size: must be small")
}

func TestGoldenDirectories(t *testing.T) {
	t.Parallel()
	const later, wantError = "controlPlane: {platform: {acme: {disk: 1}}}", "install-config.yaml:8:40: error: needs 4.20\n"
	for name, test := range map[string]struct {
		files   map[string]string
		failure string
	}{
		"refused":              {files: map[string]string{"want.txt": wantError}},
		"refused, then taken":  {files: map[string]string{"want.txt": wantError, "want-4.20.yaml": ""}},
		"release of its own":   {files: map[string]string{"capigen.yaml": "{release: 4.21, pools: [{name: p, replicas: 1}]}"}},
		"warning is no excuse": {map[string]string{"want.txt": "install-config.yaml:1:1: warning: an error\n"}, "was refused"},
		"not refused":          {map[string]string{"want-4.21.txt": wantError}, "at 4.21: was accepted, but its golden file has an error"},
		"wrong pool":           {map[string]string{"capigen.yaml": "{release: 4.21, pools: [{name: p}]}"}, "at 4.21: was refused"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := clitest.New(t)
			s.Write("c/install-config.yaml", clitest.AcmeConfig+later)
			for name, content := range test.files {
				s.Write("c/"+name, content)
			}
			configs, err := conformance.Load(s.Path("c/install-config.yaml"))
			s.Must(err)
			suite := conformance.Suite{Binary: s.Program("with-pools"), Configs: configs, Timeout: time.Minute, WorkingDir: s.Dir}
			check, want := "interleaved", conformance.Passed
			if test.failure != "" {
				check, want = "objects", conformance.Failed
			}
			if got := suite.RunOne(t.Context(), check); got.Verdict != want || !strings.Contains(got.Summary, test.failure) {
				t.Errorf("got %+v, want %s with %q", got, want, test.failure)
			}
		})
	}
}

func TestSoundProvidersPassEveryCheck(t *testing.T) {
	t.Parallel()
	for _, program := range append(slices.Collect(maps.Keys(soundVariants())), "capigen-provider-acme", "plain") {
		t.Run(program, func(t *testing.T) {
			t.Parallel()
			s := clitest.New(t)
			out := s.Run(0, "plugin", "test", s.Program(program))
			out.Stderr.Is("")
			for _, check := range conformance.Checks() {
				if check != "pools" || program == "with-pools" {
					out.Stdout.Has(fmt.Sprintf("ok    %s ", check))
				}
			}
			if got, want := strings.Count(out.Stdout.String(), "\n"), len(conformance.Checks()); got != want {
				t.Errorf("got %d lines, want %d", got, want)
			}
			if left := s.Tree(s.Temp); len(left) > 0 {
				t.Errorf("left behind: %v", left)
			}
		})
	}
}

func TestNeedsNoCredentialsStarterOrDiscover(t *testing.T) {
	t.Parallel()
	s := clitest.New(t)
	s.Write("login/install-config.yaml", clitest.AcmeConfig+"    fromEnv: true\n")
	s.Write("bad/install-config.yaml", clitest.AcmeConfig+"    regio: south\n")
	s.Write("bad/want.txt", "install-config.yaml:8:5: error: platform.acme.regio: unknown field\n")
	s.Run(0, "plugin", "test", s.Program("older"), "bad", "login").Stdout.Has("skip  starter", "skip  discover", "ok    objects").Lacks("FAIL")
}

func TestOneFaultFailsOneCheck(t *testing.T) {
	t.Parallel()
	s := clitest.New(t)
	out := s.Run(1, "plugin", "test", s.Program("crashes"))
	out.Stdout.Has("FAIL  bad-input", "ok    host-death")
	out.Stderr.Has("panic: no region", "error: 1 check failed")
}

func TestRefusedConfig(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct{ config, facts, want string }{
		"config":   {config: clitest.AcmeConfig + "    password: hunter2hunter2\n    \"\\e[2J\": 1\n", want: "install-config.yaml:9:5: error"},
		"facts":    {config: clitest.AcmeConfig, facts: "acme: {zone: a}", want: "facts.yaml:1:8: error"},
		"platform": {config: strings.ReplaceAll(clitest.AcmeConfig, "acme", "other"), want: "the provider under test is acme"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := clitest.New(t)
			s.Write("c/install-config.yaml", test.config)
			s.Write("c/facts.yaml", test.facts)
			out := s.Run(1, "plugin", "test", s.Program("plain"), "c")
			out.Stdout.Has("FAIL  objects        c/install-config.yaml: was refused", "skip  repeated       needs objects")
			out.Stderr.Has(test.want).Lacks("hunter2", "\x1b")
		})
	}
}

func TestArguments(t *testing.T) {
	t.Parallel()
	s := clitest.New(t)
	s.Write("notes.txt", "not a program")
	s.Run(2, "plugin", "test")
	s.Run(2, "plugin", "test", "notes.txt", "--timeout", "0").Stderr.Has("--timeout")
	s.Run(1, "plugin", "test", "absent").Stderr.Has("absent: no such file")
	s.Run(1, "plugin", "test", ".").Stderr.Has("is not a file")
	s.Run(1, "plugin", "test", s.Program("plain"), "absent.yaml").Stderr.Has("absent.yaml: no such file")
	s.Run(1, "plugin", "test", "notes.txt").Stdout.Has("FAIL  handshake      is not executable", "skip  describe")
}
