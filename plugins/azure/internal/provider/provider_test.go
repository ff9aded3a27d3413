package provider_test

import (
	"strings"
	"testing"

	"github.com/capigen/capigen/plugins/azure/internal/provider"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/sdktest"
)

func TestGolden(t *testing.T) {
	t.Parallel()
	sdktest.New(t, provider.New()).Golden(t, "testdata")
}

func TestStarterNeedsNoCredentials(t *testing.T) {
	t.Parallel()
	for _, release := range sdk.Releases() {
		in := sdktest.Input{Config: provider.New().StarterConfig, Facts: provider.New().StarterFacts}
		in.Release, in.OmitSecrets = release, true
		result := azure(t).Generate(t, in)
		madeUp := []string{"warning azure.account.subscriptionID made-up"}
		if strings.Contains(result.Stdout(), "made-up") {
			madeUp = append(madeUp, "warning azure.rhcosImages.amd64.V2 made-up")
		}
		result.WantFindings(t, madeUp...)
		if len(result.Objects) != 20 || result.OmittedSecrets != 1 {
			t.Errorf("at %s, got %d objects and %d omitted Secrets, want 20 and 1", release, len(result.Objects), result.OmittedSecrets)
		}
	}
}

func FuzzGenerate(f *testing.F) {
	sdktest.New(f, provider.New()).Fuzz(f, "testdata")
}
