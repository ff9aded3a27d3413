package discover_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestDiscoverThenGenerate(t *testing.T) {
	t.Parallel()
	capigen := os.Getenv("CAPIGEN_BIN")
	if capigen == "" {
		t.Skip("CAPIGEN_BIN must be the absolute path of capigen, with the providers beside it; `make test` sets it")
	}
	v := newVCenter(t)
	v.addPortGroup(t, "100%25") // a name whose path is not the default one
	in, dir := v.input(domain("a", "networks: [100%]")), t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, "install-config.yaml"), []byte(in.Config), 0o600))

	run := func(args ...string) {
		t.Helper()
		cmd := exec.CommandContext(t.Context(), capigen, args...)
		cmd.Dir, cmd.Env = dir, append([]string{"HOME=" + dir}, in.Environ...)
		if output, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("capigen %v: %v\n%s", args, err, output)
		}
	}
	written := func(path string) string {
		t.Helper()
		return string(must(os.ReadFile(filepath.Join(dir, "out", path)))(t))
	}

	run("discover")
	run("discover", "--check")
	calls := v.count("")
	run("generate", "--infra-id", "lab-abcde", "-o", "out")
	if v.count("") != calls {
		t.Error("generate called vCenter")
	}
	wantText(t, written("cluster-api/machines/10_inframachine_lab-abcde-master-0.yaml"), "networkName: /DC0/network/100%25\n")
	wantText(t, written("openshift/99_openshift-cluster-api_worker-machineset-0.yaml"), `networkName: "100%"`)
	wantText(t, written("cluster-api/01_vsphere-creds-0.yaml"), "username: aHVzaC11c2Vy\n")
}
