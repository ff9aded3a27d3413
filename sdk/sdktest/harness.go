// Package sdktest tests a provider as its users meet it. It serves the provider in the test's
// process, so that coverage and debuggers work, and runs the real capigen against it: from the
// text of an install-config to YAML, and to diagnostics with line numbers.
//
// capigen is the program that $CAPIGEN_BIN names, or else the one on PATH.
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
	capigen  string
	base     Cluster
	paths    []string // pairs of a short path and a full one
}

// New serves the provider on a Unix socket until the test ends. It ends the test if there is no capigen.
func New[P, M, F any](tb testing.TB, p sdk.Provider[P, M, F]) *Harness {
	tb.Helper()
	service, err := sdk.NewServer(p)
	must(tb, err)
	dir, err := os.MkdirTemp(providerv1.SocketBase(), "sdktest") //nolint:usetesting // that path may be too long for a socket
	must(tb, err)
	tb.Cleanup(func() { _ = os.RemoveAll(dir) })
	h := &Harness{name: p.Name, releases: p.Releases, socket: filepath.Join(dir, "provider"), capigen: findCapigen(tb)}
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
	dir := tb.TempDir()
	args := []string{"import", writeTemp(tb, "live.yaml", dump), dir, "--platform", h.name, "--release", release.String()}
	if _, stderr, status := execute(tb, h.capigen, dir, h.environ(nil), slices.Concat(args, acceptAll)...); status != 0 {
		tb.Fatalf("capigen import has the exit status %d:\n%s", status, stderr)
	}
	return Input{Settings: readFile(tb, dir, "capigen.yaml"), Base: readFile(tb, dir, "base.yaml")}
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
	stdout, stderr, status := execute(tb, h.capigen, in.WorkingDir, h.environ(in.Environ), args...)
	if status != 0 && status != 1 {
		tb.Fatalf("capigen %s has the exit status %d:\n%s%s", command, status, stdout, stderr)
	}
	return []byte(strings.ReplaceAll(stdout, dir+string(filepath.Separator), ""))
}

func (h *Harness) environ(others []string) []string {
	return append([]string{providerv1.AttachVariable + "=" + h.name + "=" + h.socket}, others...)
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
