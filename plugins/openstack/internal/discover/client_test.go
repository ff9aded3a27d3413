package discover_test

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"io"
	"log"
	"net/http"
	"testing"

	"github.com/capigen/capigen/plugins/openstack/internal/provider"
	"github.com/capigen/capigen/sdk/sdktest"
)

func TestWaysToLogIn(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		login login
		want  string
	}{
		"user and project in two domains": {
			login{auth: "username: u, password: p, user_domain_name: people, project_name: w, project_domain_id: d"},
			`{"identity":{"methods":["password"],"password":{"user":{"domain":{"name":"people"},"name":"u","password":"p"}}},` +
				`"scope":{"project":{"domain":{"id":"d"},"name":"w"}}}`,
		},
		"one domain for both": {
			login{auth: "username: u, password: p, default_domain: d, project_name: w"},
			`{"identity":{"methods":["password"],"password":{"user":{"domain":{"id":"d"},"name":"u","password":"p"}}},` +
				`"scope":{"project":{"domain":{"id":"d"},"name":"w"}}}`,
		},
		"IDs hide names": {
			login{auth: "user_id: 01, username: u, password: p, user_domain_name: d, project_id: 02, project_name: w"},
			`{"identity":{"methods":["password"],"password":{"user":{"id":"01","password":"p"}}},"scope":{"project":{"id":"02"}}}`,
		},
		"an application credential has no scope": {
			login{
				entry: "auth_type: v3applicationcredential",
				auth:  "application_credential_id: a, application_credential_secret: s, password: p, project_id: w",
			},
			`{"identity":{"application_credential":{"id":"a","secret":"s"},"methods":["application_credential"]}}`,
		},
		"a token": {
			login{auth: "token: t, username: u, user_domain_name: d, project_id: w"},
			`{"identity":{"methods":["token"],"token":{"id":"t"}},"scope":{"project":{"id":"w"}}}`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newFake(t)
			f.askAs(t, c.login, cluster{}, "")
			if want := `{"auth":` + c.want + `}`; len(f.logins) != 1 || f.logins[0] != want {
				t.Errorf("got the logins\n%s\nwant\n%s", f.logins, want)
			}
		})
	}
}

func TestFailedLogin(t *testing.T) {
	t.Parallel()
	for status, code := range map[int]string{
		http.StatusUnauthorized: "permission-denied",
		http.StatusBadRequest:   "cloud-failure",
		http.StatusCreated:      "cloud-failure",
	} {
		f := newFake(t)
		f.handlers[tokensPath] = reply(status, "cannot use "+password)
		f.ask(t, cluster{}, "error $platform.cloud "+code)
	}
}

func TestInterfaceChoosesTheEndpoint(t *testing.T) {
	t.Parallel()
	f := newFake(t)
	f.lists["/internal/flavors/detail"] = f.lists[flavorsPath]
	delete(f.lists, flavorsPath)
	f.askAs(t, login{entry: "interface: internalURL"}, cluster{}, "")
}

func TestTLS(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		entry      string
		clientAuth tls.ClientAuthType
		want       string
	}{
		"an unknown CA":        {want: "error $platform.cloud cloud-failure"},
		"the entry's CA":       {entry: "cacert: cert.pem"},
		"no verification":      {entry: "verify: false"},
		"a client certificate": {entry: "cacert: cert.pem, cert: cert.pem, key: key.pem", clientAuth: tls.RequireAnyClientCert},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newFake(t)
			f.TLS, f.Config.ErrorLog = &tls.Config{ClientAuth: c.clientAuth}, log.New(io.Discard, "", 0)
			f.StartTLS()
			key, err := x509.MarshalPKCS8PrivateKey(f.TLS.Certificates[0].PrivateKey)
			if err != nil {
				t.Fatal(err)
			}
			options := f.logIn(t, login{entry: c.entry})
			writeFile(t, options.WorkingDir, "cert.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: f.Certificate().Raw})))
			writeFile(t, options.WorkingDir, "key.pem", string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})))

			result := run(t, sdktest.New(t, provider.New()), cluster{Options: options}, c.want)
			if c.want != "" {
				sdktest.WantText(t, result.Stderr(), "cacert")
			}
		})
	}
}
