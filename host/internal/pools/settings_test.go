package pools_test

import (
	"context"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/sdktest"
)

func onePool(pool string) sdktest.Input {
	return cirrusInput("pools: [{name: p, replicas: 3, " + pool + "}]")
}

func TestSettingsChangeOnlyWhatTheyName(t *testing.T) {
	t.Parallel()
	r := sdktest.New(t, cirrus()).Generate(t, onePool(`platform: {cirrus: {size: l, disk: {gib: 300}, spot: {}, providerSpec: {public: true}}},
  sets: {b: {platform: {cirrus: {size: xl, providerSpec: {spot: null, future: null}}}}}`))
	r.WantFindings(t)
	const disks = `{"disks":[{"encrypted":true,"gib":300,"tier":"gold"}],`
	wantFields(t, r, "MachineSet", "p-0", specPath,
		disks+`"future":{"id":9007199254740993},"image":"x86","kind":"cirrusSpec","public":true,"size":"l","spot":{},"zone":"a"}`)
	wantFields(t, r, "MachineSet", "p-1", specPath, disks+`"image":"x86","kind":"cirrusSpec","public":true,"size":"xl","zone":"b"}`)
}

func TestProviderDiagnosticsPointAtThePool(t *testing.T) {
	t.Parallel()
	h := sdktest.New(t, cirrus())
	for pool, want := range map[string]string{
		"platform: {cirrus: {size: tiny}}": "error P.size invalid-value",
		"platform: {cirrus: {size: l}}, sets: {b: {platform: {cirrus: {size: tiny}}}}": "" +
			"error pools[0].sets.b.platform.cirrus.size invalid-value",
		"platform: {cirrus: {size: tiny}}, sets: {b: {platform: {cirrus: {spot: {}}}}}": "error P.size invalid-value",
		"platform: {cirrus: {disk: {gib: 1}}}":                                          "error P.disk.gib invalid-value",
		"platform: {cirrus: {disk: {turbo: true}}}":                                     "error P.disk.turbo not-supported",
		"platform: {cirrus: {sise: l}}":                                                 "error P.sise unknown-field",
		"platform: {cirrus: {spot: {}, providerSpec: {reservation: r}}}":                "error P.providerSpec.reservation conflict",
		"platform: {cirrus: {providerSpec: {disks: [{gib: big}]}}}":                     "error P.providerSpec.disks[0].gib wrong-type",
		"platform: {cirrus: {providerSpec: {spott: null}}}":                             "warning P.providerSpec.spott not-as-written",
		"architecture: arm64":                                                           "error pools[0].architecture missing-fact",
	} {
		t.Run(pool, func(t *testing.T) {
			t.Parallel()
			h.Generate(t, onePool(pool)).WantFindings(t, strings.ReplaceAll(want, "P.", "pools[0].platform.cirrus."))
		})
	}

	r := h.Generate(t, onePool("platform: {cirrus: {providerSpec: {publick: true}}}"))
	sdktest.WantText(t, r.Stderr(), `did you mean "public"?`)
	wantFields(t, r, "MachineSet", "p-0", specPath+".publick", "true")
}

func TestPoolArchitecture(t *testing.T) {
	t.Parallel()
	const annotations = `{"capacity.cluster-autoscaler.kubernetes.io/labels":"kubernetes.io/arch=arm64"}`
	h := sdktest.New(t, cirrus())
	for pool, want := range map[string][2]string{
		"architecture: amd64": {`"x86"`, ""},
		"architecture: arm64": {`"arm"`, annotations},
		"architecture: arm64, platform: {cirrus: {image: own}}":                 {`"own"`, annotations},
		"architecture: arm64, platform: {cirrus: {providerSpec: {image: own}}}": {`"own"`, annotations},
	} {
		in := onePool(pool)
		in.Facts = "cirrus: {images: {arm64: arm}}"
		wantFields(t, h.Generate(t, in), "MachineSet", "p-0", specPath+".image", want[0], "metadata.annotations", want[1])
	}
}

