package provider_test

import (
	"strings"
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

func TestLogin(t *testing.T) {
	t.Parallel()
	h := serve(t)
	noLogin := cluster{Platform: "vcenters: [{server: vc.example.com, datacenters: [dc1]}]"}
	env := []string{"VSPHERE_USERNAME=env", "VSPHERE_PASSWORD=env"}
	missing := func(severity string, fields ...string) (findings []string) {
		for _, field := range fields {
			findings = append(findings, severity+" platform.vsphere."+field+" missing-credentials")
		}
		return findings
	}
	for name, test := range map[string]struct {
		cluster
		Options  sdktest.Options
		findings []string
		data     string
	}{
		"the config wins": {Options: sdktest.Options{Environ: env}, data: `{"password":"cA==","username":"dQ=="}`},
		"from variables":  {cluster: noLogin, Options: sdktest.Options{Environ: env}, data: `{"password":"ZW52","username":"ZW52"}`},
		"one of each": {
			cluster: cluster{Platform: "vcenters: [{server: vc.example.com, user: u, datacenters: [dc1]}]"}, Options: sdktest.Options{Environ: env},
			data: `{"password":"ZW52","username":"dQ=="}`,
		},
		"missing": {cluster: noLogin, findings: missing("error", "vcenters[0].user", "vcenters[0].password")},
		"only checking": {
			cluster: noLogin, Options: sdktest.Options{CheckOnly: true}, findings: missing("warning", "vcenters[0].user", "vcenters[0].password"),
		},
		"no Secrets":       {cluster: noLogin, Options: sdktest.Options{OmitSecrets: true}},
		"only Machine API": {cluster: noLogin, Options: sdktest.Options{Only: sdktest.MachineAPI}},
		"missing when flat": {
			cluster:  cluster{Platform: "vcenters: null, vCenter: vc.example.com"},
			findings: append(missing("error", "username", "password"), "warning platform.vsphere.vCenter deprecated-field"),
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			in := h.Input(t, test.cluster)
			in.Options = test.Options
			result := h.Generate(t, in)
			result.WantFindings(t, test.findings...)
			if test.data != "" {
				sdktest.WantField(t, result.Object(t, "Secret", "creds-0"), "data", test.data)
			}
		})
	}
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
