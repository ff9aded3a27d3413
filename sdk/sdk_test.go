package sdk_test

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/providerv1"
	"github.com/capigen/capigen/sdk/sdktest"
)

type none struct{}

// config returns an install-config for the provider "test".
func config(platform, more string) string {
	return "apiVersion: v1\nbaseDomain: example.com\nmetadata: {name: demo}\nplatform: {test: " + platform + "}\n" + more
}

func provider[P, M any](generate func(*sdk.Request[P, M, none], *sdk.Response)) sdk.Provider[P, M, none] {
	return sdk.Provider[P, M, none]{Name: "test", Version: "1.0.0", Generate: generate}
}

func generate[P, M any](t *testing.T, text string, f func(*sdk.Request[P, M, none], *sdk.Response)) sdktest.Result {
	t.Helper()
	return sdktest.New(t, provider(f)).Generate(t, sdktest.Input{Config: text})
}

func definitionError[P any]() error {
	_, err := sdk.NewServer(provider(func(*sdk.Request[P, none, none], *sdk.Response) {}))
	return err
}

func TestMistakesInADefinition(t *testing.T) {
	t.Parallel()
	type node struct{ Next *node }
	_, unnamed := sdk.NewServer(sdk.Provider[none, none, none]{})
	for want, err := range map[string]error{
		"needs a Name":           unnamed,
		"string is not a struct": definitionError[string](),
		"contains itself":        definitionError[node](),
		"field C: type chan int": definitionError[struct{ C chan int }](),
		"enum is for strings": definitionError[struct {
			N int `enum:"1"`
		}](),
		"min is an integer": definitionError[struct {
			N int `min:"few"`
		}](),
		`default "c" does not fit`: definitionError[struct {
			S string `enum:"a,b" default:"c"`
		}](),
		`merge:"deep" does not`: definitionError[struct {
			S *none `merge:"deep"`
		}](),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestDescribeDerivesTheSchemas(t *testing.T) {
	t.Parallel()
	type platform struct {
		Region string            `json:"region" required:"true" doc:"Where."`
		Key    string            `json:"key,omitempty" secret:"true" deprecated:"true"`
		Tags   map[string]string `json:"tags"`
		Hidden string            `json:"-"`
	}
	type pool struct {
		Disks []int `json:"disks" min:"1"`
	}
	server, err := sdk.NewServer(provider(func(*sdk.Request[platform, pool, none], *sdk.Response) {}))
	if err != nil {
		t.Fatal(err)
	}
	d, _ := server.Describe(t.Context(), nil)
	const poolFields = `"properties":{"disks":{"type":"array","items":{"type":"integer","minimum":1}}},"additionalProperties":false}`
	want := `{"type":"object","required":["region"],"properties":{` +
		`"defaultMachinePlatform":{"type":"object","description":"Settings for every pool that does not have its own.",` + poolFields +
		`,"key":{"type":"string","deprecated":true,"writeOnly":true},"region":{"type":"string","description":"Where."},` +
		`"tags":{"type":"object","additionalProperties":{"type":"string"}}},"additionalProperties":false}` + `{"type":"object",` + poolFields
	if diff := cmp.Diff(want, string(d.GetPlatformSchema())+string(d.GetPoolSchema())); diff != "" || len(d.GetCapabilities()) > 0 {
		t.Errorf("capabilities %v, difference:\n%s", d.GetCapabilities(), diff)
	}
}

func TestAPanicFailsOneCall(t *testing.T) {
	t.Parallel()
	server, err := sdk.NewServer(provider(func(*sdk.Request[none, none, none], *sdk.Response) { panic("oops") }))
	if err != nil {
		t.Fatal(err)
	}
	_, err = server.Generate(t.Context(), &providerv1.GenerateRequest{Input: &providerv1.Input{Release: "4.17", InstallConfig: []byte("{}")}})
	if status.Code(err) != codes.Internal || !strings.Contains(err.Error(), "panic: oops") {
		t.Errorf("got %v", err)
	}
}

func TestStatusIsKeptOnlyOnRequest(t *testing.T) {
	t.Parallel()
	result := generate(t, config("{}", ""), func(_ *sdk.Request[none, none, none], out *sdk.Response) {
		for name, keep := range map[string]bool{"kept": true, "dropped": false} {
			value := map[string]any{"apiVersion": "v1", "kind": "K", "metadata": map[string]any{"name": name}, "status": 1}
			out.Add(sdk.Object{Path: "a/" + name + ".yaml", Value: value, KeepStatus: keep})
		}
	})
	if kept, dropped := result.Object(t, "K", "kept").Field("status"), result.Object(t, "K", "dropped").Field("status"); kept != "1" ||
		dropped != "" {
		t.Errorf("kept %q, dropped %q", kept, dropped)
	}
}

func TestAProviderSeesWhatWasRefused(t *testing.T) {
	t.Parallel()
	text := config("{}", "networking: {machineNetwork: [{cidr: 10.1.1.1/8}]}")
	result := generate(t, text, func(req *sdk.Request[none, none, none], out *sdk.Response) {
		network := sdk.Field("networking", "machineNetwork")
		if !out.HasErrors() || !req.Invalid(network) || !req.Invalid(network.Index(0).Child("cidr", "below")) ||
			req.Invalid(network.Index(1), req.FactsPath) {
			t.Error("the refused path is not told from the others")
		}
		if got := req.Config.Networking.MachineNetwork[0].CIDR.String(); got != "10.0.0.0/16" {
			t.Errorf("%s stands in for the network", got)
		}
	})
	result.WantFindings(t, "error networking.machineNetwork[0].cidr invalid-value")
}

func TestMissingCredentialsOnlyWarnWhenChecking(t *testing.T) {
	t.Parallel()
	h := sdktest.New(t, provider(func(req *sdk.Request[none, none, none], out *sdk.Response) {
		out.MissingCredentials(req.PlatformPath, "no login")
	}))
	in := sdktest.Input{Config: config("{}", "")}
	h.Generate(t, in).WantFindings(t, "error platform.test missing-credentials")
	in.CheckOnly = true
	h.Generate(t, in).WantFindings(t, "warning platform.test missing-credentials")
}

func TestEnvReadsFromTheUsersDirectory(t *testing.T) {
	t.Parallel()
	in := sdktest.Input{Config: config("{}", "")}
	in.WorkingDir = filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(t.TempDir(), in.WorkingDir); err != nil {
		t.Fatal(err)
	}
	files := map[string]string{"../above": "b", "windows": "\xff\xfea\x00\r\x00\n\x00", "huge": strings.Repeat("x", 4<<20+1)}
	for name, content := range files {
		if err := os.WriteFile(in.WorkingDir+"/"+name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var got []string
	sdktest.New(t, provider(func(req *sdk.Request[none, none, none], _ *sdk.Response) {
		for _, name := range []string{"../above", "windows", "huge", "."} {
			text, err := req.Env.ReadText(name)
			if pathErr, ok := err.(*fs.PathError); ok { //nolint:errorlint // the type is promised
				text = []byte(pathErr.Err.Error())
			}
			got = append(got, string(text))
		}
	})).Generate(t, in)
	if want := []string{"b", "a\n", "larger than 4 MiB", "not a regular file"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestDiscover(t *testing.T) {
	t.Parallel()
	type facts struct {
		Found string `json:"found,omitempty"`
		Typed string `json:"typed,omitempty"`
	}
	const variable = "SDK_TEST_CLOUD"
	h := sdktest.New(t, sdk.Provider[none, none, facts]{
		Name: "test", Version: "1.0.0", Generate: func(*sdk.Request[none, none, facts], *sdk.Response) {}, DiscoverEnv: []string{variable},
		Discover: func(_ context.Context, _ *sdk.DiscoverRequest[none, none, facts], out *sdk.DiscoverResponse[facts]) {
			out.Facts.Found = os.Getenv(variable)
		},
	})
	in := sdktest.Input{Config: config("{}", ""), Facts: "other: {id: 010}\ntest: {typed: by hand, found: old}"}
	in.Environ = []string{variable + "=new"}
	if got, want := string(h.Discover(t, in).NewFacts), "other:\n  id: \"010\"\ntest:\n  found: new\n  typed: by hand\n"; got != want {
		t.Errorf("got:\n%s", got)
	}
	if _, set := os.LookupEnv(variable); set {
		t.Error("the variable outlived the call")
	}

	in.Offline, in.Stream = true, "{}"
	result := h.Discover(t, in)
	result.WantFindings(t, "warning other no-effect", "warning platform.test no-effect")
	if result.FactsPatch != "" {
		t.Errorf("offline, the facts became:\n%s", result.NewFacts)
	}
}

func TestValues(t *testing.T) {
	t.Parallel()
	isIP := func(s string) bool { _, ok := sdk.ParseIP(s); return ok }
	for _, tt := range []struct {
		is        func(string) bool
		good, bad []string
	}{
		{sdk.IsDNSName, []string{"a", "0-a.b", strings.Repeat("a", 253)},
			[]string{"", "a.", "a..b", "-a", "a-.b", "aAa", "a_b", strings.Repeat("a", 254)}},
		{sdk.IsUUID, []string{"0123abcd-ABCD-0000-0000-000000000000"},
			[]string{"", "0123abcd-ABCD-0000-0000-00000000g000", "0123abc-dABCD-0000-0000-000000000000"}},
		{isIP, []string{"192.0.2.1", "2001:DB8::1"}, []string{"", "192.0.2.1/24", "fe80::1%eth0", "192.0.2.01"}},
	} {
		for _, s := range slices.Concat(tt.good, tt.bad) {
			if got := tt.is(s); got != slices.Contains(tt.good, s) {
				t.Errorf("%q: got %t", s, got)
			}
		}
	}
	if got := slices.Concat(sdk.Spread(7, 3), sdk.Spread(1, 2), sdk.Spread(5, 0)); !slices.Equal(got, []int32{3, 2, 2, 1, 0}) {
		t.Errorf("spread as %v", got)
	}
	var repeats []int
	for i, first := range sdk.Repeats([]string{"a", "b", "a", "b", "a"}) {
		repeats = append(repeats, i, first)
	}
	if !slices.Equal(repeats, []int{2, 0, 3, 1, 4, 0}) {
		t.Errorf("the repeats are %v", repeats)
	}
}

func TestOutputLimits(t *testing.T) {
	t.Parallel()
	for want, size := range map[string]struct{ objects, bytes int }{"5001 objects": {5001, 0}, "63 MiB": {64, 1 << 20}} {
		result := generate(t, config("{}", ""), func(_ *sdk.Request[none, none, none], out *sdk.Response) {
			out.Add(slices.Repeat([]sdk.Object{{Value: strings.Repeat("x", size.bytes), KeepStatus: true}}, size.objects)...)
		})
		result.WantFindings(t, "error  limit-exceeded")
		sdktest.WantText(t, result.Stderr(), "install-config.yaml: error: ", want)
	}
}
