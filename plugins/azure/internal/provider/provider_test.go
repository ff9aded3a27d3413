package provider_test

import (
	"testing"

	"github.com/capigen/capigen/plugins/azure/internal/provider"
	"github.com/capigen/capigen/sdk/sdktest"
)

func TestGolden(t *testing.T) {
	t.Parallel()
	sdktest.New(t, provider.New()).Golden(t, "testdata")
}

func TestStarterNeedsNoCredentials(t *testing.T) {
	t.Parallel()
	in := sdktest.Input{Config: provider.New().StarterConfig, Facts: provider.New().StarterFacts}
	in.OmitSecrets = true
	result := generate(t, in)
	result.WantFindings(t)
	if len(result.Objects) != 20 || result.OmittedSecrets != 1 {
		t.Errorf("got %d objects and %d Secrets left out, want 20 and 1", len(result.Objects), result.OmittedSecrets)
	}
}

func FuzzGenerate(f *testing.F) {
	sdktest.New(f, provider.New()).Fuzz(f, "testdata")
}
