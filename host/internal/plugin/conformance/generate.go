package conformance

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"

	"github.com/capigen/capigen/sdk/driver"
	"github.com/capigen/capigen/sdk/providerv1"
)

// objects takes the samples: two clusters of each config, so that even one config
// can show a provider that mixes clusters up. The driver checks paths and identities.
func (r *run) objects(ctx context.Context, s *session) error {
	if len(r.Configs) == 0 {
		return errors.New("there is no config to try: name one, or give the provider a starter that generates")
	}
	for i, config := range r.Configs {
		for _, infraID := range []string{"one-%d", "another-%d"} {
			taken, err := s.record(ctx, config, fmt.Sprintf(infraID, i))
			if err != nil {
				return err
			}
			for _, object := range taken.result.Objects {
				if !slices.Contains(s.provider.Kinds(), object.Kind) {
					return fmt.Errorf("%s: %s has the kind %s, which Describe does not list", taken.name(), object.Path, object.Kind)
				}
			}
			r.samples = append(r.samples, taken)
		}
	}
	r.sampledAt = time.Now()
	return nil
}

// perConfig returns one sample of each config.
func (r *run) perConfig() (samples []*sample) {
	for pair := range slices.Chunk(r.samples, 2) {
		samples = append(samples, pair[0])
	}
	return samples
}

func (r *run) options(ctx context.Context, s *session) error {
	for _, first := range r.perConfig() {
		for _, choice := range []struct {
			flag string
			driver.Selection
		}{
			{"--only cluster-api", driver.Selection{Only: driver.ClusterAPI}},
			{"--only machine-api", driver.Selection{Only: driver.MachineAPI}},
			{"--secrets omit", driver.Selection{OmitSecrets: true}},
		} {
			opts := first.options
			opts.Selection = choice.Selection
			result, err := s.generate(ctx, first.Config, opts)
			if err == nil {
				want := slices.DeleteFunc(slices.Clone(first.result.Objects), func(o *driver.Object) bool { return !choice.Has(o.Path, o.Kind) })
				err = sameObjects(want, result)
			}
			if err != nil {
				return about(first.name()+" with "+choice.flag, err)
			}
		}
	}
	return nil
}

func (r *run) newerHost(ctx context.Context, s *session) error {
	s.wire.onGenerate = func(request *providerv1.GenerateRequest) {
		field := protowire.AppendString(protowire.AppendTag(nil, 1000, protowire.BytesType), "from a later release")
		for _, message := range []proto.Message{request, request.GetInput(), request.GetOptions()} {
			message.ProtoReflect().SetUnknown(field)
		}
		request.Options.Family = 1000
		request.Input.InstallConfig = bytes.Replace(request.Input.InstallConfig, []byte("{"), []byte(`{"fromALaterRelease":{"on":true},`), 1)
	}
	return s.replay(ctx, r.samples[0])
}

func (r *run) largeRequest(ctx context.Context, s *session) error {
	s.wire.onGenerate = func(request *providerv1.GenerateRequest) {
		// Blanks leave the meaning of any provider's facts as it is.
		room := max(providerv1.MaxMessageSize-proto.Size(request)-1024, 0)
		request.Input.Facts = append(request.Input.Facts, bytes.Repeat([]byte(" "), room)...)
	}
	return s.replay(ctx, r.samples[0])
}

// discover is offline, because the suite has no cloud. Diagnostics are a fine answer.
func (r *run) discover(ctx context.Context, s *session) error {
	if p, err := s.describe(ctx); err != nil {
		return err
	} else if !p.CanDiscover() {
		return skip("the provider does not offer it")
	}
	first := r.samples[0]
	opts := driver.DiscoverOptions{Options: driver.Options{WorkingDir: r.WorkingDir}, Offline: true, Stream: []byte(`{"architectures":{}}`)}
	_, err := s.call(ctx, first.Config, func(ctx context.Context, p *driver.Provider, c *driver.Cluster) (*driver.Result, error) {
		return p.Discover(ctx, c, opts)
	})
	return about(first.name(), err)
}
