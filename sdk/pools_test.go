package sdk_test

import (
	"cmp"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/testing/protocmp"

	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/providerv1"
)

// The host's tests of pools cover the rest of [sdk.Pools], through a provider like this one.

type sizeSettings struct {
	Size string `json:"size"`
}

type sizedSpec struct {
	Size  string `json:"size"`
	Zone  string `json:"zone"`
	Image string `json:"image"`
}

// withPools returns the server of a provider that has nothing but those settings.
func withPools[S any](pools sdk.Pools[S, sizedSpec, struct{}]) (providerv1.ProviderServiceServer, error) {
	pools.Apply = func(*sdk.PoolRequest[S, struct{}], *sizedSpec, *sdk.Diagnostics) {}
	return sdk.NewServer(sdk.Provider[struct{}, struct{}, struct{}]{
		Name: "cirrus", Version: "1.0.0", Pools: pools,
		Generate: func(*sdk.Request[struct{}, struct{}, struct{}], *sdk.Response) {},
	})
}

func TestInspectSpecs(t *testing.T) {
	t.Parallel()
	server, err := withPools(sdk.Pools[sizeSettings, sizedSpec, struct{}]{
		Zone: func(_ *sdk.LiveCluster, spec *sizedSpec) string { return spec.Zone },
		Lift: func(base, spec *sizedSpec) sizeSettings { return sizeSettings{sdk.Changed(base.Size, spec.Size)} },
		Default: func(cluster *sdk.LiveCluster, spec *sizedSpec) {
			spec.Image = cmp.Or(spec.Image, cluster.InfraID+"-image")
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	got, err := server.(providerv1.PoolServiceServer).InspectSpecs(t.Context(),
		&providerv1.InspectSpecsRequest{InfraId: "id", Release: "4.17", Specs: []*providerv1.SpecQuery{
			{ProviderSpec: []byte(`{"zone":"a","size":"l","tier":1}`), Base: []byte(`{"size":"m"}`)},
			{ProviderSpec: []byte(`{"zone":"b","size":7}`)},
		}})
	want := &providerv1.InspectSpecsResponse{Specs: []*providerv1.SpecReport{
		{
			Zone: "a", Settings: []byte(`{"size":"l"}`), UnknownPaths: []string{"tier"},
			Normalized: []byte(`{"size":"l","zone":"a","image":"id-image"}`),
		},
		{Zone: "b"},
	}}
	if diff := gocmp.Diff(want, got, protocmp.Transform()); err != nil || diff != "" {
		t.Errorf("got the error %v, and (-want +got):\n%s", err, diff)
	}
}

func TestPoolSettingsHaveNoDefaults(t *testing.T) {
	t.Parallel()
	type settings struct {
		Size string `json:"size" default:"m"`
	}
	if _, err := withPools(sdk.Pools[settings, sizedSpec, struct{}]{}); err == nil || !strings.Contains(err.Error(), "has a default") {
		t.Errorf("got the error %v", err)
	}
}
