package provider_test

import (
	"testing"

	"github.com/capigen/capigen/plugins/openstack/internal/provider"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/sdktest"
)

func TestGolden(t *testing.T) {
	t.Parallel()
	sdktest.New(t, provider.New()).Golden(t, "testdata")
}

func TestStarterNeedsNothingElse(t *testing.T) {
	t.Parallel()
	in := sdktest.Input{Config: provider.New().StarterConfig}
	in.OmitSecrets = true
	h := sdktest.New(t, provider.New())
	for _, in.Release = range sdk.Releases() {
		result := h.Generate(t, in)
		result.WantFindings(t)
		if len(result.Objects) != 16 || result.OmittedSecrets != 1 {
			t.Errorf("%s: got %d objects and %d omitted Secrets, want 16 and 1", in.Release, len(result.Objects), result.OmittedSecrets)
		}
	}
}

func FuzzGenerate(f *testing.F) {
	sdktest.New(f, provider.New()).Fuzz(f, "testdata")
}
