package conformance

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"

	"github.com/capigen/capigen/host/internal/engine"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/sdk/providerv1"
)

// objects takes the samples: two clusters of each config, so that even one config
// can show a provider that mixes clusters up. The engine checks paths and identities.
func (r *run) objects(ctx context.Context, s *session) error {
	for i, config := range r.Configs {
		for _, infraID := range []string{"one-%d", "another-%d"} {
			taken, err := s.record(ctx, config, fmt.Sprintf(infraID, i))
			if err != nil {
				return err
			}
			r.samples = append(r.samples, taken)
		}
	}
	if len(r.accepted()) == 0 {
		return errors.New("there is no config to try: name one that generates, or give the provider such a starter")
	}
	r.sampledAt = time.Now()
	return nil
}

// checkObjects checks what the host lets pass. Describe has no list of kinds for any but the two standard directories.
func checkObjects(p *engine.Provider, objects []*manifest.Object) error {
	for _, object := range objects {
		dir, _, _ := strings.Cut(object.Path, "/")
		if (dir == "cluster-api" || dir == "openshift") && !slices.Contains(p.Kinds(), object.Kind) {
			return fmt.Errorf("%s has the kind %s, which Describe does not list", object.Path, object.Kind)
		}
		spec := providerSpecPath(object)
		for _, key := range []string{"apiVersion", "kind"} {
			if spec != "" && object.Root.At(spec+"."+key).Str() == "" {
				return fmt.Errorf("%s has no %s.%s", object.Path, spec, key)
			}
		}
	}
	return nil
}

// providerSpecPath returns where an object of the Machine API has its provider spec, or "" for any other.
func providerSpecPath(object *manifest.Object) string {
	if object.Group != "machine.openshift.io" {
		return ""
	}
	return map[string]string{
		"Machine":                "spec.providerSpec.value",
		"MachineSet":             "spec.template.spec.providerSpec.value",
		"ControlPlaneMachineSet": "spec.template.machines_v1beta1_machine_openshift_io.spec.providerSpec.value",
	}[object.Kind]
}

// perConfig returns one sample of each config.
func (r *run) perConfig() (samples []*sample) {
	for pair := range slices.Chunk(r.samples, 2) {
		samples = append(samples, pair[0])
	}
	return samples
}

// accepted returns one sample of each config that the provider takes. An imported cluster's does not count, as it calls no Generate.
func (r *run) accepted() []*sample {
	return slices.DeleteFunc(r.perConfig(), func(s *sample) bool { return s.Refused || s.input == nil })
}

// releases tries every config at every release. A config may be refused at another than
// its own, for a field that came later, but each release must accept one.
func (r *run) releases(ctx context.Context, s *session) error {
	p, err := s.describe(ctx)
	if err != nil {
		return err
	}
	for _, release := range p.Releases() {
		accepted := false
		for _, first := range r.accepted() {
			other := *first
			other.options.Release = release
			if other.result, err = s.generate(ctx, other.Config, other.options); err != nil {
				return about(other.name(), err)
			}
			if other.result.Refused() {
				continue
			}
			if err := cmp.Or(other.checkOutcome(p), s.repeats(ctx, &other)); err != nil {
				return about(other.name(), err)
			}
			accepted = true
		}
		if !accepted {
			return fmt.Errorf("no config is accepted at %s, which Describe announces", release)
		}
	}
	return nil
}

func (r *run) options(ctx context.Context, s *session) error {
	for _, first := range r.accepted() {
		for _, choice := range []struct {
			flag string
			manifest.Selection
		}{
			{"--only cluster-api", manifest.Selection{Only: manifest.ClusterAPI}},
			{"--only machine-api", manifest.Selection{Only: manifest.MachineAPI}},
			{"--secrets omit", manifest.Selection{OmitSecrets: true}},
		} {
			opts := first.options
			opts.Selection = choice.Selection
			result, err := s.generate(ctx, first.Config, opts)
			if err == nil {
				want := slices.DeleteFunc(slices.Clone(first.result.Objects), func(o *manifest.Object) bool { return !choice.Has(o) })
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
	return s.replay(ctx, r.accepted()[0])
}

func (r *run) largeRequest(ctx context.Context, s *session) error {
	s.wire.onGenerate = func(request *providerv1.GenerateRequest) {
		// Blanks leave the meaning of any provider's facts as it is.
		room := max(providerv1.MaxMessageSize-proto.Size(request)-1024, 0)
		request.Input.Facts = append(request.Input.Facts, bytes.Repeat([]byte(" "), room)...)
	}
	return s.replay(ctx, r.accepted()[0])
}

// discover is offline, because the suite has no cloud. Diagnostics are a fine answer.
func (r *run) discover(ctx context.Context, s *session) error {
	if p, err := s.describe(ctx); err != nil {
		return err
	} else if !p.CanDiscover() {
		return skip("the provider does not offer it")
	}
	first := r.accepted()[0]
	opts := engine.DiscoverOptions{
		Options: engine.Options{WorkingDir: r.WorkingDir, Release: first.options.Release},
		Offline: true, Stream: []byte(`{"architectures":{}}`),
	}
	_, err := call(ctx, s, first.Config, func(ctx context.Context, p *engine.Provider, c *engine.Cluster) (*engine.Discovered, error) {
		return p.Discover(ctx, c, opts)
	})
	return about(first.name(), err)
}
