package discover_test

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

func TestLogins(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ cloud, file, host, token, identity string }{
		"secret":     {"AzurePublicCloud", servicePrincipal, "management.azure.com", "secret", "ServicePrincipal"},
		"government": {"AzureUSGovernmentCloud", servicePrincipal, "management.usgovcloudapi.net", "secret", "ServicePrincipal"},
		"China":      {"AzureChinaCloud", servicePrincipal, "management.chinacloudapi.cn", "secret", "ServicePrincipal"},

		"user-assigned identity": {"AzurePublicCloud", "{" + ids + "}", "management.azure.com", "identity:" + clientID, "ManagedIdentity"},
		"the system's identity": {
			"AzurePublicCloud", `{"subscriptionId": "s", "tenantId": "t"}`, "management.azure.com", "identity:", "ManagedIdentity"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := azure(t, nil)
			options := withLogin(t, c.file)
			options.Environ = append(options.Environ, server.IdentityEnv()...)
			h := against(t, server)
			result := h.Discover(t, h.Input(t, cluster{Platform: "cloudName: " + c.cloud, Options: options}))
			if result.Refused() {
				t.Fatal(result.Stderr())
			}
			if got := server.Requests(skusPath)[0]; got.Host != c.host || got.Token != c.token {
				t.Errorf("asked %s with the token %q, want %s and %q", got.Host, got.Token, c.host, c.token)
			}
			sdktest.WantText(t, string(result.NewFacts), "identity: "+c.identity)
		})
	}
}

func TestCertificateComesBeforeSecret(t *testing.T) {
	t.Parallel()
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	must(t, err)
	options := withLogin(t, strings.Replace(servicePrincipal, "}", `, "clientCertificate": "login.pem"}`, 1))
	writeFile(t, filepath.Join(options.WorkingDir, "login.pem"),
		selfSigned(t, key)+string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)})))

	server := azure(t, routes{tokenPath: func(w http.ResponseWriter, r *http.Request) {
		encoded, _, _ := strings.Cut(r.FormValue("client_assertion"), ".")
		if header, err := base64.RawURLEncoding.DecodeString(encoded); err != nil || !strings.Contains(string(header), `"x5c"`) {
			t.Errorf("the assertion's header is %q, want one with the certificate chain", header)
		}
		ok(`{"access_token": "certificate", "expires_in": 3600}`)(w, r)
	}})
	for release, want := range map[string][]string{
		"4.20": {"account:\n    clientID", "identity: ServicePrincipal\n"},
		"4.21": {"certificatePath: login.pem\n", "identity: ServicePrincipalCertificate\n"},
	} {
		result := check(t, server, cluster{Release: release, Facts: oldImages, Options: options})
		sdktest.WantText(t, string(result.NewFacts), want...)
	}
}

func TestRefusedLogins(t *testing.T) {
	t.Parallel()
	const wrong = "wrong-secret"
	for name, c := range map[string]struct {
		routes     routes
		code, text string
	}{
		"wrong secret": {nil, "permission-denied", "AADSTS7000215: Invalid client secret provided. ["},
		"echoed":       {routes{tokenPath: reply(http.StatusBadRequest, `{"error_description": "not `+wrong+`"}`)}, "permission-denied", "not …"},
		"down":         {routes{tokenPath: reply(http.StatusServiceUnavailable, "<html>")}, "cloud-failure", "503"},
		"malformed":    {routes{tokenPath: ok("<html>")}, "cloud-failure", "could not log in"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := azure(t, c.routes)
			options := withLogin(t, strings.Replace(servicePrincipal, secret, wrong, 1))
			result := check(t, server, cluster{Options: options}, "error $platform "+c.code)
			sdktest.WantText(t, result.Stderr(), c.text)
			if strings.Contains(result.Stderr(), wrong) || len(server.Requests(skusPath)) > 0 {
				t.Errorf("the secret is shown, or the run went on:\n%s", result.Stderr())
			}
		})
	}
}
