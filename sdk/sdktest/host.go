package sdktest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// HostVariable names the environment variable that has the absolute path of a
// capigen binary, for [NewHost].
const HostVariable = "CAPIGEN_BIN"

// A Host runs the real capigen, and so a provider's real binary, in a directory of its own.
type Host struct {
	// Dir is the working directory and the home directory.
	Dir string

	binary string
}

// NewHost returns a Host whose directory has the install-config. It skips the test
// unless [HostVariable] is set. The provider must have been built beside that binary.
func NewHost(tb testing.TB, config string) *Host {
	tb.Helper()
	h := &Host{Dir: tb.TempDir(), binary: os.Getenv(HostVariable)}
	if h.binary == "" {
		tb.Skipf("set %s to the absolute path of capigen, with the provider beside it", HostVariable)
	}
	must(tb, os.WriteFile(filepath.Join(h.Dir, "install-config.yaml"), []byte(config), 0o600))
	return h
}

// Run runs capigen with no variable but HOME and those given, and ends the test
// unless it exits with the status.
func (h *Host) Run(tb testing.TB, status int, environ []string, args ...string) (stdout, stderr string) {
	tb.Helper()
	var out, errOut strings.Builder
	cmd := exec.CommandContext(tb.Context(), h.binary, args...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = h.Dir, append([]string{"HOME=" + h.Dir}, environ...), &out, &errOut
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != status {
		tb.Fatalf("capigen %s: got %v, want status %d:\n%s", strings.Join(args, " "), err, status, &errOut)
	}
	return out.String(), errOut.String()
}

// ReadFile returns the text of a file under the Host's directory.
func (h *Host) ReadFile(tb testing.TB, name string) string {
	tb.Helper()
	data, err := os.ReadFile(filepath.Join(h.Dir, name))
	must(tb, err)
	return string(data)
}
