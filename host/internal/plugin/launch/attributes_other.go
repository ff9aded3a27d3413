//go:build !linux

package launch

import "syscall"

// processAttributes gives the provider a process group of its own.
func processAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true}
}
