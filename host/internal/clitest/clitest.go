// Package clitest runs the capigen command and its providers as real processes, in
// a sandbox. Both are the test's own binary under another name, so nothing is built.
package clitest

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/capigen/capigen/host/internal/cli"
	"github.com/capigen/capigen/sdk"
)

// Version is the host's in tests.
const Version = "9.9.9"

// Main is a package's TestMain. Started as capigen, or as the provider [Acme], it
// is that program. Any other programs are by the names that [Sandbox.Program] gives.
func Main(m *testing.M, programs map[string]func()) {
	switch name := filepath.Base(os.Args[0]); {
	case programs[name] != nil:
		programs[name]()
	case name == "capigen":
		cli.Main(Version)
	case name == "capigen-provider-acme":
		sdk.Serve(Acme())
	default:
		os.Exit(m.Run())
	}
}

// A Sandbox is a user's machine: a working directory, a home and a temporary directory,
// all empty, and a plugin directory with the provider acme.
type Sandbox struct {
	T *testing.T
	// Dir is the working directory, where relative paths start.
	Dir, Home, Temp, Plugins string
	// Env is all of the command's variables. A later entry wins.
	Env []string

	programs string
}

// New returns a sandbox that lasts as long as the test.
func New(t *testing.T) *Sandbox {
	t.Helper()
	root, err := os.MkdirTemp("", "cli") //nolint:usetesting // t.TempDir's path is too long for a socket
	s := &Sandbox{T: t}
	s.Must(err)
	t.Cleanup(func() { _ = os.RemoveAll(root) })
	root, err = filepath.EvalSymlinks(root)
	s.Must(err)
	for name, dir := range map[string]*string{"work": &s.Dir, "home": &s.Home, "tmp": &s.Temp, "plugins": &s.Plugins,
		"programs": &s.programs} {
		*dir = filepath.Join(root, name)
		s.Must(os.Mkdir(*dir, 0o700))
	}
	s.Env = []string{"PATH=/usr/bin:/bin", "HOME=" + s.Home, "TMPDIR=" + s.Temp, "CAPIGEN_PLUGIN_PATH=" + s.Plugins,
		"GORACE=atexit_sleep_ms=0"}
	s.Must(os.Symlink(s.Program("capigen-provider-acme"), filepath.Join(s.Plugins, "capigen-provider-acme")))
	return s
}

// Program returns the path of the test's binary under a name that [Main] knows.
func (s *Sandbox) Program(name string) string {
	s.T.Helper()
	self, err := os.Executable()
	s.Must(err)
	path := filepath.Join(s.programs, name)
	if err := os.Symlink(self, path); !errors.Is(err, fs.ErrExist) {
		s.Must(err)
	}
	return path
}

// Script makes a shell script the provider of that name, and returns its path.
func (s *Sandbox) Script(name, body string) string {
	s.T.Helper()
	path := filepath.Join(s.Plugins, "capigen-provider-"+name)
	_ = os.Remove(path)
	// A file that this process had open for writing could be "busy" in a parallel test's fork.
	write := exec.CommandContext(s.T.Context(), "sh", "-c", `cat > "$0" && chmod +x "$0"`, path)
	write.Stdin = strings.NewReader("#!/bin/sh\n" + body + "\n")
	s.Must(write.Run())
	return path
}

// Must ends the test on an error.
func (s *Sandbox) Must(err error) {
	s.T.Helper()
	if err != nil {
		s.T.Fatal(err)
	}
}

// Path resolves a path from the working directory.
func (s *Sandbox) Path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(s.Dir, name)
}

// Write writes a file, and makes its directory.
func (s *Sandbox) Write(name, content string) {
	s.T.Helper()
	s.Must(os.MkdirAll(filepath.Dir(s.Path(name)), 0o750))
	s.Must(os.WriteFile(s.Path(name), []byte(content), 0o600))
}

// Read returns a file's content.
func (s *Sandbox) Read(name string) string {
	s.T.Helper()
	data, err := os.ReadFile(s.Path(name))
	s.Must(err)
	return string(data)
}

// Exists reports whether anything is at the path.
func (s *Sandbox) Exists(name string) bool {
	_, err := os.Lstat(s.Path(name))
	return err == nil
}

// Tree returns the content of every regular file under a directory, by relative path.
func (s *Sandbox) Tree(dir string) map[string]string {
	s.T.Helper()
	files := map[string]string{}
	s.Must(fs.WalkDir(os.DirFS(s.Path(dir)), ".", func(path string, d fs.DirEntry, err error) error {
		if err == nil && d.Type().IsRegular() {
			files[path] = s.Read(filepath.Join(dir, path))
		}
		return err
	}))
	return files
}

// Command returns capigen with the arguments, not yet started.
func (s *Sandbox) Command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(s.T.Context(), s.Program("capigen"), args...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = s.Dir, s.Env, 10*time.Second
	return cmd
}

// Run runs capigen, and fails the test unless it exits with the status.
func (s *Sandbox) Run(status int, args ...string) Output {
	s.T.Helper()
	return s.Start(s.Command(args...)).Wait(status)
}

// A Process is a command that has been started.
type Process struct {
	*exec.Cmd
	sandbox        *Sandbox
	stdout, stderr bytes.Buffer
}

// Start starts a command, and collects the output that does not go elsewhere.
func (s *Sandbox) Start(cmd *exec.Cmd) *Process {
	s.T.Helper()
	p := &Process{Cmd: cmd, sandbox: s}
	if cmd.Stdout == nil {
		cmd.Stdout = &p.stdout
	}
	cmd.Stderr = &p.stderr
	s.Must(cmd.Start())
	return p
}

// Wait ends the test unless the process exits with the status; -1 means by a signal.
func (p *Process) Wait(status int) Output {
	t := p.sandbox.T
	t.Helper()
	_ = p.Cmd.Wait() // the status says it all
	if got := p.ProcessState.ExitCode(); got != status {
		t.Fatalf("%q exited with %d, want %d\nstdout:\n%.2000s\nstderr:\n%.4000s", p.Args[1:], got, status, &p.stdout, &p.stderr)
	}
	return Output{Stdout: Text{t, p.stdout.String()}, Stderr: Text{t, p.stderr.String()}}
}

// Output is what a command printed.
type Output struct {
	Stdout, Stderr Text
}

// Text is output to make assertions about.
type Text struct {
	t    *testing.T
	text string
}

func (t Text) String() string { return t.text }

// Has fails the test unless the text contains each part.
func (t Text) Has(parts ...string) Text {
	t.t.Helper()
	for _, part := range parts {
		if !strings.Contains(t.text, part) {
			t.t.Errorf("want %q in:\n%.4000s", part, t.text)
		}
	}
	return t
}

// Lacks fails the test if the text contains any part.
func (t Text) Lacks(parts ...string) Text {
	t.t.Helper()
	for _, part := range parts {
		if strings.Contains(t.text, part) {
			t.t.Errorf("want no %q in:\n%.4000s", part, t.text)
		}
	}
	return t
}

// Is fails the test unless the text is exactly that.
func (t Text) Is(want string) {
	t.t.Helper()
	if t.text != want {
		t.t.Errorf("got:\n%.4000s\nwant:\n%.4000s", t.text, want)
	}
}
