package sdk_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/testing/protocmp"

	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/providerv1"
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
		"platform: {cirrus: {providerSpec: {spott: null}}}":                             "warning P.providerSpec.spott unknown-field",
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

func TestInspectSpecs(t *testing.T) {
	t.Parallel()
	server, err := sdk.NewServer(cirrus())
	if err != nil {
		t.Fatal(err)
	}
	got, err := server.(providerv1.PoolServiceServer).InspectSpecs(t.Context(),
		&providerv1.InspectSpecsRequest{InfraId: "id", Release: "4.17", Specs: []*providerv1.SpecQuery{
			{ProviderSpec: []byte(`{"zone":"a","size":"l","spot":{},"token":"","disks":[{"tier":1}]}`), Base: []byte(`{"size":"m"}`)},
			{ProviderSpec: []byte(`{"zone":"b","size":7}`)},
		}})
	want := &providerv1.InspectSpecsResponse{Specs: []*providerv1.SpecReport{
		{
			Zone: "a", Settings: []byte(`{"size":"l","spot":{}}`), UnknownPaths: []string{"disks[0].tier"},
			Normalized: []byte(`{"kind":"","size":"l","image":"id-image","zone":"a",` +
				`"disks":[{"gib":0,"encrypted":false,"iops":0}],"spot":{},"public":false}`),
		},
		{Zone: "b"},
	}}
	if diff := cmp.Diff(want, got, protocmp.Transform()); err != nil || diff != "" {
		t.Errorf("got the error %v, and (-want +got):\n%s", err, diff)
	}
}

func TestPoolSettingsHaveNoDefaults(t *testing.T) {
	t.Parallel()
	type settings struct {
		Size string `json:"size" default:"m"`
	}
	p := cirrus()
	p.Pools = sdk.Pools[settings, cirrusSpec, cirrusFacts]{
		Apply: func(*sdk.PoolRequest[settings, cirrusFacts], *cirrusSpec, *sdk.Diagnostics) {},
	}
	if _, err := sdk.NewServer(p); err == nil || !strings.Contains(err.Error(), "has a default") {
		t.Errorf("got the error %v", err)
	}
}

// importedBase is a lone set with no suffix, of a size that someone has annotated.
func importedBase() string {
	set := strings.Replace(cirrusSet("old-12345", "worker", "x", "a", 7, "", `"reservation": "r",`),
		`"namespace"`, `"annotations": {"machine.openshift.io/vCPU": "4"}, "namespace"`, 1)
	return `{"version": 1, "platform": "cirrus", "infraID": "old-12345", "sets": [{"pool": "worker", "zone": "a", "machineSet": ` + set + `}]}`
}

func TestImportedBase(t *testing.T) {
	t.Parallel()
	h := sdktest.New(t, cirrus())
	imported := func(settings string) sdktest.Input {
		in := sdktest.Input{Settings: "base: base.yaml\n" + settings}
		in.WorkingDir = t.TempDir()
		if err := os.WriteFile(filepath.Join(in.WorkingDir, "base.yaml"), []byte(importedBase()), 0o600); err != nil {
			t.Fatal(err)
		}
		return in
	}
	const relabel = `patch: {spec: {selector: {matchLabels: {machine.openshift.io/cluster-api-machineset: old-12345-worker}},
    template: {metadata: {labels: {machine.openshift.io/cluster-api-machineset: old-12345-worker}}}}}`
	r := h.Generate(t, imported(`release: 4.12
pools:
- {name: worker, replicas: 2}
- {name: spot, replicas: 1, zones: [a], platform: {cirrus: {spot: {}}}}
- {name: copy, replicas: 1, `+relabel+`}`))
	r.WantFindings(t, "warning pools[1].platform.cirrus cannot-work", "warning pools[2].patch risky-setting")
	wantFields(t, r, "MachineSet", "machineset_old-12345-worker", "spec.replicas", "2", "metadata.annotations", "")
	wantFields(t, r, "MachineSet", "machineset_old-12345-spot", specPath+".spot", "{}")
	if got := r.Object(t, "MachineSet", "spot").Zone; len(r.Objects) != 3 || r.InfraID != "old-12345" || got[0] != specPath+".zone" {
		t.Errorf("got the objects %q of %s, with the zone at %q", paths(r), r.InfraID, got)
	}

	const turbo = "pools: [{name: p, replicas: 1, platform: {cirrus: {disk: {turbo: true}}}}]"
	h.Generate(t, imported("release: 4.12\n"+turbo)).WantFindings(t, "error pools[0].platform.cirrus.disk.turbo not-supported")
	h.Generate(t, imported("release: 4.31.2\n"+turbo)).WantFindings(t)
	h.Generate(t, imported(turbo)).WantFindings(t)

	in := imported("")
	in.InfraID = "other"
	h.Generate(t, in).WantFindings(t, "error infraID infra-id")
}

func TestImportedBaseWithoutAProvider(t *testing.T) {
	t.Parallel()
	other := cirrus()
	other.Name = "other"
	h := sdktest.New(t, other)
	generate := func(base, pool string) sdktest.Result {
		return h.Generate(t, sdktest.Input{Base: base, Settings: "base: base.yaml\npools: [{name: p, replicas: 1, " + pool + "}]"})
	}
	wantFields(t, generate(importedBase(), "platform: {cirrus: {providerSpec: {size: xl}}}"), "MachineSet", "old-12345-p",
		specPath+".size", `"xl"`)
	generate(importedBase(), "platform: {cirrus: {size: xl}}").WantFindings(t, "error pools[0].platform.cirrus.size not-supported")
	generate(strings.Replace(importedBase(), `"MachineSet"`, `"Pod"`, 1), "").WantFindings(t, "error sets[0].machineSet invalid-value")
	generate("version: 1\nplatform: gcp\ninfraID: a", "").WantFindings(t, "error sets missing-field")
}
