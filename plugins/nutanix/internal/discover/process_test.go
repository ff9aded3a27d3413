package discover_test

import (
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

func TestDiscoverThenGenerate(t *testing.T) {
	t.Parallel()
	p := newPrism(t)
	in := p.trusting(t, busy)
	host := sdktest.NewHost(t, in.Config)
	const release = "--release=5.0"

	host.Run(t, 1, in.Environ, "validate", release)
	host.Run(t, 0, in.Environ, "discover", release)
	host.Run(t, 0, in.Environ, "discover", release, "--check")
	calls := len(p.seen())
	host.Run(t, 0, in.Environ, "generate", release, "--infra-id", "lab-abcde", "-o", "out")
	if len(p.seen()) != calls {
		t.Error("generate called Prism Central")
	}
	sdktest.WantText(t, host.ReadFile(t, "out/cluster-api/machines/10_inframachine_lab-abcde-master-0.yaml"), "uuid: apps\n")
	sdktest.WantText(t, host.ReadFile(t, "out/cluster-api/01_nutanix-cluster.yaml"), "kind: String\n", "BEGIN CERTIFICATE")
	sdktest.WantText(t, host.ReadFile(t, "out/cluster-api/01_nutanix-creds.yaml"), password)
}
