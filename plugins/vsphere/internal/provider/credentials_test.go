package provider_test

import (
	"strings"
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

const noLogin = "vcenters: [{server: vc.example.com, datacenters: [dc1]}]"

func TestLoginSources(t *testing.T) {
	t.Parallel()
	h := serve(t).With(cluster{Options: sdktest.Options{Environ: []string{"VSPHERE_USERNAME=env", "VSPHERE_PASSWORD=env"}}})
	for name, test := range map[string]struct{ platform, data string }{
		"the config wins": {"", `{"password":"cA==","username":"dQ=="}`},
		"from variables":  {noLogin, `{"password":"ZW52","username":"ZW52"}`},
		"one of each":     {"vcenters: [{server: vc.example.com, user: u, datacenters: [dc1]}]", `{"password":"ZW52","username":"dQ=="}`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			result := h.Run(t, cluster{Platform: test.platform})
			result.WantFindings(t)
			sdktest.WantField(t, result.Object(t, "Secret", "creds-0"), "data", test.data)
		})
	}
}

func TestWhenALoginIsNeeded(t *testing.T) {
	t.Parallel()
	without := func(options sdktest.Options) cluster { return cluster{Platform: noLogin, Options: options} }
	const missing = "error $platform.vcenters[0].user missing-credentials; error $platform.vcenters[0].password missing-credentials"
	serve(t).Check(t, map[string]sdktest.Case{
		"for the Secret":   {without(sdktest.Options{}), missing},
		"only checking":    {without(sdktest.Options{CheckOnly: true}), strings.ReplaceAll(missing, "error", "warning")},
		"no Secrets":       {without(sdktest.Options{OmitSecrets: true}), ""},
		"only Machine API": {without(sdktest.Options{Only: sdktest.MachineAPI}), ""},
		"when flat": {
			cluster{Platform: "vcenters: null, vCenter: vc.example.com"},
			"error $platform.username missing-credentials; error $platform.password missing-credentials; warning $platform.vCenter deprecated-field",
		},
	})
}

func TestLoginIsNeverShown(t *testing.T) {
	t.Parallel()
	c := cluster{
		Platform: "vcenters: [{server: VC, user: hush1, password: hush2, datacenters: [dc1]}], username: hush3, password: hush4",
	}
	result := serve(t).Run(t, c)
	if shown := result.Stderr(); !result.Refused() || strings.Contains(shown, "hush") {
		t.Errorf("want a refusal that shows no login, got\n%s", shown)
	}
}
