package launch

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"
)

// gracePeriod bounds each wait for something that should follow a kill at once.
const gracePeriod = 300 * time.Millisecond

// child is go-plugin's [runner.Runner] for one provider. go-plugin gets nothing
// from it but a checked handshake line: stray output would fail its start, and an
// odd line of JSON on stderr would panic it.
type child struct {
	path      string
	env       []string
	socketDir string
	output    excerpt

	cmd       *exec.Cmd
	stdin     *os.File      // the provider exits when this closes, as it does when the host dies
	pipes     []*os.File    // our ends of its stdout and stderr
	handshake io.ReadCloser // for go-plugin
	exited    chan struct{}
	drained   chan struct{} // closed when both pipes have ended

	mu      sync.Mutex
	stopped bool
	cause   string // why the host gave up on it
}

func newChild(path string) *child {
	return &child{path: path, exited: make(chan struct{}), drained: make(chan struct{})}
}

func (c *child) Start(context.Context) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.stopped {
		return context.Canceled
	}
	stdinR, stdinW, err1 := os.Pipe()
	stdoutR, stdoutW, err2 := os.Pipe()
	stderrR, stderrW, err3 := os.Pipe()
	defer closeAll(stdinR, stdoutW, stderrW)
	c.stdin, c.pipes = stdinW, []*os.File{stdoutR, stderrR}
	if err := errors.Join(err1, err2, err3); err != nil {
		return err
	}

	cmd := &exec.Cmd{Path: c.path, Env: c.env, Stdin: stdinR, Stdout: stdoutW, Stderr: stderrW, SysProcAttr: processAttributes()}
	started := make(chan error)
	go c.run(cmd, started)
	if err := <-started; err != nil {
		closeAll(c.pipes...)
		return err
	}
	c.cmd = cmd

	forPlugin, handshake := io.Pipe()
	c.handshake = forPlugin
	var readers sync.WaitGroup
	readers.Go(func() { c.readStdout(stdoutR, handshake) })
	readers.Go(func() { _, _ = io.Copy(&c.output, stderrR) })
	go func() {
		readers.Wait()
		close(c.drained)
	}()
	return nil
}

// run starts the process and reaps it, which go-plugin would do only once the
// pipes have ended: never, if a grandchild holds one.
func (c *child) run(cmd *exec.Cmd, started chan<- error) {
	// Linux sends the signal of processAttributes when the starting thread ends.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	err := cmd.Start()
	started <- err
	if err != nil {
		return
	}
	_ = cmd.Wait() // cmd.ProcessState tells how it ended
	killGroup(cmd)
	close(c.exited)
	// A grandchild that has left the group may still hold the pipes.
	waitBriefly(c.drained)
	closeAll(c.pipes...)
}

// fail records why the host gives up on the provider, and stops it.
func (c *child) fail(cause string) {
	c.mu.Lock()
	if c.cause == "" && !c.stopped {
		c.cause = cause
	}
	c.mu.Unlock()
	c.stop()
}

// stop ends the process and its group, and frees all that it had. It may be
// called at any time, and more than once.
func (c *child) stop() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.cmd != nil && !c.stopped {
		c.kill()
		waitBriefly(c.exited)
	}
	c.stopped = true
	closeAll(c.stdin)
	c.removeSocket()
}

// kill signals a process that was started, and its group. It does not wait.
func (c *child) kill() {
	select {
	case <-c.exited:
	default:
		killGroup(c.cmd)
		_ = c.cmd.Process.Kill() // in case it has left its own group
	}
}

func (c *child) removeSocket() {
	if c.socketDir != "" {
		_ = os.RemoveAll(c.socketDir)
	}
}

func killGroup(cmd *exec.Cmd) { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }

func closeAll(files ...*os.File) {
	for _, f := range files {
		_ = f.Close() // also for a file that is nil or closed
	}
}

// waitBriefly reports whether done is closed within the grace period.
func waitBriefly(done <-chan struct{}) bool {
	select {
	case <-done:
		return true
	case <-time.After(gracePeriod):
		return false
	}
}

// The rest of runner.Runner.

func (c *child) Stdout() io.ReadCloser           { return c.handshake }
func (c *child) Stderr() io.ReadCloser           { return io.NopCloser(strings.NewReader("")) }
func (c *child) Name() string                    { return c.path }
func (c *child) ID() string                      { return strconv.Itoa(c.cmd.Process.Pid) }
func (c *child) Diagnose(context.Context) string { return "" }

// Kill is called when the start has failed. [Start] stops the child itself, once
// it has seen how that ends by itself.
func (c *child) Kill(context.Context) error { return nil }

func (c *child) Wait(context.Context) error {
	<-c.exited
	return nil
}

func (c *child) PluginToHost(network, address string) (string, string, error) {
	return network, address, nil
}

func (c *child) HostToPlugin(network, address string) (string, string, error) {
	return network, address, nil
}
