package conformance_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"net"
	"os"
	"path/filepath"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/emptypb"

	"github.com/capigen/capigen/host/internal/clitest"
	"github.com/capigen/capigen/sdk"
	pb "github.com/capigen/capigen/sdk/providerv1"
)

func TestMain(m *testing.M) {
	programs := map[string]func(){"plain": variant{}.serve, "older": older().serve, "newer": newer().serve, "recorder": recorder().serve}
	for name, v := range soundVariants() {
		programs[name] = v.serve
	}
	for name, fault := range faults() {
		programs[name] = fault.serve
	}
	clitest.Main(m, programs)
}

// A variant is the provider acme with some change. It serves by hand, as a provider
// in another language does, so that every part of the protocol can be broken.
type variant struct {
	describe func(*pb.DescribeResponse)
	// generate may change acme's reply.
	generate func(*pb.GenerateRequest, *pb.GenerateResponse) error
	// pools gives acme real MachineSets and pool settings, and may change the replies about those.
	pools func(reply any) error
	// server replaces the options of the gRPC server.
	server []grpc.ServerOption

	silent, noDiscover, noShutdown, ignoresStdin bool
}

func (v variant) serve() {
	socket := filepath.Join(os.Getenv("PLUGIN_UNIX_SOCKET_DIR"), "socket")
	listener, err := net.Listen("unix", socket)
	if err != nil {
		log.Fatal(err)
	}
	provider := clitest.Acme()
	if v.pools != nil {
		provider = clitest.AcmeWithPools()
	}
	provider.Releases = sdk.Releases()
	acme, err := sdk.NewServer(provider)
	if err != nil {
		log.Fatal(err)
	}
	if v.server == nil {
		v.server = []grpc.ServerOption{grpc.MaxRecvMsgSize(pb.MaxMessageSize)}
	}
	server := grpc.NewServer(append(v.server, grpc.UnaryInterceptor(v.changePools))...)
	pb.RegisterPoolServiceServer(server, acme.(pb.PoolServiceServer))
	pb.RegisterProviderServiceServer(server, service{acme, v})
	if !v.noShutdown {
		exit := func(any, context.Context, func(any) error, grpc.UnaryServerInterceptor) (any, error) {
			go server.Stop()
			return &emptypb.Empty{}, nil
		}
		server.RegisterService(&grpc.ServiceDesc{ServiceName: "plugin.GRPCController",
			Methods: []grpc.MethodDesc{{MethodName: "Shutdown", Handler: exit}}}, nil)
	}
	if !v.ignoresStdin {
		go func() {
			_, _ = io.Copy(io.Discard, os.Stdin)
			server.Stop()
		}()
	}
	if v.silent {
		return
	}
	fmt.Printf("1|1|unix|%s|grpc\n", socket)
	_ = server.Serve(listener)
}

func (v variant) changePools(ctx context.Context, in any, _ *grpc.UnaryServerInfo, handler grpc.UnaryHandler) (any, error) {
	reply, err := handler(ctx, in)
	if err == nil && v.pools != nil {
		err = v.pools(reply)
	}
	return reply, err
}

type service struct {
	pb.ProviderServiceServer
	variant
}

func (s service) Describe(ctx context.Context, in *pb.DescribeRequest) (*pb.DescribeResponse, error) {
	reply, err := s.ProviderServiceServer.Describe(ctx, in)
	if err != nil {
		return nil, err
	}
	reply.Releases = nil
	if s.describe != nil {
		s.describe(reply)
	}
	return reply, err
}

func (s service) Generate(ctx context.Context, in *pb.GenerateRequest) (*pb.GenerateResponse, error) {
	reply, err := s.ProviderServiceServer.Generate(ctx, in)
	if err == nil && s.generate != nil {
		err = s.generate(in, reply)
	}
	return reply, err
}

func (s service) Discover(ctx context.Context, in *pb.DiscoverRequest) (*pb.DiscoverResponse, error) {
	if s.noDiscover {
		return pb.UnimplementedProviderServiceServer{}.Discover(ctx, in)
	}
	return s.ProviderServiceServer.Discover(ctx, in)
}
