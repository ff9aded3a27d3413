package sdk

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"net"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"

	"github.com/capigen/capigen/sdk/providerv1"
)

// Serve is all that a provider's main does. It serves the host that started the
// process, and returns when the host is done with it.
//
// Started by hand with --debug, say under a debugger, it prints how to attach
// capigen to it, and serves until it is interrupted.
func Serve[P, M, F any](p Provider[P, M, F]) {
	if err := serve(p); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func serve[P, M, F any](p Provider[P, M, F]) error {
	flags := flag.NewFlagSet(filepath.Base(os.Args[0]), flag.ExitOnError)
	debug := flags.Bool("debug", false, "serve until interrupted, and print how to attach capigen")
	_ = flags.Parse(os.Args[1:]) // it exits on an error

	go p.prepare()
	server, err := NewServer(p)
	if err != nil {
		return err
	}
	handshake := providerv1.Handshake()
	switch {
	case *debug:
		return serveDebug(p.Name, server)
	case os.Getenv(handshake.MagicCookieKey) != handshake.MagicCookieValue:
		return fmt.Errorf("this is the capigen provider for %s, which capigen starts by itself; to debug it, pass --debug", p.Name)
	}
	go exitWithHost(os.Stdin)
	// Cloud SDKs pass os.Stdin to login helpers, and one that prompts would wait on the host's pipe for ever.
	if os.Stdin, err = os.Open(os.DevNull); err != nil {
		return err
	}
	plugin.Serve(&plugin.ServeConfig{
		HandshakeConfig: handshake,
		Plugins:         plugin.PluginSet{providerv1.PluginName: &providerv1.Plugin{Service: server}},
		GRPCServer:      providerv1.NewGRPCServer,
		// go-plugin reports a socket that it cannot open only to its logger.
		Logger: hclog.New(&hclog.LoggerOptions{Level: hclog.Error, DisableTime: true}),
	})
	return nil
}

// prepare fills encoding/json's type cache while the host connects. That takes
// longer than the first call itself.
func (p Provider[P, M, F]) prepare() {
	for _, value := range append([]any{new(wireConfig[M]), new(P), new(F)}, p.Types...) {
		_, _ = json.Marshal(value) // a real call reports what cannot be encoded
	}
}

// exitWithHost ends the process when stdin ends, which is how it
// learns that the host was killed. The host could not clean up, so this does.
func exitWithHost(stdin io.Reader) {
	_, _ = io.Copy(io.Discard, stdin)
	if dir := os.Getenv(plugin.EnvUnixSocketDir); dir != "" {
		sockets, _ := os.ReadDir(dir)
		for _, socket := range sockets {
			if socket.Type() == os.ModeSocket {
				_ = os.Remove(filepath.Join(dir, socket.Name()))
			}
		}
		_ = os.Remove(dir)
	}
	os.Exit(0)
}

func serveDebug(name string, server providerv1.ProviderServiceServer) error {
	dir, err := os.MkdirTemp(providerv1.SocketBase(), "capigen")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	socket := filepath.Join(dir, "debug")
	listener, err := new(net.ListenConfig).Listen(ctx, "unix", socket)
	if err != nil {
		return err
	}
	s := providerv1.NewGRPCServer(nil)
	providerv1.Register(s, server)
	context.AfterFunc(ctx, s.Stop)

	fmt.Fprintf(os.Stderr, "The %s provider is waiting. To attach capigen, run this in its shell:\n", name)
	fmt.Printf("export %s='%s=%s'\n", providerv1.AttachVariable, name, socket)
	return s.Serve(listener)
}
