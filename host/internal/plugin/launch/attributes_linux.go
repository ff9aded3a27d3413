package launch

import (
	"syscall"

	"golang.org/x/sys/unix"
)

// noExecFlag is that of a file system that is mounted noexec, in statfs(2).
const noExecFlag = unix.ST_NOEXEC

// processAttributes gives the provider a session of its own: a process group to kill, and
// no terminal, so that a password prompt fails rather than hangs. The kernel kills it with
// the host, even if it does not watch stdin.
func processAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setsid: true, Pdeathsig: syscall.SIGKILL}
}
