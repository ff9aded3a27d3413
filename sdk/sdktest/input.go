package sdktest

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/capigen/capigen/sdk"
)

// InfraID is the infra ID of an [Input] that gives none.
const InfraID = "test-abcde"

// The values of [Options.Only].
const (
	ClusterAPI = "cluster-api"
	MachineAPI = "machine-api"
	Workers    = "workers"
)

// An Input is one cluster and what is asked of it.
type Input struct {
	// Config and Facts are the text of install-config.yaml and facts.yaml.
	Config, Facts string
	// Settings is the text of capigen.yaml, if the cluster has one. It may extend the files in
	// the working directory. Base is the text of base.yaml, if it is not one of those.
	Settings, Base string
	// Release is the provider's oldest, unless it is set here or by Settings.
	Release sdk.Release
	Options

	// Stream and Offline are for [Harness.Discover]. Offline needs a Stream.
	Stream  string
	Offline bool
}

// Options are capigen's flags, and the environment that it runs in.
type Options struct {
	// InfraID is the constant [InfraID], unless it is set here or by Settings.
	InfraID string
	// Only, Kinds and OmitSecrets choose among the objects, as --only, --kind and --secrets omit do.
	Only            string
	Kinds           []string
	OmitSecrets     bool
	Lenient, Assume bool
	// CheckOnly runs `capigen validate`, which gives no objects and needs no credentials.
	CheckOnly bool

	// Environ is all of capigen's variables, as [os.Environ] gives them.
	Environ []string
	// WorkingDir is the test's directory if it is empty.
	WorkingDir string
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

// write puts the cluster's files in a directory of their own, and returns it.
func (in Input) write(tb testing.TB) string {
	tb.Helper()
	dir, err := os.MkdirTemp("", "sdktest") //nolint:usetesting // that path has the test's name, which JSON may escape
	must(tb, err)
	tb.Cleanup(func() { _ = os.RemoveAll(dir) })
	files := map[string]string{"install-config.yaml": in.Config, "facts.yaml": in.Facts, "capigen.yaml": in.Settings}
	if in.Base != "" {
		files["base.yaml"] = in.Base
	}
	if in.Settings != "" {
		others, err := os.ReadDir(in.WorkingDir)
		must(tb, err)
		for _, other := range others {
			if _, given := files[other.Name()]; !given {
				must(tb, os.Symlink(filepath.Join(in.WorkingDir, other.Name()), filepath.Join(dir, other.Name())))
			}
		}
	}
	for name, content := range files {
		if content != "" || name == "install-config.yaml" {
			must(tb, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
		}
	}
	return dir
}

// sets reports whether capigen.yaml has one of the keys at its top.
func (in Input) sets(keys ...string) bool {
	return regexp.MustCompile(`(?m)^(` + strings.Join(keys, "|") + `):`).MatchString(in.Settings)
}

// commonFlags returns the flags of every command that reads a cluster.
func (in Input) commonFlags(oldest sdk.Release) []string {
	flags := []string{acceptAll}
	if in.Release != (sdk.Release{}) {
		flags = append(flags, "--release", in.Release.String())
	} else if !in.sets("release", "base") {
		flags = append(flags, "--release", oldest.String())
	}
	if in.Lenient {
		flags = append(flags, "--lenient")
	}
	return flags
}

// objectFlags returns those that only the commands that build objects have.
func (in Input) objectFlags() []string {
	flags := []string{"--secrets=include"}
	if in.OmitSecrets {
		flags = []string{"--secrets=omit"}
	}
	if in.InfraID != "" || !in.sets("infraID", "base") {
		flags = append(flags, "--infra-id", cmp.Or(in.InfraID, InfraID))
	}
	if in.Only != "" {
		flags = append(flags, "--only", in.Only)
	}
	for _, kind := range in.Kinds {
		flags = append(flags, "--kind", kind)
	}
	if in.Assume {
		flags = append(flags, "--assume")
	}
	return flags
}

// acceptAll shows a provider's warnings as it has reported them, and gives its objects all the same.
const acceptAll = "--accept=refused-by-api-server,incomplete-object,placeholder,cannot-work,not-as-written,resets-replicas"
