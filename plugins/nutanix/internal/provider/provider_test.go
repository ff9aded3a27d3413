package provider_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/capigen/capigen/plugins/nutanix/internal/provider"
	"github.com/capigen/capigen/sdk/sdktest"
)

type (
	cluster = sdktest.Cluster
	since   = sdktest.Since
)

const (
	techPreview = "featureSet: TechPreviewNoUpgrade"
	endpoint    = "endpoint: {address: pc.example.com, port: 9440}"
	dualStack   = `networking:
  machineNetwork: [{cidr: 10.0.0.0/16}, {cidr: "fd00::/64"}]
  serviceNetwork: [172.30.0.0/16, "fd02::/112"]
  clusterNetwork: [{cidr: 10.128.0.0/14, hostPrefix: 23}, {cidr: "fd01::/48", hostPrefix: 64}]`
)

// serve returns a harness whose clusters have a login, the Prism Element "home" and the subnet "home-net".
func serve(tb testing.TB) *sdktest.Harness {
	tb.Helper()
	const platform = "prismCentral: {" + endpoint + ", username: admin, password: s3cr3t}, " +
		"prismElements: [{uuid: home, " + endpoint + "}], subnetUUIDs: [home-net]"
	return sdktest.New(tb, provider.New()).With(cluster{Platform: platform}).
		WithPath("$central", "platform.nutanix.prismCentral").
		WithPath("$domain", "platform.nutanix.failureDomains[0]").
		WithPath("$disk", "compute[0].platform.nutanix.dataDisks[0]")
}

// domain returns a valid failure domain, with the given keys in place of its own.
func domain(name, keys string) string {
	return fmt.Sprintf("{<<: {name: %[1]q, prismElement: {uuid: pe-%[1]s}, subnetUUIDs: [net-%[1]s]}, %s}", name, keys)
}

func domainList(domains ...string) string {
	return "failureDomains: [" + strings.Join(domains, ", ") + "]"
}

// inDomains returns a cluster whose pools are in a valid failure domain for each name.
func inDomains(names ...string) cluster {
	var list []string
	for _, name := range names {
		list = append(list, domain(name, ""))
	}
	return cluster{Platform: domainList(list...), Defaults: domainList(names...)}
}

func TestGolden(t *testing.T) {
	t.Parallel()
	sdktest.New(t, provider.New()).Golden(t, "testdata")
}

func FuzzGenerate(f *testing.F) {
	sdktest.New(f, provider.New()).Fuzz(f, "testdata")
}

func TestStarterNeedsNothingElse(t *testing.T) {
	t.Parallel()
	h := sdktest.New(t, provider.New())
	for _, release := range provider.New().Releases {
		in := sdktest.Input{Config: provider.New().StarterConfig}
		in.Release, in.OmitSecrets = release, true
		result := h.Generate(t, in)
		result.WantFindings(t)
		if len(result.Objects) != 16 || result.OmittedSecrets != 1 {
			t.Errorf("%s: got %d objects and %d omitted Secrets, want 16 and 1", release, len(result.Objects), result.OmittedSecrets)
		}
	}
}
