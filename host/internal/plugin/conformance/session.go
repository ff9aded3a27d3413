package conformance

import (
	"context"
	"slices"
	"sync"

	"google.golang.org/grpc"

	"github.com/capigen/capigen/host/internal/engine"
	"github.com/capigen/capigen/host/internal/plugin/launch"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/providerv1"
)

// A session is one process of the provider. It is safe for concurrent use.
type session struct {
	Suite
	process *launch.Process

	once     sync.Once
	wire     tap
	provider *engine.Provider
	err      error
}

// A tap sits between the engine and the provider, to see and change raw messages.
type tap struct {
	providerv1.Client

	description *providerv1.DescribeResponse
	// onGenerate, if set, gets each request before it is sent.
	onGenerate func(*providerv1.GenerateRequest)
}

func (t *tap) Describe(ctx context.Context, in *providerv1.DescribeRequest, opts ...grpc.CallOption) (*providerv1.DescribeResponse, error) {
	var err error
	t.description, err = t.Client.Describe(ctx, in, opts...)
	return t.description, err
}

func (t *tap) Generate(ctx context.Context, in *providerv1.GenerateRequest, opts ...grpc.CallOption) (*providerv1.GenerateResponse, error) {
	if t.onGenerate != nil {
		t.onGenerate(in)
	}
	return t.Client.Generate(ctx, in, opts...)
}

// describe calls Describe once, as a host does.
func (s *session) describe(ctx context.Context) (*engine.Provider, error) {
	s.once.Do(func() {
		ctx, cancel := context.WithTimeout(ctx, s.Timeout)
		defer cancel()
		s.wire.Client = providerv1.NewClient(s.process.Conn())
		if s.provider, s.err = engine.Describe(ctx, &s.wire, s.HostVersion); s.err != nil {
			s.err = s.process.Explain(s.err, s.Timeout)
		}
	})
	return s.provider, s.err
}

// generate fails if the provider does, but not if it refuses the config.
func (s *session) generate(ctx context.Context, config Config, opts engine.Options) (*engine.Generated, error) {
	opts.WorkingDir = s.WorkingDir
	return call(ctx, s, config, func(ctx context.Context, p *engine.Provider, c *engine.Cluster) (*engine.Generated, error) {
		return p.Generate(ctx, c, opts)
	})
}

func call[R engine.Result](ctx context.Context, s *session, config Config,
	do func(context.Context, *engine.Provider, *engine.Cluster) (R, error),
) (none R, _ error) {
	provider, err := s.describe(ctx)
	if err != nil {
		return none, err
	}
	cluster := config.cluster()
	if cluster.Platform() != provider.Name() {
		provider = engine.NoProvider(cluster.Platform(), "the provider under test is "+provider.Name(), "")
	}
	ctx, cancel := context.WithTimeout(ctx, s.Timeout)
	defer cancel()
	result, err := do(ctx, provider, cluster)
	report := result.Findings()
	if err != nil {
		return none, s.explain(err, report)
	}
	if i := slices.IndexFunc(report.Diagnostics, hasCode(sdk.CodeProviderBug)); i >= 0 {
		return none, &launch.Failure{Cause: report.Diagnostics[i].Summary, Output: diagnostics(result)}
	}
	return result, nil
}

// explain returns why a call has failed, without the secrets of its cluster.
func (s *session) explain(err error, report *engine.Report) error {
	failure := s.process.Explain(err, s.Timeout)
	failure.Cause, failure.Output = report.Redact(failure.Cause), report.Redact(failure.Output)
	return failure
}
