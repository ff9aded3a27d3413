package launch

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/capigen/capigen/sdk/providerv1"
)

// A Failure is a provider's fault, in words for its user.
type Failure struct {
	// Cause follows the provider's name in a sentence: "exited with status 2".
	Cause string
	// Output is the head and the tail of what it printed, raw.
	Output string
	// Fatal is set when the process is gone, and with it any other call in flight.
	Fatal bool
	// Died is set when it ended by itself, and the host did not have to stop it.
	Died bool
}

func (f *Failure) Error() string { return f.Cause }

// startFailure stops the child, and explains go-plugin's error.
func (c *child) startFailure(err error) *Failure {
	ended := c.cmd != nil && waitBriefly(c.exited)
	c.stop()
	return &Failure{Cause: cmp.Or(c.cause, c.startCause(err, ended)), Output: c.finalOutput(), Fatal: true, Died: ended && c.cause == ""}
}

func (c *child) startCause(err error, ended bool) string {
	switch {
	case c.socketDir == "":
		return "cannot be started: there is no place for its socket (" + err.Error() + "); set TMPDIR to a writable directory"
	case errors.Is(err, fs.ErrPermission):
		return permissionCause(c.path)
	case errors.Is(err, syscall.ENOEXEC):
		return "is not a program for this machine"
	case errors.Is(err, fs.ErrNotExist):
		return "cannot be started: it, or the interpreter that it names, does not exist"
	case c.cmd == nil:
		return "cannot be started: " + err.Error()
	case ended && c.cmd.ProcessState.Success():
		return "is not a capigen provider: it ended with no handshake"
	case ended:
		return "ended as it started (" + c.cmd.ProcessState.String() + ")"
	}
	return "is not a capigen provider: it closed its output with no handshake"
}

// permissionCause tells apart the reasons for which exec(2) fails with EACCES.
func permissionCause(path string) string {
	var mount unix.Statfs_t
	switch {
	case unix.Statfs(path, &mount) == nil && mount.Flags&noExecFlag != 0:
		return "cannot be started: " + filepath.Dir(path) + " is on a file system that is mounted noexec; " +
			"use another (XDG_DATA_HOME moves the plugin store)"
	case unix.Access(path, unix.X_OK) == nil:
		return "cannot be started: the interpreter that it names is not executable, or a security policy forbids it"
	}
	return "is not executable: `chmod +x` it, or install it again"
}

func (c *child) finalOutput() string {
	if c.cmd != nil {
		waitBriefly(c.drained)
	}
	return c.output.String()
}

// Explain turns the error of a call into a Failure. The process is closed if it
// has died, or has let the call's timeout pass.
func (p *Process) Explain(err error, timeout time.Duration) *Failure {
	f := ExplainCall(err, timeout)
	if f.Fatal {
		if status.Code(err) != codes.DeadlineExceeded && waitBriefly(p.child.exited) {
			f.Cause = "ended in the middle of a call (" + p.child.cmd.ProcessState.String() + ")"
			f.Died = true
		}
		p.Close()
		f.Output = p.child.finalOutput()
	}
	return f
}

// ExplainCall is [Process.Explain] for a provider that the host did not start.
func ExplainCall(err error, timeout time.Duration) *Failure {
	s, isGRPC := status.FromError(err)
	if !isGRPC {
		return &Failure{Cause: "broke the protocol: " + err.Error()}
	}
	switch s.Code() {
	case codes.DeadlineExceeded:
		return &Failure{Cause: "did not answer within " + timeout.String() + " (see --timeout)", Fatal: true}
	case codes.Unavailable, codes.Canceled:
		return &Failure{Cause: "does not answer on its socket", Fatal: true}
	case codes.ResourceExhausted:
		// gRPC tells its own limit from a provider's status only in the text.
		if strings.Contains(s.Message(), "larger than max") && strings.HasSuffix(s.Message(), fmt.Sprintf(" %d)", providerv1.MaxMessageSize)) {
			return &Failure{Cause: fmt.Sprintf("sent a reply over the limit of %d MiB", providerv1.MaxMessageSize>>20)}
		}
	}
	var message excerpt
	_, _ = message.Write([]byte(s.Message()))
	return &Failure{Cause: "failed with gRPC status " + s.Code().String(), Output: message.String()}
}
