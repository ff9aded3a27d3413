package conformance

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/engine"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/host/internal/plugin/launch"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/providerv1"
	"github.com/capigen/capigen/sdk/unstable/release"
)

// A sample is a cluster that the provider has answered.
type sample struct {
	Config
	options engine.Options
	// input is what Generate was sent, if it was called, and result what came of it.
	input  *providerv1.Input
	result *engine.Generated
}

func (s *sample) name() string { return s.InstallConfig.Name + s.atRelease() }

func (s *sample) atRelease() string {
	if s.options.Release == release.First {
		return ""
	}
	return " at " + s.options.Release.String()
}

// record generates a cluster, which must end as its config says. The provider gets no variables,
// so one that needs credentials is asked as `capigen validate` asks.
func (s *session) record(ctx context.Context, config Config, infraID string) (*sample, error) {
	p, err := s.describe(ctx)
	if err != nil {
		return nil, err
	}
	taken := &sample{Config: config, options: config.options(p, infraID)}
	s.wire.onGenerate = func(request *providerv1.GenerateRequest) { taken.input = request.GetInput() }
	defer func() { s.wire.onGenerate = nil }()

	taken.result, err = s.generate(ctx, config, taken.options)
	if err == nil && !config.Refused && slices.ContainsFunc(taken.result.Diagnostics, hasCode(sdk.CodeMissingCredentials)) {
		taken.options.CheckOnly = true
		taken.result, err = s.generate(ctx, config, taken.options)
	}
	if err == nil {
		err = taken.checkOutcome(p)
	}
	return taken, about(taken.name(), err)
}

func hasCode(code sdk.Code) func(diag.Diagnostic) bool {
	return func(d diag.Diagnostic) bool { return d.Code == string(code) }
}

func (s *sample) checkOutcome(p *engine.Provider) error {
	hasOwnKinds := len(p.Kinds()) > len(engine.CommonKinds())
	switch refused := s.result.Refused(); {
	case refused && !s.Refused:
		return refusal(s.result)
	case !refused && s.Refused:
		return errors.New("was accepted, but its golden file has an error")
	case !refused && len(s.result.Objects) == 0 && hasOwnKinds:
		return errors.New("gave no objects, and no error; a provider that only checks must list no kinds in Describe")
	}
	return checkObjects(p, s.result.Objects)
}

// replay generates the samples again, in order, and wants their first results.
func (s *session) replay(ctx context.Context, samples ...*sample) error {
	for _, first := range samples {
		if err := s.repeats(ctx, first); err != nil {
			return about(first.name(), err)
		}
	}
	return nil
}

func (s *session) repeats(ctx context.Context, first *sample) error {
	again, err := s.generate(ctx, first.Config, first.options)
	if err == nil && !first.result.Refused() {
		err = sameObjects(first.result.Objects, again)
	}
	if err == nil && !slices.Equal(first.result.Diagnostics, again.Diagnostics) {
		err = &launch.Failure{Cause: "the diagnostics differ from the first reply's", Output: diagnostics(again)}
	}
	return err
}

// sameObjects compares what a user would get: the order of objects and of keys is
// the host's business. It quotes no content, which may be secret.
func sameObjects(want []*manifest.Object, got *engine.Generated) error {
	if got.Refused() {
		return refusal(got)
	}
	if len(got.Objects) != len(want) {
		return fmt.Errorf("gave %d objects, where the first reply had %d", len(got.Objects), len(want))
	}
	for i, object := range got.Objects {
		if object.Path != want[i].Path || !bytes.Equal(object.YAML(), want[i].YAML()) {
			return fmt.Errorf("%s differs from the first reply's", want[i].Path)
		}
	}
	return nil
}

func refusal(result engine.Result) error {
	return &launch.Failure{Cause: "was refused", Output: diagnostics(result)}
}

func diagnostics(result engine.Result) string {
	var text strings.Builder
	for _, d := range result.Findings().Diagnostics {
		text.WriteString(d.String())
	}
	return strings.TrimSuffix(text.String(), "\n")
}
