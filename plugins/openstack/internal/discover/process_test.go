package discover_test

import (
	"os"
	"testing"

	"github.com/capigen/capigen/plugins/openstack/internal/provider"
	"github.com/capigen/capigen/sdk/sdktest"
)

func TestFromNoFactsToObjects(t *testing.T) {
	t.Parallel()
	f := newFake(t)
	f.Start()
	in := sdktest.New(t, provider.New()).With(base).Input(t, cluster{Top: dualStack, Platform: twoSubnets, Options: f.logIn(t, login{})})
	host := sdktest.NewHost(t, in.Config)
	if err := os.CopyFS(host.Dir, os.DirFS(in.WorkingDir)); err != nil { // for clouds.yaml
		t.Fatal(err)
	}

	_, stderr := host.Run(t, 1, in.Environ, "generate")
	sdktest.WantText(t, stderr, "missing-fact")
	host.Run(t, 0, in.Environ, "discover")
	host.Run(t, 0, in.Environ, "discover", "--check")
	calls := f.count("/")
	host.Run(t, 0, in.Environ, "generate", "-o", "out")
	if f.count("/") != calls {
		t.Error("generate has called the cloud")
	}

	set := host.ReadFile(t, "out/openshift/99_openshift-cluster-api_worker-machineset-0.yaml")
	sdktest.WantText(t, set, nodesID, "name: four", sixID)
}
