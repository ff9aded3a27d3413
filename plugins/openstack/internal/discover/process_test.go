package discover_test

import (
	"os"
	"testing"

	"github.com/capigen/capigen/sdk/driver"
	"github.com/capigen/capigen/sdk/sdktest"
)

func TestFromNoFactsToObjects(t *testing.T) {
	t.Parallel()
	f := newFake(t)
	f.Start()
	in := f.input(t, cluster{top: dualStack, platform: twoSubnets})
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

	const path = "openshift/99_openshift-cluster-api_worker-machineset-0.yaml"
	set, err := driver.ReadObject(path, []byte(host.ReadFile(t, "out/"+path)))
	if err != nil {
		t.Fatal(err)
	}
	want := `[{"filter":{"id":"` + nodesID + `"},"subnets":[{"filter":{"name":"four"}},{"filter":{"id":"` + sixID + `"}}]}]`
	sdktest.WantField(t, set, "spec.template.spec.providerSpec.value.networks", want)
}
