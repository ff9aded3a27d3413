//go:build !linux

package launch

import (
	"syscall"

	"golang.org/x/sys/unix"
)

// noExecFlag is that of a file system that is mounted noexec, in statfs(2).
const noExecFlag = unix.MNT_NOEXEC

// processAttributes gives the provider a session of its own: a process group to kill, and
// no terminal, so that a password prompt fails rather than hangs.
func processAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setsid: true}
}
