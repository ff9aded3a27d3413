// Package sandbox gives a test the machine of a user who has installed capigen, and
// has no credentials, no settings and no network.
package sandbox

import (
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// A Sandbox is a home, a working directory and an environment.
type Sandbox struct {
	T *testing.T
	// Dir is the working directory, where relative paths start. Paths that start with "~/" are in Home.
	Dir, Home string
	// Env is all the variables that commands get. A later entry wins.
	Env []string
	// Nowhere is the URL of a server that fails the test when it is called.
	Nowhere string

	host string
}

// New returns an empty sandbox for the host at $CAPIGEN_BIN, or else in bin/.
func New(t *testing.T) *Sandbox {
	t.Helper()
	host := os.Getenv("CAPIGEN_BIN")
	if host == "" {
		host = Repo("bin/capigen")
	}
	if _, err := os.Stat(host); err != nil {
		t.Fatalf("%v; run `make` first", err)
	}
	nowhere := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		t.Errorf("a command used the network: %s %s", r.Method, r.RequestURI)
		w.WriteHeader(http.StatusForbidden)
	}))
	t.Cleanup(nowhere.Close)

	root := t.TempDir()
	s := &Sandbox{T: t, Dir: filepath.Join(root, "work"), Home: filepath.Join(root, "home"), Nowhere: nowhere.URL, host: host}
	s.Env = []string{
		"HOME=" + s.Home,
		"PATH=" + strings.Join([]string{filepath.Dir(host), Repo("e2e/testdata/standins"), os.Getenv("PATH")}, ":"),
		"HTTP_PROXY=" + s.Nowhere, "HTTPS_PROXY=" + s.Nowhere, "AWS_ENDPOINT_URL=" + s.Nowhere, "AWS_EC2_METADATA_DISABLED=true",
		"GIT_CONFIG_NOSYSTEM=1",
	}
	s.Must(os.Mkdir(s.Dir, 0o700))
	s.Write("~/.gitconfig", "[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n[maintenance]\nauto = false\n")
	return s
}

// Repo returns the absolute path of a file in capigen's repository, for a test in e2e/.
func Repo(name string) string {
	path, err := filepath.Abs(filepath.Join("..", name))
	if err != nil {
		panic(err) // a test has a working directory
	}
	return path
}

// Must ends the test on an error.
func (s *Sandbox) Must(err error) {
	if err != nil {
		s.T.Helper()
		s.T.Fatal(err)
	}
}

// AnyStatus lets a command exit as it will.
const AnyStatus = -1

// Output is how a command ended.
type Output struct {
	Stdout, Stderr string
	Status         int
}

// Run runs a program, and ends the test unless it exits with the status.
func (s *Sandbox) Run(status int, program string, args ...string) Output {
	s.T.Helper()
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(s.T.Context(), program, args...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = s.Dir, s.Env, &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		s.T.Fatal(err)
	}
	out := Output{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
	if status != AnyStatus && out.Status != status {
		s.T.Fatalf("%s: exit status %d, want %d\n%.2000s\n%s", cmd, out.Status, status, out.Stdout, out.Stderr)
	}
	return out
}

// Capigen runs the host, and ends the test unless it exits with the status.
func (s *Sandbox) Capigen(status int, args ...string) Output {
	s.T.Helper()
	return s.Run(status, s.host, args...)
}

// Shell runs a script up to its first failure, and ends the test unless it exits with the status.
func (s *Sandbox) Shell(status int, script string) Output {
	s.T.Helper()
	return s.Run(status, "sh", "-euc", script)
}

// Git runs a Git command that must succeed, and returns what it printed.
func (s *Sandbox) Git(args ...string) string {
	s.T.Helper()
	return s.Run(0, "git", args...).Stdout
}
