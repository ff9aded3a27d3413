package conformance

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/engine"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/providerv1"
)

const (
	poolName = "conformance"
	// laterKey stands for a field of a provider spec that is newer than the provider.
	laterKey = "fromALaterRelease"
)

// pools adds a pool to each config that has workers and no capigen.yaml of its own.
func (r *run) pools(ctx context.Context, s *session) error {
	p, err := s.describe(ctx)
	if err != nil {
		return err
	}
	if !slices.Contains(s.wire.description.GetCapabilities(), providerv1.Capability_CAPABILITY_POOLS) {
		return skip("the provider has no settings for pools")
	}
	result := error(skip("no config without a capigen.yaml gives a worker MachineSet"))
	for _, first := range r.accepted() {
		specs := setSpecs(first.result, first.options.InfraID+"-"+sdk.PoolWorker)
		if len(specs) == 0 || first.Settings.Data != nil {
			continue
		}
		if err := s.keepsSpecs(ctx, first, specs); err != nil {
			return about(first.name(), err)
		}
		if err := s.bearsOddPools(ctx, p, first); err != nil {
			return err
		}
		if result = s.inspects(ctx, first, specs[0]); result != nil {
			return about(first.name()+": InspectSpecs", result)
		}
	}
	return result
}

// setSpecs returns the provider specs of the MachineSets whose names start with the prefix, sorted.
func setSpecs(result *engine.Generated, prefix string) (specs []string) {
	for _, object := range result.Objects {
		spec := object.Root.At(providerSpecPath(object))
		if object.Kind == "MachineSet" && strings.HasPrefix(object.Name, prefix) && spec != nil {
			specs = append(specs, string(spec.AppendJSON(nil)))
		}
	}
	slices.Sort(specs)
	return specs
}

// withPool returns the sample with one new pool, which has the value at a path, and no result yet.
func (s *sample) withPool(path, value string) *sample {
	with := *s
	with.Settings = engine.File{Name: "capigen.yaml", Data: withValue([]byte(`{"pools":[{"name":"`+poolName+`","replicas":3}]}`), path, value)}
	return &with
}

// keepsSpecs sends the provider a pool with nothing but a patch of a key that it cannot know.
func (s *session) keepsSpecs(ctx context.Context, first *sample, base []string) error {
	with := first.withPool("pools[].platform."+s.provider.Name()+".providerSpec."+laterKey, "true")
	result, err := s.generate(ctx, with.Config, with.options)
	if err != nil {
		return err
	}
	if result.Refused() {
		return about("a pool with only a providerSpec patch", refusal(result))
	}
	got := setSpecs(result, first.options.InfraID+"-"+poolName)
	for _, spec := range base {
		want := decode(string(withValue([]byte(spec), laterKey, "true")))
		if !slices.ContainsFunc(got, func(spec string) bool { return reflect.DeepEqual(decode(spec), want) }) {
			return errors.New("a pool with no settings must get its base's provider spec, with its patch and the keys that the provider lacks")
		}
	}
	kind, _ := decode(base[0])["kind"].(string)
	if kinds := s.wire.description.GetPools().GetProviderSpecKinds(); !slices.Contains(kinds, kind) {
		return fmt.Errorf("its provider spec has the kind %q, but provider_spec_kinds is %q", kind, kinds)
	}
	return nil
}

// decode returns nil for text that is not a JSON object.
func decode(text string) (object map[string]any) {
	_ = json.Unmarshal([]byte(text), &object)
	return object
}

// bearsOddPools is [run.badInput] for the pool's settings and architecture. Each reply must also repeat.
func (s *session) bearsOddPools(ctx context.Context, p *engine.Provider, first *sample) (err error) {
	for _, field := range engine.SettingsFields(p) {
		if !strings.HasPrefix(field.Path, "pools[].platform."+p.Name()+".") && field.Path != "pools[].architecture" {
			continue
		}
		for _, value := range oddValues(field) {
			with := first.withPool(field.Path, value)
			if with.result, err = s.generate(ctx, with.Config, with.options); err == nil {
				err = s.repeats(ctx, with)
			}
			if err != nil {
				return about(fmt.Sprintf("%s with %s set to %s", first.name(), field.Path, value), err)
			}
		}
	}
	return nil
}

// inspects asks about a real spec, and about some that only a dump could have.
func (s *session) inspects(ctx context.Context, first *sample, spec string) error {
	request := &providerv1.InspectSpecsRequest{InfraId: first.options.InfraID, Release: first.options.Release.String()}
	for _, query := range [][2]string{{spec, ""}, {spec, spec}, {`{}`, spec}, {spec, `{}`}, {`{"kind":[7],"` + laterKey + `":true}`, spec}} {
		request.Specs = append(request.Specs, &providerv1.SpecQuery{ProviderSpec: []byte(query[0]), Base: []byte(query[1])})
	}
	ctx, cancel := context.WithTimeout(ctx, s.Timeout)
	defer cancel()
	reply, err := s.wire.InspectSpecs(ctx, request)
	if err != nil {
		return s.explain(err, first.result.Findings())
	}
	if got, want := len(reply.GetSpecs()), len(request.GetSpecs()); got != want {
		return fmt.Errorf("gave %d reports for %d specs", got, want)
	}
	for _, report := range reply.GetSpecs() {
		for _, data := range [][]byte{report.GetSettings(), report.GetNormalized()} {
			if len(data) > 0 && decode(string(data)) == nil {
				return errors.New("a report's settings or normalized spec is not a JSON object")
			}
		}
	}
	return nil
}
