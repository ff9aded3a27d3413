// Package sdktest tests a provider as its users meet it. It serves the provider in the test's
// process, so that coverage and debuggers work, and runs the real capigen against it: from the
// text of an install-config to YAML, and to diagnostics with line numbers.
//
// capigen is the program that $CAPIGEN_BIN names, or else the one on PATH. A test fails without it.
package sdktest

import (
	"encoding/json"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/providerv1"
)

// A Harness is a running provider. It is safe for concurrent use.
type Harness struct {
	name     string
	releases []sdk.Release
	socket   string
	base     Cluster
	paths    []string // pairs of a short path and a full one
}

// New serves the provider on a Unix socket until the test ends.
func New[P, M, F any](tb testing.TB, p sdk.Provider[P, M, F]) *Harness {
	tb.Helper()
	service, err := sdk.NewServer(p)
	must(tb, err)
	dir, err := os.MkdirTemp(providerv1.SocketBase(), "sdktest") //nolint:usetesting // that path may be too long for a socket
	must(tb, err)
	tb.Cleanup(func() { _ = os.RemoveAll(dir) })
	h := &Harness{name: p.Name, releases: p.Releases, socket: filepath.Join(dir, "provider")}
	if len(h.releases) == 0 {
		h.releases = []sdk.Release{{}}
	}
	listener, err := new(net.ListenConfig).Listen(tb.Context(), "unix", h.socket)
	must(tb, err)

	server := providerv1.NewGRPCServer(nil)
	providerv1.Register(server, service)
	go func() { _ = server.Serve(listener) }() // a failure shows in the calls
	tb.Cleanup(server.Stop)
	return h
}

// Generate runs `capigen generate` on a cluster. It ends the test if the provider
// panics or breaks the protocol, but not if it refuses the input.
func (h *Harness) Generate(tb testing.TB, in Input) Result {
	tb.Helper()
	command := "generate"
	if in.CheckOnly {
		command = "validate"
	}
	return newResult(tb, h.run(tb, in, command, in.objectFlags()...))
}

// Discover runs `capigen discover`. Meanwhile, the provider's variables from the Input are set in the test's process.
func (h *Harness) Discover(tb testing.TB, in Input) Result {
	tb.Helper()
	var flags []string
	if in.Stream != "" {
		flags = append(flags, "--stream", writeTemp(tb, "stream.json", in.Stream))
	}
	if in.Offline {
		flags = append(flags, "--offline")
	}
	return newResult(tb, h.run(tb, in, "discover", flags...))
}

// Import runs `capigen import` on a dump, such as the [Result.Stdout] of a cluster's [Workers],
// and returns the cluster that it writes. It ends the test if the dump is refused.
func (h *Harness) Import(tb testing.TB, dump string, release sdk.Release) Input {
	tb.Helper()
	host := Host{Dir: tb.TempDir()}
	dumpFile := writeTemp(tb, "live.yaml", dump)
	host.Run(tb, 0, h.environ(nil), "import", dumpFile, host.Dir, "--platform", h.name, "--release", release.String(), acceptAll)
	return Input{Settings: host.ReadFile(tb, "capigen.yaml"), Base: host.ReadFile(tb, "base.yaml")}
}

// Drift runs `capigen diff --live`, and returns how a dump differs from the cluster: "Kind/name path"
// for each field, or "Kind/name added" and "Kind/name removed" for an object that only Git or only the dump has.
func (h *Harness) Drift(tb testing.TB, in Input, dump string) (drift []string) {
	tb.Helper()
	var report struct {
		Clusters []struct {
			Changes []struct {
				Object, Action string
				Fields         []struct{ Path string }
			}
		}
	}
	flags := append(in.objectFlags(), "--live", writeTemp(tb, "live.yaml", dump))
	must(tb, json.Unmarshal(h.run(tb, in, "diff", flags...), &report))
	for _, change := range report.Clusters[0].Changes {
		if len(change.Fields) == 0 {
			drift = append(drift, change.Object+" "+change.Action)
		}
		for _, field := range change.Fields {
			drift = append(drift, change.Object+" "+field.Path)
		}
	}
	return drift
}

// run runs a command on the cluster, and returns its JSON, in which the cluster's files have no directory.
func (h *Harness) run(tb testing.TB, in Input, command string, flags ...string) []byte {
	tb.Helper()
	var err error
	in.WorkingDir, err = filepath.Abs(in.WorkingDir)
	must(tb, err)
	dir := in.write(tb)
	args := slices.Concat([]string{command, dir, "--format=json"}, in.commonFlags(h.releases[0]), flags)
	stdout, _ := execute(tb, in.WorkingDir, h.environ(in.Environ), args, 0, 1)
	return []byte(strings.ReplaceAll(stdout, dir+string(filepath.Separator), ""))
}

func (h *Harness) environ(others []string) []string {
	return append([]string{providerv1.AttachVariable + "=" + h.name + "=" + h.socket}, others...)
}

// writeTemp writes a file that lasts as long as the test, and returns its path.
func writeTemp(tb testing.TB, name, content string) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), name)
	must(tb, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
