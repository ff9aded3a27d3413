package sdk

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"reflect"
	"runtime/debug"
	"sync"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/capigen/capigen/sdk/internal/schema"
	"github.com/capigen/capigen/sdk/providerv1"
)

// releaseVersion overrides [Provider.Version]. A release build sets it with
//
//	-ldflags "-X github.com/capigen/capigen/sdk.releaseVersion=1.2.3"
var releaseVersion string

// NewServer returns the provider as a gRPC service, or the mistake in its
// definition. It is for tests and tools; a provider's main calls [Serve].
func NewServer[P, M, F any](p Provider[P, M, F]) (providerv1.ProviderServiceServer, error) {
	description, err := p.describe()
	if err != nil {
		return nil, fmt.Errorf("provider %q: %w", p.Name, err)
	}
	return &server[P, M, F]{provider: p, description: description}, nil
}

func (p Provider[P, M, F]) describe() (*providerv1.DescribeResponse, error) {
	if p.Name == "" || p.Version == "" || p.Generate == nil {
		return nil, errors.New("it needs a Name, a Version and a Generate function")
	}
	var schemas [3]*schema.Schema
	for i, t := range []reflect.Type{reflect.TypeFor[P](), reflect.TypeFor[M](), reflect.TypeFor[F]()} {
		s, err := schema.Derive(t)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", t, err)
		}
		if t.Kind() != reflect.Struct || s.Type != schema.Object {
			return nil, fmt.Errorf("%s is not a struct", t)
		}
		schemas[i] = s
	}
	platform, pool, facts := schemas[0], schemas[1], schemas[2]
	defaults := *pool
	defaults.Description = "Settings for every pool that does not have its own."
	platform.Properties[defaultsKey] = &defaults

	d := &providerv1.DescribeResponse{
		Name:            p.Name,
		Version:         cmp.Or(releaseVersion, p.Version),
		PlatformSchema:  platform.JSON(),
		PoolSchema:      pool.JSON(),
		FactsSchema:     facts.JSON(),
		StarterConfig:   p.StarterConfig,
		StarterFacts:    p.StarterFacts,
		GenerateEnv:     p.GenerateEnv,
		DiscoverEnv:     p.DiscoverEnv,
		ClusterApiKinds: p.ClusterAPIKinds,
		MachineApiKinds: p.MachineAPIKinds,
	}
	if p.Discover != nil {
		d.Capabilities = append(d.Capabilities, providerv1.Capability_CAPABILITY_DISCOVER)
	}
	return d, nil
}

type server[P, M, F any] struct {
	providerv1.UnimplementedProviderServiceServer

	provider    Provider[P, M, F]
	description *providerv1.DescribeResponse
}

func (s *server[P, M, F]) Describe(context.Context, *providerv1.DescribeRequest) (*providerv1.DescribeResponse, error) {
	return s.description, nil
}

func (s *server[P, M, F]) Generate(_ context.Context, in *providerv1.GenerateRequest) (_ *providerv1.GenerateResponse, err error) {
	defer recoverAsError(&err)
	req, err := decodeRequest[P, M, F](s.provider.Name, in.GetInput())
	if err != nil {
		return nil, status.Error(codes.InvalidArgument, err.Error())
	}
	options := in.GetOptions()
	req.Assume = options.GetAssume()
	req.Wanted = Wanted{
		ClusterAPI: options.GetFamily() != providerv1.Family_FAMILY_MACHINE_API,
		MachineAPI: options.GetFamily() != providerv1.Family_FAMILY_CLUSTER_API,
		Secrets:    !options.GetOmitSecrets(),
	}
	out := &Response{Diagnostics: Diagnostics{hasErrors: hasInvalid(in.GetInput()), checkOnly: options.GetCheckOnly()}}
	s.provider.Generate(req, out)
	return out.encode()
}

func (s *server[P, M, F]) Discover(ctx context.Context, in *providerv1.DiscoverRequest) (_ *providerv1.DiscoverResponse, err error) {
	if s.provider.Discover == nil {
		return s.UnimplementedProviderServiceServer.Discover(ctx, in)
	}
	defer recoverAsError(&err)
	name := s.provider.Name
	cluster, err := decodeRequest[P, M, F](name, in.GetInput())
	if err != nil {
		return nil, status.Error(codes.InvalidArgument, err.Error())
	}
	req := &DiscoverRequest[P, M, F]{Request: *cluster, Stream: in.GetStreamMetadata()}
	out := &DiscoverResponse[F]{Diagnostics: Diagnostics{hasErrors: hasInvalid(in.GetInput())}}
	out.Facts, _ = decodeFacts[F](name, in.GetInput()) // a second copy of what has just been decoded

	switch {
	case !in.GetOffline():
		defer exportEnv(in.GetInput().GetEnv())()
		ctx, cancel := withTimeToAnswer(ctx)
		defer cancel()
		s.provider.Discover(ctx, req, out)
	case s.provider.DiscoverOffline != nil:
		s.provider.DiscoverOffline(req, out)
	default:
		out.Warning(req.PlatformPath, CodeIgnored, "this platform takes no fact from stream metadata")
	}
	facts, err := json.Marshal(map[string]F{name: out.Facts})
	return &providerv1.DiscoverResponse{Facts: facts, Diagnostics: out.Proto()}, err
}

func hasInvalid(in *providerv1.Input) bool {
	return len(in.GetInvalidConfigPaths())+len(in.GetInvalidFactsPaths()) > 0
}

// withTimeToAnswer ends a little before the host stops listening, so that a slow
// cloud becomes a diagnostic that names the call, not a provider that never answered.
func withTimeToAnswer(ctx context.Context) (context.Context, context.CancelFunc) {
	deadline, ok := ctx.Deadline()
	if !ok {
		return context.WithCancel(ctx)
	}
	return context.WithDeadline(ctx, deadline.Add(-min(time.Until(deadline)/4, 2*time.Second)))
}

// processEnv is held while a call has its variables set in the process.
var processEnv sync.Mutex

// exportEnv sets the variables in the process until restore is called. Setting
// fails only for a name that no environment could have held.
func exportEnv(vars map[string]string) (restore func()) {
	processEnv.Lock()
	old := map[string]string{}
	for name, value := range vars {
		if was, ok := os.LookupEnv(name); ok {
			old[name] = was
		}
		_ = os.Setenv(name, value)
	}
	return func() {
		defer processEnv.Unlock()
		for name := range vars {
			if was, ok := old[name]; ok {
				_ = os.Setenv(name, was)
			} else {
				_ = os.Unsetenv(name)
			}
		}
	}
}

// recoverAsError makes a panic fail one call, not every cluster that the process serves.
func recoverAsError(err *error) {
	if r := recover(); r != nil {
		*err = status.Error(codes.Internal, validUTF8(fmt.Sprintf("panic: %v\n%s", r, debug.Stack())))
	}
}
