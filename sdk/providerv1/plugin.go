// Package providerv1 is version 1 of the protocol between capigen and its
// providers: the code generated from proto/capigen/provider/v1, and the
// go-plugin settings on which both sides must agree.
//
// A provider written with package sdk has no need to import it.
package providerv1

import (
	"context"
	"net"
	"os"
	"path/filepath"
	"strings"

	"github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
)

const (
	// MajorVersion is the protocol version in the handshake line.
	MajorVersion = 1

	// MaxMessageSize is the largest request or reply, in bytes.
	MaxMessageSize = 64 << 20

	// PluginName is the key of [Plugin] in a go-plugin plugin set.
	PluginName = "provider"

	// AttachVariable names the environment variable that attaches the host to a
	// running provider. Its value is NAME=SOCKET.
	AttachVariable = "CAPIGEN_ATTACH"
)

// window is HTTP/2's flow-control window. Fixing it spares each call the pings by
// which gRPC sizes it for a network.
const window = 4 << 20

// Handshake returns what tells a provider that a host started it.
func Handshake() plugin.HandshakeConfig {
	return plugin.HandshakeConfig{
		ProtocolVersion:  MajorVersion,
		MagicCookieKey:   "CAPIGEN_PLUGIN",
		MagicCookieValue: "provider",
	}
}

// Plugin carries ProviderService through go-plugin.
type Plugin struct {
	plugin.NetRPCUnsupportedPlugin

	// Service answers the calls. It is nil in the host.
	Service ProviderServiceServer
}

// GRPCServer implements [plugin.GRPCPlugin].
func (p *Plugin) GRPCServer(_ *plugin.GRPCBroker, s *grpc.Server) error {
	Register(s, p.Service)
	return nil
}

// GRPCClient implements [plugin.GRPCPlugin]. It returns a [ProviderServiceClient].
func (p *Plugin) GRPCClient(_ context.Context, _ *plugin.GRPCBroker, conn *grpc.ClientConn) (any, error) {
	return NewClient(conn), nil
}

// Register registers a provider's ProviderService, and its PoolService if it has one.
func Register(s grpc.ServiceRegistrar, provider ProviderServiceServer) {
	RegisterProviderServiceServer(s, provider)
	if pools, ok := provider.(PoolServiceServer); ok {
		RegisterPoolServiceServer(s, pools)
	}
}

// A Client calls all of a provider's services.
type Client interface {
	ProviderServiceClient
	PoolServiceClient
}

// NewClient returns a Client that uses the connection.
func NewClient(conn grpc.ClientConnInterface) Client {
	return struct {
		ProviderServiceClient
		PoolServiceClient
	}{NewProviderServiceClient(conn), NewPoolServiceClient(conn)}
}

// NewGRPCServer returns a gRPC server that takes messages of [MaxMessageSize].
func NewGRPCServer(opts []grpc.ServerOption) *grpc.Server {
	return grpc.NewServer(append(opts,
		grpc.MaxRecvMsgSize(MaxMessageSize), grpc.StaticStreamWindowSize(window), grpc.StaticConnWindowSize(window),
		// Lasting goroutines keep the deep stacks that encoding needs. More are started when all are busy.
		grpc.NumStreamWorkers(8),
	)...)
}

// DialOptions holds a client to [MaxMessageSize] in both directions.
func DialOptions() []grpc.DialOption {
	return []grpc.DialOption{
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(MaxMessageSize), grpc.MaxCallSendMsgSize(MaxMessageSize)),
		grpc.WithStaticStreamWindowSize(window), grpc.WithStaticConnWindowSize(window),
	}
}

// Dial connects to a provider that is already listening on a Unix socket.
func Dial(socket string) (*grpc.ClientConn, error) {
	return grpc.NewClient("passthrough:///provider", append(DialOptions(),
		grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithContextDialer(func(ctx context.Context, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, "unix", socket)
		}))...)
}

// SocketBase returns the directory in which to make a socket's private directory:
// the temporary directory, unless that would not do. A socket's path holds only
// 103 bytes on macOS, of which go-plugin takes up to 38, and it must fit in the
// handshake line.
func SocketBase() string {
	const fallback = "/tmp"
	dir := filepath.Clean(os.TempDir())
	if dir == fallback || len(dir) > 65 || !filepath.IsAbs(dir) || strings.ContainsAny(dir, "|\n'") || !takesSockets(dir) {
		return fallback
	}
	return dir
}

// takesSockets tries it, since dir may be missing, read-only or full.
func takesSockets(dir string) bool {
	private, err := os.MkdirTemp(dir, "capigen")
	if err != nil {
		return false
	}
	defer os.Remove(private)
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: filepath.Join(private, "socket")})
	return err == nil && listener.Close() == nil
}
