package sdktest

import (
	"strings"
	"testing"
)

// A Host runs capigen with a provider's real binary, in a directory of its own.
type Host struct {
	// Dir is the working directory and the home directory.
	Dir string

	capigen string
}

// NewHost returns a Host whose directory has the install-config, and a capigen.yaml with the release 4.17.
// The provider must have been built beside capigen.
func NewHost(tb testing.TB, config string) *Host {
	tb.Helper()
	in := Input{Config: config, Settings: "release: '4.17'\n", Options: Options{WorkingDir: tb.TempDir()}}
	return &Host{Dir: in.write(tb), capigen: findCapigen(tb)}
}

// Run runs capigen with no variable but HOME and those given, and ends the test
// unless it exits with the status.
func (h *Host) Run(tb testing.TB, status int, environ []string, args ...string) (stdout, stderr string) {
	tb.Helper()
	stdout, stderr, got := execute(tb, h.capigen, h.Dir, append([]string{"HOME=" + h.Dir}, environ...), args...)
	if got != status {
		tb.Fatalf("capigen %s: got the exit status %d, want %d:\n%s", strings.Join(args, " "), got, status, stderr)
	}
	return stdout, stderr
}

// ReadFile returns the text of a file under the Host's directory.
func (h *Host) ReadFile(tb testing.TB, name string) string {
	tb.Helper()
	return readFile(tb, h.Dir, name)
}
