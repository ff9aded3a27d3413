package launch

import "syscall"

// processAttributes gives the provider a process group of its own, and has the
// kernel kill it with the host, even if it does not watch stdin.
func processAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
