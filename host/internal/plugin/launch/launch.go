// Package launch runs a provider as a child process, through hashicorp/go-plugin,
// such that nothing the provider does can hang or crash the host, or leave files behind.
package launch

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"github.com/hashicorp/go-plugin/runner"
	"google.golang.org/grpc"

	"github.com/capigen/capigen/sdk/providerv1"
)

// HandshakeTimeout is how long a provider may take to start.
const HandshakeTimeout = 10 * time.Second

// gcSetting makes a provider in Go collect garbage less often, from the start: its own
// code could ask for that only after its packages have initialized.
const gcSetting = "GOGC=400"

// A Process is a running provider.
type Process struct {
	conn  *grpc.ClientConn
	child *child
	close func()
}

// Start runs the binary and waits for its handshake. The process is killed when ctx
// ends. Any error but ctx's is a *[Failure].
func Start(ctx context.Context, path string, handshakeTimeout time.Duration) (*Process, error) {
	c := newChild(path)
	client := plugin.NewClient(&plugin.ClientConfig{
		HandshakeConfig:  providerv1.Handshake(),
		Plugins:          plugin.PluginSet{providerv1.PluginName: &providerv1.Plugin{}},
		AllowedProtocols: []plugin.Protocol{plugin.ProtocolGRPC},
		// The timer below comes first, and says what went wrong.
		StartTimeout:     handshakeTimeout + time.Minute,
		SkipHostEnv:      true,
		UnixSocketConfig: &plugin.UnixSocketConfig{TempDir: providerv1.SocketBase()},
		GRPCDialOptions:  providerv1.DialOptions(),
		Logger:           hclog.New(&hclog.LoggerOptions{Level: hclog.Off}),
		SyncStdout:       &c.output,
		SyncStderr:       &c.output,
		RunnerFunc: func(_ hclog.Logger, cmd *exec.Cmd, socketDir string) (runner.Runner, error) {
			c.mu.Lock()
			defer c.mu.Unlock()
			c.env = slices.Concat(allowedEnv(os.Environ()), cmd.Env, []string{gcSetting})
			c.socketDir = socketDir
			return c, nil
		},
	})
	stopWatching := context.AfterFunc(ctx, c.stop)

	// This also covers the first stream, for which go-plugin waits with no deadline.
	timer := time.AfterFunc(handshakeTimeout, func() {
		c.fail(fmt.Sprintf("timed out after %s waiting for the plugin handshake", handshakeTimeout))
	})
	protocol, err := client.Client()
	if !timer.Stop() && err == nil {
		err = errors.Join(context.DeadlineExceeded, protocol.Close())
	}
	if err != nil {
		stopWatching()
		failure := c.startFailure(err)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		return nil, failure
	}

	p := &Process{conn: protocol.(*plugin.GRPCClient).Conn, child: c}
	p.close = sync.OnceFunc(func() {
		stopWatching()
		// A provider holds no state, so there is nothing to wait for. go-plugin's own
		// shutdown would wait for ever on a frozen process.
		c.stop()
		_ = p.conn.Close()
	})
	return p, nil
}

// Conn returns the connection to the provider.
func (p *Process) Conn() *grpc.ClientConn { return p.conn }

// Exited is closed when the provider's process has ended.
func (p *Process) Exited() <-chan struct{} { return p.child.exited }

// Output returns the head and the tail of all that the provider has printed.
func (p *Process) Output() string { return p.child.output.String() }

// Unlink removes the provider's socket, which an open connection does not need.
// From then on, even a host that is killed leaves nothing on disk.
func (p *Process) Unlink() { p.child.removeSocket() }

// CloseStdin does to the provider what the death of the host would.
func (p *Process) CloseStdin() { _ = p.child.stdin.Close() }

// Close kills the provider and whatever it has started, and removes its socket.
func (p *Process) Close() { p.close() }

// allowedEnv keeps what a program reads as it starts. A provider's own variables
// reach it in each request, once it has named them. This is hygiene, not a sandbox.
func allowedEnv(environ []string) []string {
	return slices.DeleteFunc(environ, func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		switch name {
		case "PATH", "HOME", "TMPDIR", "LANG", "LANGUAGE", "TZ", "SSL_CERT_FILE", "SSL_CERT_DIR",
			"HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "http_proxy", "https_proxy", "no_proxy":
			return false
		}
		return !strings.HasPrefix(name, "XDG_") && !strings.HasPrefix(name, "LC_")
	})
}
