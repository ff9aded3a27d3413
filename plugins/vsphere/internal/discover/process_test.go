package discover_test

import (
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

func TestDiscoverThenGenerate(t *testing.T) {
	t.Parallel()
	v := newVCenter(t)
	v.addPortGroup(t, "100%25") // a name whose path is not the default one
	in := v.input(domain("a", "networks: [100%]"))
	host := sdktest.NewHost(t, in.Config)

	const otherPort = "--accept=not-as-written" // the simulator's is not 443
	host.Run(t, 0, in.Environ, "discover", otherPort)
	host.Run(t, 0, in.Environ, "discover", otherPort, "--check")
	calls := v.count("")
	host.Run(t, 0, in.Environ, "generate", otherPort, "--infra-id", "lab-abcde", "-o", "out")
	if v.count("") != calls {
		t.Error("generate called vCenter")
	}
	sdktest.WantText(t, host.ReadFile(t, "out/cluster-api/machines/10_inframachine_lab-abcde-master-0.yaml"),
		"networkName: /DC0/network/100%25\n")
	sdktest.WantText(t, host.ReadFile(t, "out/openshift/99_openshift-cluster-api_worker-machineset-0.yaml"), `networkName: "100%"`)
	sdktest.WantText(t, host.ReadFile(t, "out/cluster-api/01_vsphere-creds-0.yaml"), "username: aHVzaC11c2Vy\n")
}
