package cli_test

import (
	"os"
	"strings"
	"testing"

	"github.com/capigen/capigen/host/internal/clitest"
)

// newWorkDir leaves "out" as `openshift-install create manifests` would, with objects that equal capigen's.
func newWorkDir(t *testing.T, platformFields ...string) *clitest.Sandbox {
	t.Helper()
	s := newSandbox(t, platformFields...)
	generate(s, 0, "--infra-id", "real")
	remove(s, stateFile)
	s.Write("out/.openshift_install_state.json", "{}")
	s.Write("out/manifests/cluster-infrastructure-02-config.yml", "status: {infrastructureName: real}")
	writeUserData(s)
	return s
}

func writeUserData(s *clitest.Sandbox) {
	for _, role := range []string{"master", "worker"} {
		s.Write("out/openshift/99_openshift-cluster-api_"+role+"-user-data-secret.yaml", "")
	}
}

func edit(s *clitest.Sandbox, file, from, to string) {
	s.T.Helper()
	if !strings.Contains(s.Read(file), from) {
		s.T.Fatalf("no %q in %s", from, file)
	}
	s.Write(file, strings.Replace(s.Read(file), from, to, 1))
}

func TestAWorkDirectoryWithoutManifestsIsRefused(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	s.Write("out/.openshift_install_state.json", "{}")
	s.Write("out/metadata.json", `{"infraID": "real"}`)
	wantUnchanged(s, func() {
		generate(s, 1, "--force", "--accept", "installer-folder").Has("has no manifests/", "[installer-folder]")
	})
}

func TestTheInstallerDiffers(t *testing.T) {
	t.Parallel()
	for want, disturb := range map[string]func(s *clitest.Sandbox){
		`spec.size: was "large", is now "medium"`: func(s *clitest.Sandbox) { edit(s, setFile("1"), "medium", "large") },
		"spec.replicas: was 7 in all, is now 3":   func(s *clitest.Sandbox) { edit(s, setFile("1"), "replicas: 1", "replicas: 5") },
		"has MachineSet/real-worker-9, which":     func(s *clitest.Sandbox) { edit(s, setFile("1"), "real-worker-1", "real-worker-9") },
		"| rm " + setFile("7"):                    func(s *clitest.Sandbox) { s.Write(setFile("7"), "the installer's") },
		"worker-user-data-secret.yaml: error: is missing": func(s *clitest.Sandbox) {
			remove(s, "out/openshift/99_openshift-cluster-api_worker-user-data-secret.yaml")
		},
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			s := newWorkDir(t)
			disturb(s)
			wantUnchanged(s, func() { generate(s, 1, "--force").Has(want, "[installer-differs]", "--accept installer-differs") })
			generate(s, 0, "--force", "--accept", "installer-differs").Has("warning")
		})
	}
}

func TestChanceIsNoDifference(t *testing.T) {
	t.Parallel()
	s := newWorkDir(t)
	first, second := s.Read(setFile("0")), s.Read(setFile("1"))
	s.Write(setFile("0"), strings.Replace(second, "replicas: 1", "replicas: 2", 1))
	s.Write(setFile("1"), strings.Replace(first, "replicas: 2", "replicas: 1", 1))
	generate(s, 0, "--force", "--strict")
}

func TestCapigensOwnFilesAreNoDifference(t *testing.T) {
	t.Parallel()
	s := newWorkDir(t, zones(3, "z"), "password: hunter2")
	generate(s, 0, "--force", "--strict")
	s.Write("install-config.yaml", config(zones(2, "y"), "password: hunter3"))
	generate(s, 0, "--strict").Has("1 removed")
}

func TestWhatPoolsAdjustIsNoDifference(t *testing.T) {
	t.Parallel()
	s := newWorkDir(t)
	s.Script("acme", "exec "+s.Program("pools"))
	s.Must(os.RemoveAll(s.Path("out/cluster-api")))
	remove(s, setFile("1"), controlPlaneFile)
	s.Write(setFile("0"), s.Run(0, "generate", "--release", "4.21", "--infra-id", "real").Stdout.String())

	s.Write("capigen.yaml", "release: 4.21\npools: [{name: worker, labels: {a: b}, platform: {acme: {size: huge}}}, {name: gpu, replicas: 1}]")
	generate(s, 0, "--force", "--strict").Has("2 files written")
}

func TestAWorkDirectoryGetsEveryObject(t *testing.T) {
	t.Parallel()
	for _, options := range []string{"only: workers, kustomization: true", "kinds: [MachineSet]"} {
		s := newWorkDir(t)
		remove(s, clusterFile, controlPlaneFile)
		s.Write("capigen.yaml", "options: {"+options+"}")
		generate(s, 0, "--force")
		wantFiles(s, true, clusterFile, controlPlaneFile)
		wantFiles(s, false, kustomizationFile)
		diff(s, 0)
	}
}
