package provider_test

import (
	"testing"

	"github.com/capigen/capigen/plugins/aws/internal/provider"
	"github.com/capigen/capigen/sdk/sdktest"
)

func TestGolden(t *testing.T) {
	t.Parallel()
	sdktest.New(t, provider.New()).Golden(t, "testdata")
}

func TestStarter(t *testing.T) {
	t.Parallel()
	p := provider.New()
	h := sdktest.New(t, p)
	for _, release := range p.Releases {
		in := sdktest.Input{Config: p.StarterConfig, Facts: p.StarterFacts}
		in.Release = release
		result := h.Generate(t, in)
		result.WantFindings(t, "warning aws.amis.amd64 made-up")
		result.Object(t, "AWSCluster", "02_infra-cluster")
	}
}

func FuzzGenerate(f *testing.F) { sdktest.New(f, provider.New()).Fuzz(f, "testdata") }
