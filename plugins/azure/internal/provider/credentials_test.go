package provider_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

const (
	noCredentials = "error platform.azure missing-credentials"
	accountFacts  = sizes + ", account: {subscriptionID: " + subscription + ", tenantID: " + tenant +
		", clientID: " + clientID + ", identity: ServicePrincipal}"
)

func quoted(s string) string { return `"` + s + `"` }

func TestServicePrincipal(t *testing.T) {
	t.Parallel()
	want := fields{
		"secret stringData": `{"clientSecret":"` + secret + `"}`, "cluster subscriptionID": quoted(subscription),
		"identity type": `"ServicePrincipal"`, "identity tenantID": quoted(tenant), "identity clientID": quoted(clientID),
	}
	untidy := "\ufeff\r\n" + strings.Replace(servicePrincipal, `"tenantId"`, `"other": 1, "TENANTID"`, 1)
	in := azure(t).Input(t, cluster{Options: login(t, untidy)})
	result := azure(t).Generate(t, in)
	want.check(t, result)
	if path := filepath.Join(in.WorkingDir, "login.json"); result.AccountSource != path {
		t.Errorf("the account came from %q, want %q", result.AccountSource, path)
	}
	if n := strings.Count(result.Stdout(), secret); n != 1 {
		t.Errorf("the secret is in the objects %d times, want once", n)
	}

	in = homeless(t).Input(t, cluster{Facts: accountFacts})
	writeFile(t, filepath.Join(in.WorkingDir, ".azure", "osServicePrincipal.json"), servicePrincipal)
	result = azure(t).Generate(t, in)
	want.check(t, result)
	if result.AccountSource != "" {
		t.Errorf("the account came from %q, though the facts pin it", result.AccountSource)
	}

	in.Environ, in.Assume = append(in.Environ, "AZURE_AUTH_LOCATION=absent.json"), true
	azure(t).Generate(t, in).WantFindings(t, noCredentials) // neither the other file nor an assumption stands in
}

func TestManagedIdentity(t *testing.T) {
	t.Parallel()
	result := azure(t).Run(t, cluster{Options: login(t, "{"+ids+"}")})
	result.WantFindings(t)
	fields{"identity type": `"UserAssignedMSI"`, "identity clientSecret": "{}", "secret stringData": `{"clientSecret":""}`}.check(t, result)

	azure(t).Run(t, cluster{Options: login(t, `{"subscriptionId": "s", "tenantId": "t"}`)}).WantFindings(t,
		"warning platform.azure risky-setting")
}

func TestBrokenCredentials(t *testing.T) {
	t.Parallel()
	for file, reason := range map[string]string{
		`MARKER`:                       "not a JSON object",
		`null`:                         "not a JSON object",
		`{"clientSecret": "MARKER`:     "not a JSON object",
		`{"tenantId": ["MARKER"]}`:     "not a JSON object",
		`{"tenantId": "MARKER"}`:       "no subscriptionId",
		`{"subscriptionId": "MARKER"}`: "no tenantId",
		`{"subscriptionId": "s", "tenantId": "t", "clientSecret": "MARKER"}`:          "no clientId",
		`{` + ids + `, "clientCertificate": "MARKER"}`:                                "a certificate and no clientSecret",
		`{"subscriptionId": "s", "tenantId": "` + strings.Repeat("MARKER", 50) + `"}`: "more than 256",
	} {
		in := azure(t).Input(t, cluster{Options: login(t, file)})
		in.Assume, in.OmitSecrets = true, true
		result := azure(t).Generate(t, in)
		result.WantFindings(t, noCredentials)
		sdktest.WantText(t, result.Stderr(), reason, filepath.Join(in.WorkingDir, "login.json"), "AZURE_AUTH_LOCATION",
			`{"subscriptionId"`, "--only machine-api")
		if strings.Contains(result.Stderr(), "MARKER") {
			t.Errorf("the file is quoted:\n%s", result.Stderr())
		}
	}
}

func TestWithoutCredentials(t *testing.T) {
	t.Parallel()
	const zero = `"00000000-0000-0000-0000-000000000000"`
	const assumed = "warning $platform assumed; warning $platform incomplete-object"
	omit := func(facts string) cluster { return cluster{Facts: facts, Options: sdktest.Options{OmitSecrets: true}} }
	h := homeless(t)
	for name, c := range map[string]struct {
		cluster cluster
		want    outcome
	}{
		"generate":               {cluster{}, says(noCredentials)},
		"generate with the fact": {cluster{Facts: accountFacts}, says(noCredentials)},
		"no Secrets":             {omit(""), says(noCredentials)},
		"validate":               {cluster{Options: sdktest.Options{CheckOnly: true}}, says("warning $platform missing-credentials")},
		"MachineSets alone":      {cluster{Options: sdktest.Options{Kinds: []string{"MachineSet"}}}, gives(fields{"firstWorker zone": `"1"`})},
		"no Secrets, and the fact": {omit(accountFacts), gives(fields{
			"cluster subscriptionID": quoted(subscription), "identity clientSecret.name": `"test-abcde-azure-client-secret"`,
		})},
		"a managed identity in the fact": {
			omit("account: {subscriptionID: s, tenantID: t, identity: ManagedIdentity}"),
			outcome{"warning azure.account risky-setting", fields{"identity type": `"UserAssignedMSI"`}},
		},
		"an incomplete fact": {
			omit("account: {subscriptionID: s, identity: ServicePrincipal}"),
			says("error azure.account.tenantID missing-field", "error azure.account.clientID missing-field"),
		},
		"a mistyped fact": {
			omit(strings.Replace(accountFacts, "ServicePrincipal", "serviceprincipal", 1)), says("error azure.account.identity invalid-value"),
		},
		"assume": {cluster{Options: assume}, outcome{assumed, fields{
			"cluster subscriptionID": zero, "identity tenantID": zero, "identity clientID": zero, "secret stringData.clientSecret": `"REPLACE-ME"`,
		}}},
		"assume only what the fact lacks": {cluster{Facts: accountFacts, Options: assume}, outcome{assumed, fields{
			"cluster subscriptionID": quoted(subscription), "secret stringData.clientSecret": `"REPLACE-ME"`,
		}}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c.want.check(t, h, c.cluster)
		})
	}
}

func TestFileDisagreesWithFact(t *testing.T) {
	t.Parallel()
	other := "{" + strings.Replace(ids, subscription, "MARKER", 1) + "}"
	in := azure(t).Input(t, cluster{Facts: accountFacts, Options: login(t, other)})
	result := azure(t).Generate(t, in)
	result.WantFindings(t, "error azure.account.subscriptionID conflict", "error azure.account.identity conflict")
	if strings.Contains(result.Stderr(), "MARKER") {
		t.Errorf("the file is quoted:\n%s", result.Stderr())
	}

	in.CheckOnly = true
	azure(t).Generate(t, in).WantFindings(t, "warning azure.account.subscriptionID conflict", "warning azure.account.identity conflict")

	in.OmitSecrets = true
	azure(t).Generate(t, in).WantFindings(t) // the file is not read
}
