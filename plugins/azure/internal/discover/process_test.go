package discover_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/capigen/capigen/plugins/azure/internal/azuretest"
)

// Azure's endpoints are fixed, so the real provider reaches the test's server as a proxy.
func TestDiscoverThenGenerate(t *testing.T) {
	t.Parallel()
	host := os.Getenv("CAPIGEN_BIN")
	if host == "" {
		t.Skip("set CAPIGEN_BIN to the absolute path of bin/capigen, with the providers beside it; `make test` does")
	}
	if runtime.GOOS == "darwin" {
		t.Skip("Go does not read SSL_CERT_FILE on macOS")
	}
	server := azure(t, routes{
		skusPath:    skus(sku{zones: `["3", "2"]`}),
		addressPath: ok(`{"available": false, "availableIPAddresses": ["10.0.0.12"]}`),
	})
	in := everything().Input(t)
	dir := in.WorkingDir
	azuretest.WriteFile(t, filepath.Join(dir, "install-config.yaml"), in.Config)
	azuretest.WriteFile(t, filepath.Join(dir, "ca.pem"), server.CA)

	bare := []string{"HOME=" + dir, "HTTPS_PROXY=" + server.Proxy(), "SSL_CERT_FILE=" + filepath.Join(dir, "ca.pem")}
	loggedIn := slices.Concat(bare, in.Environ)
	capigen := func(env []string, args ...string) string {
		t.Helper()
		var stderr strings.Builder
		command := exec.CommandContext(t.Context(), host, args...)
		command.Dir, command.Env, command.Stderr = dir, env, &stderr
		stdout, err := command.Output()
		if err != nil || strings.Contains(stderr.String(), "warning") {
			t.Fatalf("capigen %s: %v\n%s", strings.Join(args, " "), err, &stderr)
		}
		return string(stdout)
	}

	capigen(loggedIn, "discover")
	capigen(loggedIn, "discover", "--check")
	asked := len(server.Requests(""))

	// From here on, the facts stand in for both the cloud and the credentials file.
	azuretest.WantText(t, capigen(bare, "generate", "--kind", "AzureCluster"),
		"subscriptionID: "+azuretest.Subscription, "id: /the/id", "privateIP: 10.0.0.12")
	sets := capigen(bare, "generate", "--kind", "MachineSet", "--infra-id", "demo")
	azuretest.WantText(t, sets, "name: demo-worker-eastus2", "name: demo-worker-eastus3", "publisher: Acme", "acceleratedNetworking: true")
	if n := strings.Count(sets, "kind: MachineSet"); n != 2 {
		t.Errorf("got %d MachineSets, want one for each of the size's 2 zones", n)
	}
	azuretest.WantText(t, capigen(loggedIn, "generate", "--kind", "Secret", "--secrets", "include"), "clientSecret: "+azuretest.Secret)
	if n := len(server.Requests("")) - asked; n > 0 {
		t.Errorf("generate made %d requests, want none", n)
	}
}
