package provider_test

import (
	"testing"

	"github.com/capigen/capigen/plugins/openstack/internal/provider"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/sdktest"
)

const (
	idA = "aaaaaaaa-aaaa-4aaa-8aaa-aaaaaaaaaaaa"
	idB = "bbbbbbbb-bbbb-4bbb-8bbb-bbbbbbbbbbbb"

	dualStack = `networking:
  machineNetwork: [{cidr: "2001:db8::/64"}, {cidr: 192.0.2.0/24}]
  clusterNetwork: [{cidr: "fd01::/48", hostPrefix: 64}, {cidr: 10.128.0.0/14, hostPrefix: 23}]
  serviceNetwork: ["fd02::/112", 172.30.0.0/16]`
	ipv6Only = `networking:
  machineNetwork: [{cidr: "2001:db8::/64"}]
  clusterNetwork: [{cidr: "fd01::/48", hostPrefix: 64}]
  serviceNetwork: ["fd02::/112"]`
	twoSubnets = "controlPlanePort: {fixedIPs: [{subnet: {name: six}}, {subnet: {name: four}}]}"
)

type cluster = sdktest.Cluster

// serve returns a harness whose clusters have a flavor and four workers. They ask for no Secret, and so need no credentials.
func serve(tb testing.TB) *sdktest.Harness {
	tb.Helper()
	return sdktest.New(tb, provider.New()).With(cluster{
		Defaults: "type: big", WorkerPool: "replicas: 4", Options: sdktest.Options{OmitSecrets: true},
	})
}

func TestGolden(t *testing.T) {
	t.Parallel()
	serve(t).Golden(t, "testdata")
}

func TestStarterNeedsNothingElse(t *testing.T) {
	t.Parallel()
	in := sdktest.Input{Config: provider.New().StarterConfig}
	in.OmitSecrets = true
	h := serve(t)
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
