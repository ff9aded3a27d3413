// Package sdktest tests a provider as its users meet it: from the text of an
// install-config, through the host's own reader and real gRPC, to YAML and
// diagnostics with line numbers.
package sdktest

import (
	"cmp"
	"errors"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/driver"
	"github.com/capigen/capigen/sdk/providerv1"
)

// InfraID is the infra ID of an [Input] that gives none.
const InfraID = "test-abcde"

// A Harness is a running provider. It is safe for concurrent use.
type Harness struct {
	provider *driver.Provider
}

// New serves the provider on a Unix socket until the test ends.
func New[P, M, F any](tb testing.TB, p sdk.Provider[P, M, F]) *Harness {
	tb.Helper()
	service, err := sdk.NewServer(p)
	must(tb, err)
	dir, err := os.MkdirTemp(providerv1.SocketBase(), "sdktest") //nolint:usetesting // that path may be too long for a socket
	must(tb, err)
	tb.Cleanup(func() { _ = os.RemoveAll(dir) })
	socket := filepath.Join(dir, "provider")
	listener, err := new(net.ListenConfig).Listen(tb.Context(), "unix", socket)
	must(tb, err)

	server := providerv1.NewGRPCServer(nil)
	providerv1.Register(server, service)
	go func() { _ = server.Serve(listener) }() // a failure shows in the calls
	tb.Cleanup(server.Stop)

	conn, err := providerv1.Dial(socket)
	must(tb, err)
	tb.Cleanup(func() { _ = conn.Close() })
	provider, err := driver.Describe(tb.Context(), providerv1.NewClient(conn), "0.0.0-test")
	must(tb, err)
	return &Harness{provider}
}

// An Input is one cluster and what is asked of it.
type Input struct {
	// Config and Facts are the text of install-config.yaml and facts.yaml.
	Config, Facts string
	// Settings is the text of capigen.yaml, if the cluster has one. What it extends, and its
	// base, are read from the working directory. Its release is the default of Release;
	// its infra ID and options are the host's to apply, and have no effect here.
	Settings string
	// Options has [InfraID], no variables and the test's directory, unless it says otherwise.
	driver.Options

	// Stream and Offline are for [Harness.Discover].
	Stream  string
	Offline bool
}

// Load reads a directory with install-config.yaml, and perhaps facts.yaml, capigen.yaml
// and env, which has a NAME=value on each line. The directory is the Input's working directory.
func Load(tb testing.TB, dir string) Input {
	tb.Helper()
	read := func(name string, optional bool) string {
		data, err := os.ReadFile(filepath.Join(dir, name))
		if !optional || !errors.Is(err, fs.ErrNotExist) {
			must(tb, err)
		}
		return string(data)
	}
	in := Input{Config: read("install-config.yaml", false), Facts: read("facts.yaml", true), Settings: read("capigen.yaml", true)}
	in.WorkingDir = dir
	for line := range strings.Lines(read("env", true)) {
		in.Environ = append(in.Environ, strings.TrimSpace(line))
	}
	return in
}

// Generate runs the provider on a cluster. It ends the test if the provider
// panics or breaks the protocol, but not if it refuses the input.
func (h *Harness) Generate(tb testing.TB, in Input) Result {
	tb.Helper()
	return h.call(tb, in, func(c *driver.Cluster, opts driver.Options) (*driver.Result, error) {
		return h.provider.Generate(tb.Context(), c, opts)
	})
}

// Discover asks the provider for a cluster's facts. While it runs, the provider's
// variables from the Input are set in the test's process.
func (h *Harness) Discover(tb testing.TB, in Input) Result {
	tb.Helper()
	return h.call(tb, in, func(c *driver.Cluster, opts driver.Options) (*driver.Result, error) {
		return h.provider.Discover(tb.Context(), c, driver.DiscoverOptions{Options: opts, Stream: []byte(in.Stream), Offline: in.Offline})
	})
}

func (h *Harness) call(tb testing.TB, in Input, call func(*driver.Cluster, driver.Options) (*driver.Result, error)) Result {
	tb.Helper()
	var err error
	in.WorkingDir, err = filepath.Abs(in.WorkingDir)
	must(tb, err)

	cluster := driver.ReadFiles(in.files(tb))
	if !cluster.Imported() {
		in.InfraID = cmp.Or(in.InfraID, InfraID)
	}
	if cluster.Platform() != h.provider.Name() {
		return Result{cluster.Refuse(in.Options, "the provider under test is "+h.provider.Name(), "")}
	}
	result, err := call(cluster, in.Options)
	if err != nil {
		tb.Fatalf("the provider failed: %v", err)
	}
	return Result{result}
}

// files returns the Input's files, and takes its release from them unless it has one.
func (in *Input) files(tb testing.TB) driver.Files {
	tb.Helper()
	files := driver.Files{
		Config: driver.File{Name: "install-config.yaml", Data: []byte(in.Config)},
		Facts:  driver.File{Name: "facts.yaml", Data: []byte(in.Facts)},
	}
	if in.Settings == "" {
		return files
	}
	read := func(path string) ([]byte, error) { return os.ReadFile(filepath.Join(in.WorkingDir, path)) }
	files.Settings = driver.ReadSettings(driver.File{Name: "capigen.yaml", Data: []byte(in.Settings)}, read)
	if base := files.Settings.Base; base != "" {
		data, err := read(base)
		must(tb, err)
		files.Config = driver.File{Name: base, Data: data}
	} else if release := files.Settings.Release; release != "" && in.Release == (sdk.Release{}) {
		in.Release = Release(tb, release)
	}
	return files
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
