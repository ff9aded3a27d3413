package sdk_test

import (
	"fmt"

	"github.com/capigen/capigen/sdk"
)

// A provider is three structs and a function.
func ExampleServe() {
	type Platform struct {
		Region string `json:"region" required:"true" doc:"Region that holds the cluster."`
	}
	type Machine struct {
		Size string `json:"size" enum:"small,large" default:"large" doc:"Size of each machine."`
	}
	type Facts struct{}

	sdk.Serve(sdk.Provider[Platform, Machine, Facts]{
		Name:            "acme",
		Version:         "0.1.0",
		ClusterAPIKinds: []string{"AcmeCluster"},
		Generate: func(req *sdk.Request[Platform, Machine, Facts], out *sdk.Response) {
			req.CheckRules(&out.Diagnostics, sdk.Rules{})
			if req.ControlPlane.Platform.Size == "small" {
				out.Error(req.ControlPlane.Origin("size"), sdk.CodeInvalid, "is too small for etcd").Hint("use large")
			}
			if out.HasErrors() {
				return
			}
			out.Add(sdk.Object{Path: "cluster-api/02_infra-cluster.yaml", Value: map[string]any{
				"apiVersion": "acme.example.com/v1",
				"kind":       "AcmeCluster",
				"metadata":   map[string]any{"name": req.InfraID},
				"spec":       map[string]any{"region": req.Platform.Region},
			}})
		},
	})
}

func ExampleTimeline() {
	type Profile struct {
		DiskType string
		// Spot allows spot machines.
		Spot bool
	}
	profiles := sdk.Timeline[Profile]{
		Base: Profile{DiskType: "hdd"},
		Changes: []sdk.Change[Profile]{
			{Since: "4.18"},
			{Since: "4.19", Apply: func(p *Profile) { p.DiskType = "ssd" }},
			{Since: "4.20", Apply: func(p *Profile) { p.Spot = true }},
		},
	}
	for _, release := range profiles.Releases() {
		fmt.Printf("%s %+v\n", release, profiles.At(release))
	}
	fmt.Println(profiles.First(func(p Profile) bool { return p.Spot }))
	// Output:
	// 4.17 {DiskType:hdd Spot:false}
	// 4.18 {DiskType:hdd Spot:false}
	// 4.19 {DiskType:ssd Spot:false}
	// 4.20 {DiskType:ssd Spot:true}
	// 4.20 true
}

func ExamplePool_Merge() {
	type Machine struct {
		Size string `json:"size"`
		Disk int    `json:"disk" default:"120"`
	}
	defaults := sdk.Layer[Machine]{Value: &Machine{Size: "large"}, Path: sdk.Field("platform", "acme", "defaultMachinePlatform")}
	pool := sdk.Pool[Machine]{Own: sdk.Layer[Machine]{Path: sdk.Field("controlPlane", "platform", "acme")}}

	pool = pool.Merge(defaults, pool.Own)
	fmt.Println(pool.Platform.Size, "from", pool.Origin("size"))
	fmt.Println(pool.Platform.Disk, "from", pool.Origin("disk"))
	// Output:
	// large from platform.acme.defaultMachinePlatform.size
	// 120 from controlPlane.platform.acme.disk
}

func ExampleSpread() {
	fmt.Println(sdk.Spread(7, 3))
	// Output: [3 2 2]
}
