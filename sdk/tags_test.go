package sdk_test

import (
	"fmt"
	"log/slog"
	"net/netip"
	"reflect"
	"strings"
	"testing"

	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/sdktest"
	"github.com/capigen/capigen/sdk/unstable/schema"
)

// tagError takes the tag as a value, since go vet refuses some of them in source.
func tagError(value any, tag string) error {
	_, err := schema.DeriveField(reflect.StructField{Name: "F", Type: reflect.TypeOf(value), Tag: reflect.StructTag(tag)})
	return err
}

func TestMistakesInTags(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		value     any
		tag, want string
	}{
		{"", `json:"f" secrt:"true"`, "the tag secrt has no effect; did you mean secret?"},
		{"", `Secret:"true"`, "did you mean secret?"},
		{"", `requierd:"true"`, "did you mean required?"},
		{"", `josn:"f"`, "did you mean json?"},
		{"", `maxlength:"3"`, "did you mean maxLength?"},
		{"", `json:"f",secret:"true"`, "did you mean secret?"},
		{"", `secret:"True"`, `did you mean secret:"true"?`},
		{"", `secret: "true"`, "the tag secret is not read"},
		{"", `yaml:f required:"true"`, "the tag required is not read"},
		{"", `pattern:"\d"`, "write each backslash twice"},
		{"", `pattern:"("`, "missing closing )"},
		{0, `pattern:"a"`, "pattern is for strings"},
		{"", `minLength:"-1"`, "minLength is a number of characters"},
		{"", `maxLength:"1" default:"ab"`, `the default "ab" must have at most 1`},
		{netip.Addr{}, `default:"here"`, "is not a valid Addr"},
		{false, `default:"true"`, "needs a *bool"},
		{new(bool), `default:"yes"`, "does not fit"},
	} {
		err := tagError(test.value, test.tag)
		if err == nil || !strings.HasPrefix(err.Error(), "field F: ") || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want %q", test.tag, err, test.want)
		}
	}
	type misspelled struct {
		Token string `secrt:"true"`
	}
	if err := definitionError[struct{ Logins []misspelled }](); err == nil || !strings.Contains(err.Error(), "field Logins: field Token: ") {
		t.Errorf("got %v, want the field's name", err)
	}
}

func TestOtherLibrariesTagsAreLeftAlone(t *testing.T) {
	t.Parallel()
	for _, tag := range []string{
		`yaml:"f" toml:"f" xml:"f" db:"f" env:"F" mapstructure:"f" protobuf:"bytes,1,opt" patchStrategy:"merge"`,
		`bson:"f" enums:"a,b" in:"query" example:"a" description:"b" minimum:"1" unit:"GiB"`,
		`validate:"regexp=^\d+$" secret:"true"`,
		`doc:"One \"quoted\" secrt:\"true\"." docs:"elsewhere"`,
		`doc:"Like C:\Users."`,
		`required:"false" deprecated:"use another"`,
		`free text`,
	} {
		if err := tagError("", tag); err != nil {
			t.Errorf("%s: %v", tag, err)
		}
	}
}

type textPlatform struct {
	Name    string       `json:"name" pattern:"^[a-zé]+$" minLength:"2" maxLength:"4"`
	Gateway netip.Addr   `json:"gateway" default:"10.0.0.1"`
	Servers []netip.Addr `json:"servers"`
	Level   slog.Level   `json:"level"`
	Login   struct {
		Host netip.Addr `json:"host"`
	} `json:"login" secret:"true"`
}

type textPool struct {
	Encrypted *bool      `json:"encrypted" default:"true"`
	Address   netip.Addr `json:"address"`
}

type textFacts struct {
	Router *netip.Addr `json:"router"`
}

func textProvider(seen *string) sdk.Provider[textPlatform, textPool, textFacts] {
	return sdk.Provider[textPlatform, textPool, textFacts]{
		Name: "test", Version: "1.0.0",
		Generate: func(req *sdk.Request[textPlatform, textPool, textFacts], _ *sdk.Response) {
			p, master, worker := req.Platform, req.ControlPlane.Platform, req.Compute[0].Platform
			*seen = fmt.Sprintln(p.Name, p.Gateway, p.Servers, p.Level, *master.Encrypted, master.Address, *worker.Encrypted, worker.Address,
				req.Facts.Router, req.Invalid(req.PlatformPath.Child("name")))
		},
		DiscoverOffline: func(_ *sdk.DiscoverRequest[textPlatform, textPool, textFacts], out *sdk.DiscoverResponse[textFacts]) {
			out.Facts.Router = new(netip.IPv6Loopback())
		},
	}
}

func TestTextTypesAndBooleanDefaults(t *testing.T) {
	t.Parallel()
	var seen string
	h := sdktest.New(t, textProvider(&seen))
	h.Generate(t, sdktest.Input{Facts: "test: {router: 10.0.0.9}", Config: config(
		`{name: éééé, gateway: "", servers: ["::1"], level: warn, defaultMachinePlatform: {address: 10.0.0.2}}`,
		"controlPlane: {platform: {test: {encrypted: false, address: 10.0.0.3}}}")}).WantFindings(t)
	if want := "éééé 10.0.0.1 [::1] WARN false 10.0.0.3 true 10.0.0.2 10.0.0.9 false\n"; seen != want {
		t.Errorf("the provider saw %q, want %q", seen, want)
	}
}

func TestBadTextIsAnErrorAtItsLine(t *testing.T) {
	t.Parallel()
	var seen string
	h := sdktest.New(t, textProvider(&seen))
	for name, want := range map[string]string{"a": "at least 2 characters", "abcde": "at most 4 characters", "a-b": "the pattern ^[a-zé]+$"} {
		result := h.Generate(t, sdktest.Input{Config: config("{name: "+name+"}", "")})
		sdktest.WantText(t, result.Stderr(), "install-config.yaml:4:25: error: platform.test.name: must ", want)
		if !strings.HasPrefix(seen, " 10.0.0.1") || !strings.HasSuffix(seen, "true\n") {
			t.Errorf("the provider saw %q, want no name, and that it is invalid", seen)
		}
	}
	result := h.Generate(t, sdktest.Input{Facts: "test: {router: far}", Config: config(
		"\n  {servers: ['::1', x],\n  login: {host: hunter2}}", "compute: [{name: worker, platform: {test: {address: 1}}}]")})
	result.WantFindings(t, "error platform.test.servers[1] invalid-value", "error platform.test.login.host invalid-value",
		"error compute[0].platform.test.address invalid-value", "error test.router invalid-value")
	if text := result.Stderr(); strings.Contains(text, "hunter2") || !strings.Contains(text, `ParseAddr("x")`) {
		t.Errorf("want the type's own error, except for the secret:\n%s", text)
	}
}

func TestDiscoverOfflineNeedsNoDiscover(t *testing.T) {
	t.Parallel()
	h, in := sdktest.New(t, textProvider(nil)), sdktest.Input{Config: config("{}", ""), Stream: "{}"}
	sdktest.WantText(t, h.Discover(t, in).Stderr(), "it has DiscoverOffline, and no Discover", "--offline")
	in.Offline, in.Stream = true, "{}"
	sdktest.WantText(t, string(h.Discover(t, in).NewFacts), "router: ", "::1")
}
