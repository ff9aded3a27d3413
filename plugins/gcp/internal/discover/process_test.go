package discover_test

import (
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

func TestDiscoverThenGenerate(t *testing.T) {
	t.Parallel()
	in := newHarness(t).Input(t, cluster{Top: "credentialsMode: Passthrough", Platform: sharedVPC})
	host, login := sdktest.NewHost(t, in.Config), newFake(t, nil).loggedIn(t)
	host.Run(t, 0, login, "discover", "--release", "4.21", "--stream", writeFile(t, t.TempDir(), "stream.json", stream))
	host.Run(t, 0, login, "discover", "--release", "4.21", "--check")
	host.Run(t, 0, nil, "generate", "--release", "4.21", "--infra-id", "test-abcde", "-o", "out")

	sdktest.WantText(t, host.ReadFile(t, "out/cluster-api/02_gcp-cluster.yaml"), "cidrBlock: 10.0.8.0/21", "defaultRulesManagement: Managed")
	sdktest.WantText(t, host.ReadFile(t, "out/openshift/99_openshift-cluster-api_worker-machineset-2.yaml"),
		"zone: asia-east1-c", "image: projects/rhcos-cloud/global/images/rhcos-x86")
}
