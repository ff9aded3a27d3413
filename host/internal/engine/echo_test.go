package engine_test

import (
	"testing"

	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/sdktest"
)

// The provider echo returns what it was sent, as one object.

type platform struct {
	Region   string            `json:"region"`
	Zones    []string          `json:"zones"`
	Tags     map[string]string `json:"tags"`
	Count    int32             `json:"count"`
	Ratio    float64           `json:"ratio"`
	On       bool              `json:"on"`
	Mode     string            `json:"mode" enum:"Fast,Slow"`
	Password string            `json:"password" secret:"true"`
	Logins   []login           `json:"logins"`
	// Blame has the keys of a path at which to report an error; a number is an index.
	Blame []any `json:"blame"`
}

type login struct {
	Server   string `json:"server" required:"true"`
	Password string `json:"password" secret:"true"`
}

type pool struct {
	Size string `json:"size"`
}

type facts struct {
	Zones []string `json:"zones"`
}

const (
	head = "apiVersion: v1\nbaseDomain: example.com\nmetadata:\n  name: demo\n"
	// base may be followed by more top-level keys, or by fields of the platform, indented by four.
	base = head + "platform:\n  echo:\n    region: north\n"
)

func newEcho(tb testing.TB) *sdktest.Harness {
	tb.Helper()
	return sdktest.New(tb, sdk.Provider[platform, pool, facts]{
		Name: "echo", Version: "1.0.0", Releases: sdk.Releases(), Generate: echo, GenerateEnv: []string{"ONE", "MANY_*"},
	})
}

func echo(req *sdk.Request[platform, pool, facts], out *sdk.Response) {
	if req.Platform.Blame != nil {
		var at sdk.Path
		for _, step := range req.Platform.Blame {
			if i, ok := step.(float64); ok && i >= 0 && i < 100 {
				at = at.Index(int(i))
			} else if key, ok := step.(string); ok {
				at = at.Child(key)
			}
		}
		out.Error(at, "blamed", "is at fault, like %s", req.Platform.Password)
	}
	var pools []sdk.PoolSpec
	for _, p := range req.Pools() {
		pools = append(pools, p.PoolSpec)
	}
	env := map[string]string{}
	for _, name := range []string{"ONE", "ONE_MORE", "MANY_A", "OTHER"} {
		if value := req.Env.Get(name); value != "" {
			env[name] = value
		}
	}
	out.Add(sdk.Object{Path: "out/echo.yaml", Value: map[string]any{
		"apiVersion": "v1", "kind": "Echo", "metadata": map[string]any{"name": req.InfraID},
		"config": req.Config, "platform": req.Platform, "pools": pools, "facts": req.Facts, "env": env,
	}})
}

func run(t *testing.T, config string) sdktest.Result {
	t.Helper()
	return newEcho(t).Generate(t, sdktest.Input{Config: config})
}

func wantField(t *testing.T, result sdktest.Result, path, want string) {
	t.Helper()
	if got := result.Object(t, "Echo", "").Field(path); got != want {
		t.Errorf("%s is %s, want %s", path, got, want)
	}
}
