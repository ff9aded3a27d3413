package sdktest

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A Host runs capigen with a provider's real binary, in a directory of its own.
type Host struct {
	// Dir is the working directory and the home directory.
	Dir string
}

// NewHost returns a Host whose directory has the install-config, and a capigen.yaml with the release 4.17.
// The provider must have been built beside capigen.
func NewHost(tb testing.TB, config string) *Host {
	tb.Helper()
	in := Input{Config: config, Settings: "release: '4.17'\n", Options: Options{WorkingDir: tb.TempDir()}}
	return &Host{Dir: in.write(tb)}
}

// Run runs capigen with no variable but HOME and those given, and ends the test
// unless it exits with the status.
func (h *Host) Run(tb testing.TB, status int, environ []string, args ...string) (stdout, stderr string) {
	tb.Helper()
	return execute(tb, h.Dir, append([]string{"HOME=" + h.Dir}, environ...), args, status)
}

// ReadFile returns the text of a file under the Host's directory.
func (h *Host) ReadFile(tb testing.TB, name string) string {
	tb.Helper()
	data, err := os.ReadFile(filepath.Join(h.Dir, name))
	must(tb, err)
	return string(data)
}

// execute runs capigen in dir, with no variables but those given, and ends the test unless it exits with one of the statuses.
func execute(tb testing.TB, dir string, environ, args []string, statuses ...int) (stdout, stderr string) {
	tb.Helper()
	capigen, err := exec.LookPath(cmp.Or(os.Getenv("CAPIGEN_BIN"), "capigen"))
	if err != nil {
		tb.Fatalf("these tests run capigen 0.3.0 or later: %v\n"+
			"Unpack a release from https://github.com/capigen/capigen/releases, or run `make install` in a checkout. "+
			"Then put it on PATH, or set CAPIGEN_BIN to its absolute path.", err)
	}
	var out, errOut strings.Builder
	cmd := exec.CommandContext(tb.Context(), capigen, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &out, &errOut
	cmd.Env = append([]string{"PWD=" + dir}, environ...)
	if err := cmd.Run(); !slices.Contains(statuses, cmd.ProcessState.ExitCode()) {
		tb.Fatalf("%s: got the error %v, want an exit status among %d:\n%.2000s%s", cmd, err, statuses, &out, &errOut)
	}
	return out.String(), errOut.String()
}
