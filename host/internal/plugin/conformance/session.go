package conformance

import (
	"context"
	"slices"
	"sync"

	"google.golang.org/grpc"

	"github.com/capigen/capigen/host/internal/plugin/launch"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/driver"
	"github.com/capigen/capigen/sdk/providerv1"
)

// A session is one process of the provider. It is safe for concurrent use.
type session struct {
	Suite
	process *launch.Process

	once     sync.Once
	wire     tap
	provider *driver.Provider
	err      error
}

// A tap sits between the driver and the provider, to see and change raw messages.
type tap struct {
	providerv1.Client

	description *providerv1.DescribeResponse
	// onGenerate, if set, gets each request before it is sent.
	onGenerate func(*providerv1.GenerateRequest)
}

func (t *tap) Describe(ctx context.Context, in *providerv1.DescribeRequest, opts ...grpc.CallOption) (*providerv1.DescribeResponse, error) {
	var err error
	t.description, err = t.ProviderServiceClient.Describe(ctx, in, opts...)
	return t.description, err
}

func (t *tap) Generate(ctx context.Context, in *providerv1.GenerateRequest, opts ...grpc.CallOption) (*providerv1.GenerateResponse, error) {
	if t.onGenerate != nil {
		t.onGenerate(in)
	}
	return t.ProviderServiceClient.Generate(ctx, in, opts...)
}

// describe calls Describe once, as a host does.
func (s *session) describe(ctx context.Context) (*driver.Provider, error) {
	s.once.Do(func() {
		ctx, cancel := context.WithTimeout(ctx, s.Timeout)
		defer cancel()
		s.wire.Client = providerv1.NewClient(s.process.Conn())
		if s.provider, s.err = driver.Describe(ctx, &s.wire, s.HostVersion); s.err != nil {
			s.err = s.process.Explain(s.err, s.Timeout)
		}
	})
	return s.provider, s.err
}

// generate fails if the provider does, but not if it refuses the config.
func (s *session) generate(ctx context.Context, config Config, opts driver.Options) (*driver.Result, error) {
	opts.WorkingDir = s.WorkingDir
	return s.call(ctx, config, func(ctx context.Context, p *driver.Provider, c *driver.Cluster) (*driver.Result, error) {
		return p.Generate(ctx, c, opts)
	})
}

func (s *session) call(ctx context.Context, config Config,
	call func(context.Context, *driver.Provider, *driver.Cluster) (*driver.Result, error),
) (*driver.Result, error) {
	provider, err := s.describe(ctx)
	if err != nil {
		return nil, err
	}
	cluster := config.cluster()
	if cluster.Platform() != provider.Name() {
		return cluster.Refuse(driver.Options{}, "the provider under test is "+provider.Name(), ""), nil
	}
	ctx, cancel := context.WithTimeout(ctx, s.Timeout)
	defer cancel()
	result, err := call(ctx, provider, cluster)
	if err != nil {
		failure := s.process.Explain(err, s.Timeout)
		failure.Cause, failure.Output = result.Redact(failure.Cause), result.Redact(failure.Output)
		return nil, failure
	}
	if i := slices.IndexFunc(result.Diagnostics, hasCode(sdk.CodeProviderBug)); i >= 0 {
		return nil, &launch.Failure{Cause: result.Diagnostics[i].Summary, Output: diagnostics(result)}
	}
	return result, nil
}
