package discover_test

import (
	"context"
	"crypto"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// routes answers requests by the end of their paths. The longest match wins.
type routes map[string]http.HandlerFunc

// A fake plays the login service and the resource manager of every Azure cloud.
// It knows the secret [secret], takes any certificate, and has no resource that is
// not among its routes.
type fake struct {
	// CA is the PEM certificate that clients must trust.
	CA string

	tb     testing.TB
	https  *httptest.Server
	routes routes

	mu       sync.Mutex
	requests []request
}

// A request is one that a [fake] has had.
type request struct {
	Host, Path, Query string
	// Token says how the caller logged in: "secret", "certificate" or "identity:<client ID>".
	Token string
}

// newFake serves until the test ends.
func newFake(tb testing.TB, routes routes) *fake {
	tb.Helper()
	_, key, err := ed25519.GenerateKey(nil)
	must(tb, err)
	certificate := selfSigned(tb, key,
		"login.microsoftonline.com", "management.azure.com",
		"login.microsoftonline.us", "management.usgovcloudapi.net",
		"login.chinacloudapi.cn", "management.chinacloudapi.cn")
	pair, _ := pem.Decode([]byte(certificate))

	s := &fake{CA: certificate, tb: tb, routes: routes}
	s.https = httptest.NewUnstartedServer(s)
	s.https.TLS = &tls.Config{Certificates: []tls.Certificate{{Certificate: [][]byte{pair.Bytes}, PrivateKey: key}}}
	s.https.Config.ErrorLog = log.New(io.Discard, "", 0) // of spare connections that end in mid-handshake
	s.https.StartTLS()
	tb.Cleanup(s.https.Close)
	return s
}

// selfSigned returns a PEM certificate of the key, for loopback and the hosts.
func selfSigned(tb testing.TB, key crypto.Signer, hosts ...string) string {
	tb.Helper()
	template := &x509.Certificate{
		DNSNames:              hosts,
		IPAddresses:           []net.IP{net.IPv4(127, 0, 0, 1), net.IPv6loopback},
		NotAfter:              time.Now().Add(time.Hour),
		IsCA:                  true,
		BasicConstraintsValid: true,
	}
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	must(tb, err)
	return string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}))
}

// Client returns a client that dials the server, whatever host a URL names.
func (s *fake) Client() *http.Client {
	client := s.https.Client()
	client.Transport.(*http.Transport).DialContext = func(ctx context.Context, _, _ string) (net.Conn, error) {
		return s.dial(ctx)
	}
	return client
}

// IdentityEnv returns the variables that send a managed identity's login to the server.
func (s *fake) IdentityEnv() []string {
	return []string{"IDENTITY_ENDPOINT=" + s.https.URL + "/identity", "IDENTITY_HEADER=made-up"}
}

// Proxy returns the URL of a proxy that connects every tunnel to the server.
func (s *fake) Proxy() string {
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodConnect {
			http.Error(w, "only tunnels are served", http.StatusMethodNotAllowed)
			return
		}
		server, err := s.dial(r.Context())
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadGateway)
			return
		}
		defer server.Close()
		client, _, err := http.NewResponseController(w).Hijack()
		if err != nil {
			s.tb.Errorf("take over the connection: %v", err)
			return
		}
		defer client.Close()
		fmt.Fprint(client, "HTTP/1.1 200 OK\r\n\r\n")
		go func() { _, _ = io.Copy(client, server) }()
		_, _ = io.Copy(server, client)
	}))
	s.tb.Cleanup(proxy.Close)
	return proxy.URL
}

func (s *fake) dial(ctx context.Context) (net.Conn, error) {
	return new(net.Dialer).DialContext(ctx, "tcp", s.https.Listener.Addr().String())
}

// Requests returns those so far whose paths end with the text.
func (s *fake) Requests(suffix string) []request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.requests), func(r request) bool { return !strings.HasSuffix(r.Path, suffix) })
}

func (s *fake) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	path, token := r.URL.Path, strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
	s.mu.Lock()
	s.requests = append(s.requests, request{Host: r.Host, Path: path, Query: r.URL.Query().Encode(), Token: token})
	s.mu.Unlock()
	if strings.HasPrefix(r.Host, "management.") && (r.Method != http.MethodGet || token == "") {
		s.tb.Errorf("got %s %s with the token %q, want only reads by someone who has logged in", r.Method, path, token)
	}

	route := ""
	for suffix := range s.routes {
		if strings.HasSuffix(path, suffix) && len(suffix) > len(route) {
			route = suffix
		}
	}
	switch {
	case route != "":
		s.routes[route](w, r)
	case strings.HasPrefix(r.Host, "management."):
		refuse(http.StatusNotFound, "ResourceNotFound")(w, r)
	default:
		login(r)(w, r)
	}
}

func login(r *http.Request) http.HandlerFunc {
	authority := "https://" + r.Host + "/" + tenant
	grant := func(token string) http.HandlerFunc {
		return reply(http.StatusOK, fmt.Sprintf(`{"access_token": %q, "token_type": "Bearer", "expires_in": 3600}`, token))
	}
	switch path := r.URL.Path; {
	case path == "/identity":
		return grant("identity:" + r.FormValue("client_id"))
	case strings.HasSuffix(path, "/discovery/instance"):
		return reply(http.StatusOK, fmt.Sprintf(
			`{"tenant_discovery_endpoint": "%s/v2.0/.well-known/openid-configuration", "metadata": [{"aliases": [%q]}]}`, authority, r.Host))
	case strings.HasSuffix(path, "/openid-configuration"):
		return reply(http.StatusOK, fmt.Sprintf(
			`{"issuer": "%[1]s/v2.0", "authorization_endpoint": "%[1]s/oauth2/v2.0/authorize", `+
				`"token_endpoint": "%[1]s/oauth2/v2.0/token"}`, authority))
	case r.FormValue("client_assertion") != "":
		return grant("certificate")
	case r.FormValue("client_secret") == secret:
		return grant("secret")
	}
	return reply(http.StatusUnauthorized,
		`{"error": "invalid_client", "error_description": "AADSTS7000215: Invalid client secret provided.\r\nTrace ID: 1"}`)
}

// reply answers with a status and a JSON body.
func reply(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

// refuse answers with one of the resource manager's errors.
func refuse(status int, code string) http.HandlerFunc {
	return reply(status, fmt.Sprintf(`{"error": {"code": %q, "message": "The test says no."}}`, code))
}
