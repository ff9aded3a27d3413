package discover_test

import (
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestDiscoverThenGenerate(t *testing.T) {
	t.Parallel()
	host := os.Getenv("CAPIGEN_BIN")
	if host == "" {
		t.Skip("set CAPIGEN_BIN to the absolute path of bin/capigen, as `make test` does")
	}
	dir := t.TempDir()
	config := installConfig("subnets: [subnet-edge, subnet-public, subnet-private]")
	must(t, os.WriteFile(filepath.Join(dir, "install-config.yaml"), []byte(config), 0o600))
	capigen := func(environ []string, args ...string) {
		t.Helper()
		cmd := exec.CommandContext(t.Context(), host, args...)
		cmd.Dir, cmd.Env = dir, append([]string{"HOME=" + dir}, environ...)
		if output, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("capigen %v: %v\n%s", args, err, output)
		}
	}

	login := newFake(t, httptest.NewServer, nil).environ(t)
	capigen(login, "discover")
	capigen(login, "discover", "--check")
	capigen(nil, "generate", "--infra-id", "test-abcde", "-o", "out")

	for file, wants := range map[string][]string{
		"cluster-api/02_infra-cluster.yaml":                              {"id: vpc-1", "cidrBlock: 10.0.2.0/24"},
		"cluster-api/machines/10_inframachine_test-abcde-bootstrap.yaml": {"id: subnet-public", "id: ami-new"},
		"cluster-api/machines/10_inframachine_test-abcde-master-2.yaml":  {"id: subnet-private", "instanceType: m5.xlarge"},
		"openshift/99_openshift-cluster-api_worker-machineset-0.yaml":    {"name: test-abcde-worker-us-east-1a", "replicas: 3"},
		"openshift/99_openshift-cluster-api_worker-machineset-1.yaml":    {"id: subnet-edge", "instanceType: r5.2xlarge", "publicIp: true", "zone-type: wavelength-zone"},
	} {
		data, err := os.ReadFile(filepath.Join(dir, "out", file))
		must(t, err)
		for _, want := range wants {
			wantText(t, string(data), want)
		}
	}
}
