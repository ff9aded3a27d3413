package provider_test

import (
	"testing"

	"github.com/capigen/capigen/plugins/vsphere/internal/provider"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/sdktest"
)

func TestGolden(t *testing.T) {
	t.Parallel()
	serve(t).Golden(t, "testdata")
}

func FuzzGenerate(f *testing.F) {
	sdktest.New(f, provider.New()).Fuzz(f, "testdata")
}

func TestStarter(t *testing.T) {
	t.Parallel()
	h := serve(t)
	for _, release := range sdk.Releases() {
		in := sdktest.Input{Config: provider.New().StarterConfig}
		in.Release, in.OmitSecrets = release, true
		result := h.Generate(t, in)
		result.WantFindings(t)
		if result.OmittedSecrets != 1 {
			t.Errorf("%s: %d Secrets were left out, want 1", release, result.OmittedSecrets)
		}
	}
}
