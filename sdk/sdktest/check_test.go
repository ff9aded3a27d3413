package sdktest_test

import (
	"testing"

	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/sdktest"
)

type (
	platform struct {
		Region string `json:"region"`
		Tenant string `json:"tenant"`
	}
	machine struct {
		Size int `json:"size" min:"1"`
	}
	cluster = sdktest.Cluster
)

// acme wants a region and a tenant, and from 4.19 a size for the masters.
func acme(t *testing.T) *sdktest.Harness {
	t.Helper()
	generate := func(req *sdk.Request[platform, machine, struct{}], out *sdk.Response) {
		for key, value := range map[string]string{"region": req.Platform.Region, "tenant": req.Platform.Tenant} {
			if value == "" {
				out.Error(req.PlatformPath.Child(key), sdk.CodeMissing, "is required")
			}
		}
		if req.Release.String() >= "4.19" && req.ControlPlane.Platform.Size == 0 {
			out.Error(req.ControlPlane.Origin("size"), sdk.CodeMissing, "is required")
		}
	}
	p := sdk.Provider[platform, machine, struct{}]{Name: "acme", Version: "1.0.0", Releases: sdk.Releases(), Generate: generate}
	return sdktest.New(t, p).With(cluster{Platform: "region: north, tenant: us"})
}

func TestClustersLieOverTheBase(t *testing.T) {
	t.Parallel()
	acme(t).Check(t, map[string]sdktest.Case{
		"the base":       {cluster{}, ""},
		"a key replaced": {cluster{Platform: "region: ''"}, "error $platform.region missing-field"},
		"a key removed":  {cluster{Platform: "tenant: null"}, "error $platform.tenant missing-field"},
		"every section": {
			cluster{Defaults: "size: -1", Master: "size: -1", Worker: "size: -1", WorkerPool: "replicas: -1"},
			`error $defaults.size invalid-value; error $master.size invalid-value
			error $worker.size invalid-value; error compute[0].replicas invalid-value`,
		},
	})
}

func TestCasesByRelease(t *testing.T) {
	t.Parallel()
	acme(t).CheckReleases(t, map[string]sdktest.ReleaseCase{
		"no size": {cluster{}, sdktest.Since{"4.18": "", "4.19": "error $master.size missing-field"}},
	})
}
