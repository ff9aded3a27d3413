// Package kubectl reads running clusters through the user's own oc or kubectl, so that their
// logins work as they are. It starts no shell, and runs only `config view` and `get`.
//
// What the program writes to stderr may quote a kubeconfig or a token. So no error
// of this package quotes it: each says in words of its own what has gone wrong.
package kubectl

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"sync"
	"syscall"
	"time"

	"github.com/capigen/capigen/host/internal/diag"
)

// A Client runs the program for any number of clusters. It is safe for concurrent use.
type Client struct {
	// Kubeconfig is a file. If it is empty, the program finds its own.
	Kubeconfig string
	// Timeout is how long a cluster may take over all that [Client.Get] asks of it.
	Timeout time.Duration
	// MaxSize is the largest answer, in bytes.
	MaxSize int

	once   sync.Once
	path   string
	config config
	err    error
}

// load finds the program and reads the kubeconfig, once.
func (c *Client) load(ctx context.Context) error {
	c.once.Do(func() {
		c.path, c.err = findProgram()
		if c.err == nil {
			c.config, c.err = c.readConfig(ctx)
		}
	})
	return c.err
}

func findProgram() (string, error) {
	for _, name := range []string{"oc", "kubectl"} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", diag.WithHint(errors.New("neither oc nor kubectl is on PATH"), "install one of them, or use a dump")
}

// program returns "oc" or "kubectl".
func (c *Client) program() string { return filepath.Base(c.path) }

// An exitError is a run of the program that has failed.
type exitError struct {
	error
	// stderr is to be searched, and never shown.
	stderr string
	// prompted is set if it has asked for a user's name, as it does in a context with no login.
	prompted bool
}

// run returns what the program prints. If it ends by itself with an error, that is an [*exitError].
func (c *Client) run(ctx context.Context, args ...string) ([]byte, error) {
	if c.Kubeconfig != "" {
		args = append(args, "--kubeconfig="+c.Kubeconfig)
	}
	stdout, stderr := &limitedBuffer{limit: c.MaxSize}, &limitedBuffer{limit: c.MaxSize}
	cmd := exec.CommandContext(ctx, c.path, args...)
	cmd.Stdout, cmd.Stderr = stdout, stderr
	// A session of its own has no terminal, so that a prompt fails rather than hangs.
	// It is also a process group, by which a login plugin ends with the program.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	cmd.WaitDelay = time.Second // a plugin may leave an agent behind, which keeps the pipes open

	err := cmd.Run()
	switch {
	case stdout.full:
		return nil, fmt.Errorf("the answer is larger than %d MiB", c.MaxSize>>20)
	case err == nil || errors.Is(err, exec.ErrWaitDelay):
		return stdout.data.Bytes(), nil
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case cmd.ProcessState == nil:
		return nil, fmt.Errorf("%s cannot be started: %w", c.program(), err)
	}
	return nil, &exitError{
		error:    fmt.Errorf("%s has failed, with %s", c.program(), cmd.ProcessState),
		stderr:   stderr.data.String(),
		prompted: bytes.HasPrefix(stdout.data.Bytes(), []byte("Please enter Username")),
	}
}

// withTimeout returns a context that ends with an error about the subject, such as "the cluster".
func withTimeout(ctx context.Context, timeout time.Duration, subject string) (context.Context, context.CancelFunc) {
	late := fmt.Errorf("%s did not answer within %s", subject, timeout)
	return context.WithTimeoutCause(ctx, timeout, diag.WithHint(late, "--timeout gives it longer"))
}

// A limitedBuffer refuses what is over its limit, which closes the program's pipe.
type limitedBuffer struct {
	data  bytes.Buffer
	limit int
	full  bool
}

func (b *limitedBuffer) Write(p []byte) (int, error) {
	if b.data.Len()+len(p) > b.limit {
		b.full = true
		return 0, bytes.ErrTooLarge
	}
	return b.data.Write(p)
}
