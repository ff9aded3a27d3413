package provider_test

import (
	"testing"

	"github.com/capigen/capigen/plugins/gcp/internal/provider"
	"github.com/capigen/capigen/sdk/sdktest"
)

const (
	amd64Image = "projects/rhcos-cloud/global/images/rhcos-x86"
	arm64Image = "projects/rhcos-cloud/global/images/rhcos-arm"
	twoZones   = "{zones: [asia-east1-b, asia-east1-a]}"
	specPath   = "spec.template.spec.providerSpec.value"

	existingNetwork = "network: vpc, controlPlaneSubnet: masters, computeSubnet: nodes"
	subnetFacts     = "subnets: {masters: 10.0.0.0/24, nodes: 10.0.8.0/21}"
	sharedVPC       = existingNetwork + ", networkProjectID: host-project"
	preview         = "featureSet: TechPreviewNoUpgrade"
)

// newHarness runs a cluster in two zones that has every fact for its defaults.
func newHarness(t *testing.T) *sdktest.Harness {
	t.Helper()
	return sdktest.New(t, provider.New()).With(sdktest.Cluster{
		Platform: "projectID: shop-prod, region: asia-east1",
		Facts: "images: {amd64: " + amd64Image + ", arm64: " + arm64Image + "}, " +
			"machineTypes: {n2-standard-4: " + twoZones + ", t2a-standard-4: " + twoZones + ", c3-standard-4: " + twoZones + "}",
	})
}

// typed returns the settings of a pool whose machine type needs no fact.
func typed(machineType string) string { return "zones: [asia-east1-a], type: " + machineType }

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
		result.WantFindings(t, "warning gcp.images.amd64 made-up")
		result.Object(t, "GCPCluster", "02_gcp-cluster")
	}
}

func FuzzGenerate(f *testing.F) { sdktest.New(f, provider.New()).Fuzz(f, "testdata") }
