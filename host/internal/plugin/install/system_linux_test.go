package install_test

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"testing"

	"golang.org/x/sys/unix"
)

func TestProgressOnATerminal(t *testing.T) {
	m := newMachine(t)
	handler, repo := m.registry()
	m.publishAcme(repo, "1.0.0")

	screen, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	m.Must(err)
	defer screen.Close()
	m.Must(unix.IoctlSetPointerInt(int(screen.Fd()), unix.TIOCSPTLCK, 0))
	n, err := unix.IoctlGetInt(int(screen.Fd()), unix.TIOCGPTN)
	m.Must(err)
	terminal, err := os.OpenFile(fmt.Sprint("/dev/pts/", n), os.O_RDWR|unix.O_NOCTTY, 0)
	m.Must(err)

	cmd := m.Command("plugin", "install", "oci://"+m.serve(handler.ServeHTTP)+"/acme:1.0.0")
	cmd.Stderr = terminal
	m.Must(cmd.Run())
	m.Must(terminal.Close())
	shown, _ := io.ReadAll(screen) // it ends with EIO
	if !regexp.MustCompile(`downloading acme: 0\.0 of 0\.0 MiB\r\x1b\[Knote: installed`).Match(shown) {
		t.Errorf("the terminal got %q", shown)
	}
}