func TestProviderWithoutPools(t *testing.T) {
	t.Parallel()
	h := sdktest.New(t, cirrusWithoutPools())
	r := h.Generate(t, onePool("architecture: arm64, platform: {cirrus: {providerSpec: {image: arm, spot: {}, future: null}}}"))
	r.WantFindings(t)
	wantFields(t, r, "MachineSet", "p-0", specPath+".image", `"arm"`, specPath+".spot", "{}", specPath+".future", "")

	in := onePool("platform: {cirrus: {size: xl}}")
	in.Lenient = true
	r = h.Generate(t, in)
	r.WantFindings(t, "error pools[0].platform.cirrus.size not-supported")
	sdktest.WantText(t, r.Stderr(), "provider cirrus 1.0.0 has no settings for pools")

	h.Generate(t, onePool("architecture: arm64")).WantFindings(t, "error pools[0].architecture missing-field")
	in = onePool("architecture: arm64, platform: {cirrus: {providerSpec: {size: xl}}}")
	in.Settings += "\nbootImageFields: [/image]"
	h.Generate(t, in).WantFindings(t, "error pools[0].architecture missing-field")
}

func TestProviderSeesOnlyThePoolsThatNeedIt(t *testing.T) {
	t.Parallel()
	var specs atomic.Int32
	clusters := map[*sdk.PoolCluster[cirrusFacts]]bool{} // one for each call
	p, pools := cirrus(), newCirrusPools()
	pools.Check = func(req *cirrusPool, _ *cirrusSpec, _ *sdk.Diagnostics) {
		clusters[req.PoolCluster] = true
		specs.Add(1)
	}
	p.Pools = pools
	sdktest.New(t, p).Generate(t, cirrusInput(`pools:
- {name: p, replicas: 1, labels: {a: b}, architecture: amd64, platform: {aws: {type: big}, cirrus: {}}}
- {name: q, replicas: 1, platform: {cirrus: {size: l}}}
- {name: r, replicas: 1, sets: {c: {platform: {cirrus: {size: l}}}}}`)).WantFindings(t)
	if specs.Load() != 4 || len(clusters) != 1 {
		t.Errorf("the provider got %d specs in %d calls, want 4 in 1", specs.Load(), len(clusters))
	}
}

func TestDiscoverSeesThePools(t *testing.T) {
	t.Parallel()
	p := cirrus()
	p.Discover = func(_ context.Context, req *sdk.DiscoverRequest[cirrusPlatform, struct{}, cirrusFacts],
		out *sdk.DiscoverResponse[cirrusFacts]) {
		for _, pool := range sdk.PoolsOf[cirrusSettings](req) {
			out.Facts.Sizes = append(out.Facts.Sizes, pool.Name+"/"+string(pool.Architecture)+"/"+pool.Settings.Size)
			if pool.Settings.Size == "xl" {
				out.Warning(pool.Path.Child("size"), sdk.CodeNotFound, "is sold out")
			}
		}
	}
	r := sdktest.New(t, p).Discover(t, cirrusInput(`pools:
- {name: p, replicas: 1}
- {name: q, replicas: 1, architecture: arm64}
- {name: r, replicas: 1, platform: {cirrus: {size: l}}, sets: {c: {platform: {cirrus: {size: xl}}}}}`))
	r.WantFindings(t, "warning pools[2].sets.c.platform.cirrus.size not-found")
	if diff := cmp.Diff("cirrus:\n  sizes:\n  - q/arm64/\n  - r/amd64/l\n  - r/amd64/xl\n", string(r.NewFacts)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestTextRulesOfPoolSettings(t *testing.T) {
	t.Parallel()
	type settings struct {
		Size string `json:"size" pattern:"^x*l$"`
	}
	p := cirrus()
	p.Pools = sdk.Pools[settings, cirrusSpec, cirrusFacts]{
		Apply: func(*sdk.PoolRequest[settings, cirrusFacts], *cirrusSpec, *sdk.Diagnostics) {},
	}
	p.Discover = func(context.Context, *sdk.DiscoverRequest[cirrusPlatform, struct{}, cirrusFacts], *sdk.DiscoverResponse[cirrusFacts]) {
		t.Error("the cloud was asked about invalid settings")
	}
	h, in := sdktest.New(t, p), onePool("platform: {cirrus: {size: m}}")
	h.Generate(t, in).WantFindings(t, "error pools[0].platform.cirrus.size invalid-value")
	h.Discover(t, in).WantFindings(t, "error pools[0].platform.cirrus.size invalid-value")
}

func TestPoolsNameFieldsThatExist(t *testing.T) {
	t.Parallel()
	for pointer, exists := range map[string]bool{"/zone": true, "/disks/0/gib": true, "/zoen": false, "/disks/gib": false} {
		p, pools := cirrus(), newCirrusPools()
		pools.ZoneFields = []string{pointer}
		p.Pools = pools
		if _, err := sdk.NewServer(p); exists != (err == nil) || !exists && !strings.Contains(err.Error(), pointer) {
			t.Errorf("%s: got the error %v", pointer, err)
		}
	}
}
