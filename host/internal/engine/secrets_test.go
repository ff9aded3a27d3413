package engine_test

import (
	"encoding/base64"
	"slices"
	"strings"
	"testing"

	"github.com/capigen/capigen/host/internal/engine"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/providerv1"
	"github.com/capigen/capigen/sdk/sdktest"
)

type echoRequest = sdk.Request[platform, pool, facts]

func serve(t *testing.T, generate func(*echoRequest, *sdk.Response)) *sdktest.Harness {
	t.Helper()
	return sdktest.New(t, sdk.Provider[platform, pool, facts]{Name: "echo", Version: "1.0.0", Generate: generate})
}

func configMap(name string, data map[string]string) sdk.Object {
	return sdk.Object{Path: "out/" + name + ".yaml", Value: map[string]any{
		"apiVersion": "v1", "kind": "ConfigMap", "metadata": map[string]any{"name": name}, "data": data,
	}}
}

func TestACopiedSecretIsSensitive(t *testing.T) {
	t.Parallel()
	h := serve(t, func(req *echoRequest, out *sdk.Response) {
		password := req.Platform.Password
		out.Add(
			configMap("copy", map[string]string{
				"a.conf": "login " + password + "\n", "b": base64.StdEncoding.EncodeToString([]byte(password)), "role": "master",
			}),
			configMap("plain", map[string]string{"role": "master", "state": "Active", "region": req.Platform.Region}),
		)
	})
	for _, password := range []string{"s3cr3t-T0ken", "master", "Active", "north", "a", "pässwörd"} {
		result := h.Generate(t, sdktest.Input{Config: base + "    password: " + password})
		if got := result.Object(t, "ConfigMap", "copy").Sensitive; !slices.Equal(got, []string{`data["a.conf"]`, "data.b"}) {
			t.Errorf("with %s, the sensitive fields are %q", password, got)
		}
		if plain := result.Object(t, "ConfigMap", "plain"); plain.HasSecrets() {
			t.Errorf("with %s, an ordinary object has secrets in %q", password, plain.Sensitive)
		}
		sdktest.WantText(t, result.Stdout(), "login "+password)
	}
}

func TestAProxyIsSecretOnlyWithAPassword(t *testing.T) {
	t.Parallel()
	h := serve(t, func(req *echoRequest, out *sdk.Response) {
		out.Add(configMap("proxy", map[string]string{"url": req.Config.Proxy.HTTPProxy}))
	})
	for url, want := range map[string]bool{"http://proxy:3128": false, "http://me:p%40ss@proxy:3128": true, "http://p:p@p": true} {
		result := h.Generate(t, sdktest.Input{Config: base + "proxy: {httpProxy: '" + url + "'}"})
		if got := result.Object(t, "ConfigMap", "").HasSecrets(); got != want {
			t.Errorf("%s: secret is %t", url, got)
		}
	}
}

func TestASuspectIsSensitiveIfItCannotBeCleared(t *testing.T) {
	t.Parallel()
	result := serve(t, func(req *echoRequest, out *sdk.Response) {
		if !strings.HasPrefix(req.Platform.Password, "key-") {
			out.Error(req.PlatformPath.Child("password"), sdk.CodeInvalid, "is not a key")
		}
		out.Add(configMap("copy", map[string]string{"key": req.Platform.Password}), configMap("plain", nil))
	}).Generate(t, sdktest.Input{Config: base + "    password: key-1"})
	result.WantFindings(t)
	if !result.Object(t, "ConfigMap", "copy").HasSecrets() || result.Object(t, "ConfigMap", "plain").HasSecrets() {
		t.Error("want only the copy to be sensitive")
	}
}

func TestMaskingGivesNoPasswordAway(t *testing.T) {
	t.Parallel()
	h := serve(t, func(req *echoRequest, out *sdk.Response) {
		out.Error(req.PlatformPath.Child("zones"), sdk.CodeMissing, "is needed, since %s is %s", req.PlatformPath.Child("mode"),
			req.Platform.Mode).
			Hint("the login is %q", req.Platform.Password)
	})
	const summary = "is needed, since platform.echo.mode is Fast"
	for password, login := range map[string]string{
		"needed": "***", "since": "***", "overlaps": "***", "s3cr3t-T0ken": "***",
		// These are in the output anyway, where a mask would only point them out.
		"Fast": "Fast", "platform": "platform",
	} {
		config := base + "    mode: Fast\n    password: " + password + "\nnetworking: {serviceNetwork: [10.0.0.0/16]}"
		got := h.Generate(t, sdktest.Input{Config: config}).Diagnostics
		if len(got) != 2 || got[0].Summary != summary || got[0].Hint != `the login is "`+login+`"` ||
			!strings.HasPrefix(got[1].Summary, "overlaps the") {
			t.Errorf("with %s: got %v", password, got)
		}
	}
}

func TestTheHostMasksForAProviderThatDoesNot(t *testing.T) {
	t.Parallel()
	provider := &canned{
		description: &providerv1.DescribeResponse{
			Name: "echo", Version: "1.0.0", PlatformSchema: []byte(`{"properties": {"password": {"writeOnly": true}}}`),
		},
		reply: &providerv1.GenerateResponse{Diagnostics: []*providerv1.Diagnostic{{Code: "a", Summary: "swordfish is wrong"}}},
	}
	config := base + "    password: swordfish\ncontrolPlane: {fencing: {credentials: [{password: mackerel}]}}"
	result, err := provider.generate(t, config, engine.Options{})
	if err != nil || result.Diagnostics[0].Summary != "*** is wrong" || result.Redact("panic: swordfish, mackerel") != "panic: ***, ***" {
		t.Errorf("got %v, %v", result.Diagnostics, err)
	}
	if got := provider.got.GetInput().GetSecretWords(); !slices.Equal(got, []string{"swordfish"}) {
		t.Errorf("the provider was told of %q", got)
	}
}
