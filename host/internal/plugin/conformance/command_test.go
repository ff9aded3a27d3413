package conformance_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/capigen/capigen/host/internal/clitest"
	"github.com/capigen/capigen/host/internal/plugin/conformance"
)

func TestSoundProvidersPassEveryCheck(t *testing.T) {
	t.Parallel()
	for _, program := range []string{"capigen-provider-acme", "plain"} {
		t.Run(program, func(t *testing.T) {
			t.Parallel()
			s := clitest.New(t)
			out := s.Run(0, "plugin", "test", s.Program(program))
			out.Stderr.Is("")
			for _, check := range conformance.Checks() {
				out.Stdout.Has(fmt.Sprintf("ok    %s ", check))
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
	s.Run(0, "plugin", "test", s.Program("older"), "login").Stdout.Has("skip  starter", "skip  discover", "ok    objects").Lacks("FAIL")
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
