package discover_test

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/capigen/capigen/plugins/gcp/internal/provider"
	"github.com/capigen/capigen/sdk/sdktest"
)

type cluster = sdktest.Cluster

const (
	sharedVPC = "networkProjectID: host, network: vpc, controlPlaneSubnet: masters, computeSubnet: nodes"
	stream    = `{"architectures": {
		"x86_64": {"images": {"gcp": {"project": "rhcos-cloud", "name": "rhcos-x86"}}}, "aarch64": {"images": {}}}}`
)

func newHarness(t *testing.T) *sdktest.Harness {
	t.Helper()
	return sdktest.New(t, provider.New()).With(cluster{
		Release:  "4.21",
		Platform: "projectID: shop-prod, region: asia-east1",
		Facts:    "images: {amd64: projects/p/global/images/typed}",
	})
}

// discover runs Discover against the fake, with a service account's key.
func (f *fake) discover(t *testing.T, h *sdktest.Harness, c cluster) sdktest.Result {
	t.Helper()
	c.Options.Environ = f.loggedIn(t)
	return h.Discover(t, h.Input(t, c))
}

func (f *fake) loggedIn(t *testing.T) []string {
	t.Helper()
	return append(f.environ(), "GOOGLE_APPLICATION_CREDENTIALS="+writeFile(t, t.TempDir(), "key.json", f.key(t, "")))
}

var privateKey = sync.OnceValues(func() (*rsa.PrivateKey, error) { return rsa.GenerateKey(rand.Reader, 2048) })

// key returns the file of a service account's key.
func (f *fake) key(t *testing.T, universe string) string {
	t.Helper()
	key, err := privateKey()
	if err != nil {
		t.Fatal(err)
	}
	data, err := json.Marshal(object{
		"type": "service_account", "client_email": "installer@example.com", "token_uri": f.URL + "/token", "universe_domain": universe,
		"private_key": string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)})),
	})
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func writeFile(t *testing.T, dir, name, text string) (path string) {
	t.Helper()
	path = filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}
