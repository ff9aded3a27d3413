package conformance_test

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"

	"github.com/capigen/capigen/host/internal/clitest"
	pb "github.com/capigen/capigen/sdk/providerv1"
)

// older has nothing that is optional.
func older() variant {
	return variant{noDiscover: true, describe: func(d *description) { d.Capabilities, d.StarterConfig = nil, "" }}
}

// newer has fields, enum values, capabilities and schema keywords that this host does not know.
func newer() variant {
	extend := func(m proto.Message) {
		m.ProtoReflect().SetUnknown(protowire.AppendString(protowire.AppendTag(nil, 99, protowire.BytesType), "new"))
	}
	return variant{
		describe: func(d *description) {
			extend(d)
			d.Capabilities = append([]pb.Capability{99}, d.Capabilities...)
			d.PoolSchema = append([]byte(`{"x-new":[1],`), d.PoolSchema[1:]...)
		},
		generate: func(_ *request, out *reply) error {
			extend(out)
			for _, object := range out.Objects {
				extend(object)
			}
			for _, d := range out.Diagnostics {
				extend(d)
				d.Document = 99
				if strings.Contains(d.GetSummary(), "grave") {
					d.Severity = 99
				}
			}
			return nil
		},
	}
}

// withProvider returns a sandbox in which the program serves the platform acme, and
// what the provider acme itself generates there.
func withProvider(t *testing.T, program string) (s *clitest.Sandbox, want string) {
	t.Helper()
	s = clitest.New(t)
	s.Write("install-config.yaml", clitest.AcmeConfig)
	want = s.Run(0, "generate").Stdout.Has("kind: AcmeCluster").String()
	s.Script("acme", "exec "+s.Program(program))
	return s, want
}

func TestHostWithOlderProvider(t *testing.T) {
	t.Parallel()
	s, want := withProvider(t, "older")
	s.Run(0, "generate").Stdout.Is(want)
	s.Run(1, "discover").Stderr.Has("acme", "discover").Lacks("Unimplemented")
	if s.Exists("facts.yaml") {
		t.Error("discover wrote facts")
	}
}

func TestHostWithNewerProvider(t *testing.T) {
	t.Parallel()
	s, want := withProvider(t, "newer")
	s.Run(0, "generate").Stdout.Is(want)

	s.Write("noted.yaml", clitest.AcmeConfig+"    note: mild\n")
	s.Run(0, "validate", "noted.yaml").Stderr.Has("noted.yaml:8:11: warning: platform.acme.note: says mild")
	s.Write("noted.yaml", clitest.AcmeConfig+"    note: grave\n")
	s.Run(1, "validate", "noted.yaml").Stderr.Has("noted.yaml:8:11: error: platform.acme.note: says grave")

	s.Env = append(s.Env, "ACME_ZONES=east")
	s.Run(0, "discover")
	if facts := s.Read("facts.yaml"); !strings.Contains(facts, "- east") {
		t.Errorf("the capability after an unknown one gave the facts %q", facts)
	}
}

func TestDebug(t *testing.T) {
	t.Parallel()
	s := clitest.New(t)
	s.Write("install-config.yaml", clitest.AcmeConfig)
	want := s.Run(0, "generate").Stdout.String()
	s.Must(os.Remove(filepath.Join(s.Plugins, "capigen-provider-acme")))

	// Its standard input is empty, which ends a provider that a host has started.
	cmd := exec.CommandContext(t.Context(), s.Program("capigen-provider-acme"), "--debug")
	cmd.Env = s.Env
	stdout, err := cmd.StdoutPipe()
	s.Must(err)
	provider := s.Start(cmd)
	line, err := bufio.NewReader(stdout).ReadString('\n')
	s.Must(err)
	value, err := exec.CommandContext(t.Context(), "sh", "-c", line+`printf %s "$CAPIGEN_ATTACH"`).Output()
	s.Must(err)
	s.Env = append(s.Env, "CAPIGEN_ATTACH="+string(value))

	for range 2 { // the first run leaves it running, and no call could meet this deadline
		out := s.Run(0, "generate", "--timeout", "1ns")
		out.Stdout.Is(want)
		out.Stderr.Has("attached by CAPIGEN_ATTACH")
	}

	s.Must(provider.Process.Signal(os.Interrupt))
	provider.Wait(0).Stderr.Has("To attach capigen")
	if _, socket, _ := strings.Cut(string(value), "="); s.Exists(filepath.Dir(socket)) {
		t.Errorf("the directory of %s is still there", socket)
	}
	s.Run(3, "generate").Stderr.Has("is not listening where CAPIGEN_ATTACH says")
}

func TestStartedByHand(t *testing.T) {
	t.Parallel()
	s := clitest.New(t)
	s.Start(exec.CommandContext(t.Context(), s.Program("capigen-provider-acme"))).Wait(1).Stderr.Has("pass --debug")
}
