package sdktest

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// HostVariable names the environment variable that has the absolute path of capigen.
const HostVariable = "CAPIGEN_BIN"

func findCapigen(tb testing.TB) string {
	tb.Helper()
	path, err := exec.LookPath(cmp.Or(os.Getenv(HostVariable), "capigen"))
	if err != nil {
		tb.Fatalf("these tests run capigen 0.3.0 or later: %v\n"+
			"Unpack a release from https://github.com/capigen/capigen/releases, or run `make install` in a checkout. "+
			"Then put it on PATH, or set %s to its absolute path.", err, HostVariable)
	}
	return path
}

// execute runs a program in dir, with no variables but those given.
func execute(tb testing.TB, program, dir string, environ []string, args ...string) (stdout, stderr string, status int) {
	tb.Helper()
	var out, errOut strings.Builder
	cmd := exec.CommandContext(tb.Context(), program, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &out, &errOut
	cmd.Env = append([]string{"PWD=" + dir}, environ...)
	if err := cmd.Run(); cmd.ProcessState == nil {
		tb.Fatal(err)
	}
	return out.String(), errOut.String(), cmd.ProcessState.ExitCode()
}

// writeTemp writes a file that lasts as long as the test, and returns its path.
func writeTemp(tb testing.TB, name, content string) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), name)
	must(tb, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func readFile(tb testing.TB, dir, name string) string {
	tb.Helper()
	data, err := os.ReadFile(filepath.Join(dir, name))
	must(tb, err)
	return string(data)
}
