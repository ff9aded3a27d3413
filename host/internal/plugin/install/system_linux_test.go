package install_test

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

// terminal returns the two ends of a new pseudo-terminal.
func (m machine) terminal() (screen, terminal *os.File) {
	screen, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	m.Must(err)
	m.T.Cleanup(func() { _ = screen.Close() })
	m.Must(unix.IoctlSetPointerInt(int(screen.Fd()), unix.TIOCSPTLCK, 0))
	n, err := unix.IoctlGetInt(int(screen.Fd()), unix.TIOCGPTN)
	m.Must(err)
	terminal, err = os.OpenFile(fmt.Sprint("/dev/pts/", n), os.O_RDWR|unix.O_NOCTTY, 0)
	m.Must(err)
	m.T.Cleanup(func() { _ = terminal.Close() })
	return screen, terminal
}

func TestProgressOnATerminal(t *testing.T) {
	m := newMachine(t)
	handler, repo := m.registry()
	m.publishAcme(repo, "1.0.0")
	screen, terminal := m.terminal()

	cmd := m.Command("plugin", "install", "oci://"+m.serve(handler.ServeHTTP)+"/acme:1.0.0")
	cmd.Stderr = terminal
	m.Must(cmd.Run())
	m.Must(terminal.Close())
	shown, _ := io.ReadAll(screen) // it ends with EIO
	if !regexp.MustCompile(`downloading acme: 0\.0 of 0\.0 MiB\r\x1b\[Knote: installed`).Match(shown) {
		t.Errorf("the terminal got %q", shown)
	}
}

func TestAProviderCannotPromptOnTheTerminal(t *testing.T) {
	m := newMachine(t)
	m.put("acme", strings.Replace(m.binary("acme", "1.0.0"), "\n", "\n(read -r password </dev/tty)\n", 1))
	cmd := m.Command("generate")
	_, cmd.Stdin = m.terminal()
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	m.Start(cmd).Wait(0).Stdout.Has("kind: AcmeCluster")
}

func TestStoreMountedNoexec(t *testing.T) {
	m := newMachine(t)
	// The mount is private to the command, and ends with it.
	withNoexecHome := func(args ...string) *exec.Cmd {
		const script = `mount -t tmpfs -o noexec tmpfs "$HOME" && exec "$@"`
		cmd := exec.CommandContext(t.Context(), "unshare", append([]string{"-r", "-m", "sh", "-c", script, "sh"}, args...)...)
		cmd.Dir, cmd.Env = m.Dir, m.Env
		return cmd
	}
	if out, err := withNoexecHome("true").CombinedOutput(); err != nil {
		t.Skipf("cannot mount in a user namespace: %v: %s", err, out)
	}
	m.Write("acme", m.binary("acme", "1.0.0"))
	m.Start(withNoexecHome(m.Program("capigen"), "plugin", "install", "acme")).Wait(3).
		Stderr.Has(m.store(), "mounted noexec", "XDG_DATA_HOME").Lacks("chmod")
}
