package discover_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/capigen/capigen/sdk/driver"
)

func TestFromNoFactsToObjects(t *testing.T) {
	t.Parallel()
	host := os.Getenv("CAPIGEN_BIN")
	if host == "" {
		t.Skip("set CAPIGEN_BIN to the absolute path of bin/capigen, as `make test` does")
	}
	f := newFake(t)
	f.Start()
	in := f.input(t, cluster{top: dualStack, platform: twoSubnets})
	writeFile(t, in.WorkingDir, "install-config.yaml", in.Config)
	capigen := func(status int, args ...string) string {
		t.Helper()
		cmd := exec.CommandContext(t.Context(), host, args...)
		cmd.Dir, cmd.Env = in.WorkingDir, append([]string{"HOME=" + t.TempDir()}, in.Environ...)
		said, err := cmd.CombinedOutput()
		if cmd.ProcessState.ExitCode() != status {
			t.Fatalf("capigen %s: got %v, want status %d:\n%s", args, err, status, said)
		}
		return string(said)
	}

	if said := capigen(1, "generate"); !strings.Contains(said, "missing-fact") {
		t.Errorf("want a missing fact in:\n%s", said)
	}
	capigen(0, "discover")
	capigen(0, "discover", "--check")
	calls := f.count("/")
	capigen(0, "generate", "-o", "out")
	if f.count("/") != calls {
		t.Error("generate has called the cloud")
	}

	const path = "openshift/99_openshift-cluster-api_worker-machineset-0.yaml"
	data, err := os.ReadFile(filepath.Join(in.WorkingDir, "out", path))
	if err != nil {
		t.Fatal(err)
	}
	set, err := driver.ReadObject(path, data)
	if err != nil {
		t.Fatal(err)
	}
	want := `[{"filter":{"id":"` + nodesID + `"},"subnets":[{"filter":{"name":"four"}},{"filter":{"id":"` + sixID + `"}}]}]`
	if got := set.Field("spec.template.spec.providerSpec.value.networks"); got != want {
		t.Errorf("got the networks %s, want %s", got, want)
	}
}
