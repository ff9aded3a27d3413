package discover_test

import (
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/capigen/capigen/sdk/sdktest"
)

// Azure's endpoints are fixed, so the real provider reaches the test's server as a proxy.
func TestDiscoverThenGenerate(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "darwin" {
		t.Skip("Go does not read SSL_CERT_FILE on macOS")
	}
	server := azure(t, routes{
		skusPath:    skus(sku{zones: `["3", "2"]`}),
		addressPath: ok(`{"available": false, "availableIPAddresses": ["10.0.0.12"]}`),
	})
	in := against(t, server).Input(t, everything())
	host := sdktest.NewHost(t, in.Config)
	writeFile(t, filepath.Join(host.Dir, "login.json"), servicePrincipal)
	writeFile(t, filepath.Join(host.Dir, "ca.pem"), server.CA)

	bare := []string{"HTTPS_PROXY=" + server.Proxy(), "SSL_CERT_FILE=" + filepath.Join(host.Dir, "ca.pem")}
	loggedIn := slices.Concat(bare, in.Environ)
	capigen := func(env []string, args ...string) string {
		t.Helper()
		stdout, stderr := host.Run(t, 0, env, args...)
		if strings.Contains(stderr, "warning") {
			t.Errorf("capigen %s:\n%s", args, stderr)
		}
		return stdout
	}

	capigen(loggedIn, "discover")
	capigen(loggedIn, "discover", "--check")
	asked := len(server.Requests(""))

	// From here on, the facts stand in for both the cloud and the credentials file.
	sdktest.WantText(t, capigen(bare, "generate", "--kind", "AzureCluster"),
		"subscriptionID: "+subscription, "id: /the/id", "privateIP: 10.0.0.12")
	sets := capigen(bare, "generate", "--kind", "MachineSet", "--infra-id", "demo")
	sdktest.WantText(t, sets, "name: demo-worker-eastus2", "name: demo-worker-eastus3", "publisher: Acme", "acceleratedNetworking: true")
	if n := strings.Count(sets, "kind: MachineSet"); n != 2 {
		t.Errorf("got %d MachineSets, want one for each of the size's 2 zones", n)
	}
	sdktest.WantText(t, capigen(loggedIn, "generate", "--kind", "Secret", "--secrets", "include"), "clientSecret: "+secret)
	if n := len(server.Requests("")) - asked; n > 0 {
		t.Errorf("generate made %d requests, want none", n)
	}
}
