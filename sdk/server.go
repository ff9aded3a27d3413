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
	"slices"
	"sync"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/capigen/capigen/sdk/providerv1"
	"github.com/capigen/capigen/sdk/unstable/schema"
)

// releaseVersion overrides [Provider.Version]. A release build sets it with
//
//	-ldflags "-X github.com/capigen/capigen/sdk.releaseVersion=1.2.3"
var releaseVersion string

// NewServer returns the provider as a gRPC service, or the mistake in its
// definition. It is for tests and tools; a provider's main calls [Serve].
func NewServer[P, M, F any](p Provider[P, M, F]) (providerv1.ProviderServiceServer, error) {
	s := &server[P, M, F]{provider: p}
	if err := s.describe(); err != nil {
		return nil, fmt.Errorf("provider %q: %w", p.Name, err)
	}
	return s, nil
}

func (s *server[P, M, F]) describe() error {
	p := s.provider
	if p.Name == "" || p.Version == "" || p.Generate == nil {
		return errors.New("it needs a Name, a Version and a Generate function")
	}
	var schemas [3]*schema.Schema
	for i, t := range []reflect.Type{reflect.TypeFor[P](), reflect.TypeFor[M](), reflect.TypeFor[F]()} {
		derived, err := schema.Derive(t)
		if err != nil {
			return fmt.Errorf("%s: %w", t, err)
		}
		if t.Kind() != reflect.Struct || derived.Type != schema.Object {
			return fmt.Errorf("%s is not a struct", t)
		}
		schemas[i] = derived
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
	if p.discovers() {
		d.Capabilities = append(d.Capabilities, providerv1.Capability_CAPABILITY_DISCOVER)
	}
	if p.Pools != nil {
		support, settings, err := p.Pools.describe()
		if err != nil {
			return err
		}
		s.settingsSchema = settings
		d.Capabilities, d.Pools = append(d.Capabilities, providerv1.Capability_CAPABILITY_POOLS), support
	}
	for i, r := range p.Releases {
		if i > 0 && !p.Releases[i-1].asVersion().Before(r.asVersion()) {
			return fmt.Errorf("its Releases must have each once, oldest first, but %s is out of place", r)
		}
		d.Releases = append(d.Releases, r.String())
	}
	s.description, s.platformSchema, s.poolSchema, s.factsSchema = d, platform, pool, facts
	return nil
}

type server[P, M, F any] struct {
	providerv1.UnimplementedProviderServiceServer
	providerv1.UnimplementedPoolServiceServer

	provider    Provider[P, M, F]
	description *providerv1.DescribeResponse

	platformSchema, poolSchema, factsSchema *schema.Schema
	settingsSchema                          *schema.Schema // nil without Pools
}

// decode reads a call's input, and prepares out for its diagnostics.
func (s *server[P, M, F]) decode(in *providerv1.Input, out *Diagnostics) (*Request[P, M, F], error) {
	at, err := requestedRelease(in.GetRelease())
	if err != nil {
		return nil, err
	}
	out.hasErrors = len(in.GetInvalidConfigPaths())+len(in.GetInvalidFactsPaths()) > 0
	out.secrets = maskOf(in.GetSecretWords())
	s.checkConfigText(in, out)
	s.checkFactsText(in, out)
	req, err := decodeRequest[P, M, F](s.provider.Name, at, in)
	if err != nil {
		return nil, status.Error(codes.InvalidArgument, err.Error())
	}
	if served := s.provider.Releases; len(served) > 0 && !slices.Contains(served, req.Release) {
		out.Error(req.PlatformPath, CodeUnsupported, "provider %s does not serve OpenShift %s", s.provider.Name, req.Release)
	}
	return req, nil
}

func (s *server[P, M, F]) Describe(context.Context, *providerv1.DescribeRequest) (*providerv1.DescribeResponse, error) {
	return s.description, nil
}

func (s *server[P, M, F]) Generate(_ context.Context, in *providerv1.GenerateRequest) (_ *providerv1.GenerateResponse, err error) {
	defer recoverAsError(&err)
	options := in.GetOptions()
	out := &Response{Diagnostics: Diagnostics{checkOnly: options.GetCheckOnly()}, zoneFields: s.description.GetPools().GetZoneFields()}
	req, err := s.decode(in.GetInput(), &out.Diagnostics)
	if err != nil {
		return nil, err
	}
	req.Assume = options.GetAssume()
	req.Wanted = Wanted{
		ClusterAPI: options.GetFamily() != providerv1.Family_FAMILY_MACHINE_API,
		MachineAPI: options.GetFamily() != providerv1.Family_FAMILY_CLUSTER_API,
		Secrets:    !options.GetOmitSecrets(),
	}
	s.provider.Generate(req, out)
	return out.encode()
}

func (s *server[P, M, F]) Discover(ctx context.Context, in *providerv1.DiscoverRequest) (_ *providerv1.DiscoverResponse, err error) {
	if !s.provider.discovers() {
		return s.UnimplementedProviderServiceServer.Discover(ctx, in)
	}
	defer recoverAsError(&err)
	name := s.provider.Name
	out := &DiscoverResponse[F]{}
	cluster, err := s.decode(in.GetInput(), &out.Diagnostics)
	if err != nil {
		return nil, err
	}
	if s.checkPoolsText(in.GetPools(), &out.Diagnostics); out.HasErrors() {
		return &providerv1.DiscoverResponse{Diagnostics: out.Proto()}, nil
	}
	req := &DiscoverRequest[P, M, F]{
		Request: *cluster, Stream: in.GetStreamMetadata(), machinePools: in.GetPools(), checkOnly: in.GetCheckOnly(),
	}
	out.Facts, _ = decodeFacts[F](name, in.GetInput()) // a second copy of what has just been decoded

	switch {
	case !in.GetOffline() && s.provider.Discover == nil:
		out.Error(req.PlatformPath, CodeUnsupported, "provider %s asks no cloud: it has DiscoverOffline, and no Discover", name).
			Hint("pass --offline and --stream")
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
