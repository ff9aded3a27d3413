package conformance

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/plugin/launch"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/driver"
	"github.com/capigen/capigen/sdk/providerv1"
)

// A sample is a cluster that the provider has accepted.
type sample struct {
	Config
	options driver.Options
	// input is what the provider was sent, and result what came of it.
	input  *providerv1.Input
	result *driver.Result
}

func (s *sample) name() string { return s.InstallConfig.Name }

// record generates a cluster, which must be accepted. The provider gets no variables,
// so one that needs credentials is asked as `capigen validate` asks.
func (s *session) record(ctx context.Context, config Config, infraID string) (_ *sample, err error) {
	taken := &sample{Config: config, options: driver.Options{InfraID: infraID}}
	s.wire.onGenerate = func(request *providerv1.GenerateRequest) { taken.input = request.GetInput() }
	defer func() { s.wire.onGenerate = nil }()

	taken.result, err = s.generate(ctx, config, taken.options)
	needsCredentials := func(d driver.Diagnostic) bool { return d.Code == string(sdk.CodeMissingCredentials) }
	if err == nil && slices.ContainsFunc(taken.result.Diagnostics, needsCredentials) {
		taken.options.CheckOnly = true
		taken.result, err = s.generate(ctx, config, taken.options)
	}
	switch {
	case err != nil:
		return nil, about(taken.name(), err)
	case taken.result.Refused():
		err = refusal(taken.result)
	case len(taken.result.Objects) == 0 && len(s.provider.Kinds()) > len(new(driver.Provider).Kinds()):
		// A provider with no kinds of its own may be one that only checks.
		err = errors.New("gave no objects, and no error")
	}
	return taken, about(taken.name(), err)
}

// replay generates the samples again, in order, and wants their first results.
func (s *session) replay(ctx context.Context, samples ...*sample) error {
	for _, first := range samples {
		again, err := s.generate(ctx, first.Config, first.options)
		if err == nil {
			err = sameObjects(first.result.Objects, again)
		}
		if err == nil && !slices.Equal(first.result.Diagnostics, again.Diagnostics) {
			err = &launch.Failure{Cause: "the diagnostics differ from the first reply's", Output: diagnostics(again)}
		}
		if err != nil {
			return about(first.name(), err)
		}
	}
	return nil
}

// sameObjects compares what a user would get: the order of objects and of keys is
// the host's business. It quotes no content, which may be secret.
func sameObjects(want []*driver.Object, got *driver.Result) error {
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

func refusal(result *driver.Result) error {
	return &launch.Failure{Cause: "was refused", Output: diagnostics(result)}
}

func diagnostics(result *driver.Result) string {
	var text strings.Builder
	for _, d := range result.Diagnostics {
		text.WriteString(d.String())
	}
	return strings.TrimSuffix(text.String(), "\n")
}
