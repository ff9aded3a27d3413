package cli_test

import (
	"os"
	"strings"
	"testing"

	"github.com/capigen/capigen/host/internal/clitest"
)

const (
	kustomizationFile = "out/kustomization.yaml"
	controlPlaneFile  = "out/openshift/control-plane.yaml"
)

// wantListed fails the test unless kustomization.yaml lists exactly these files.
func wantListed(s *clitest.Sandbox, files ...string) {
	s.T.Helper()
	want := strings.ReplaceAll(strings.Join(files, "\n")+"\n", "out/", "- ")
	if _, got, _ := strings.Cut(s.Read(kustomizationFile), "resources:\n"); got != want {
		s.T.Errorf("it lists\n%swant\n%s", got, want)
	}
}

func remove(s *clitest.Sandbox, files ...string) {
	s.T.Helper()
	for _, file := range files {
		s.Must(os.Remove(s.Path(file)))
	}
}

func TestANewKustomizationListsTheWorkers(t *testing.T) {
	t.Parallel()
	for flags, want := range map[string][]string{
		"":                   {setFile("0"), setFile("1")},
		"--only machine-api": {setFile("0"), setFile("1"), controlPlaneFile},
		"--kind AcmeCluster": {clusterFile},
		"--only all":         {secretFile, clusterFile, setFile("0"), setFile("1"), controlPlaneFile},
	} {
		s := newSandbox(t, "password: hunter2")
		stderr := generate(s, 0, strings.Fields("--kustomization --infra-id given "+flags)...)
		wantListed(s, want...)
		if flags == "" {
			stderr.Lacks("warning")
			wantFiles(s, true, clusterFile, controlPlaneFile)
		}
	}
}

func TestAKustomizationIsNeverNarrowedUnasked(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	s.Write("capigen.yaml", "infraID: given")
	generate(s, 0, "--kustomization", "--only", "all")
	all := []string{clusterFile, setFile("0"), setFile("1"), controlPlaneFile}

	generate(s, 0, "--kustomization")
	wantListed(s, all...)
	s.Write("capigen.yaml", "infraID: given\noptions: {kustomization: true}")
	diff(s, 0, "--kind", "MachineSet")
	generate(s, 0)
	wantListed(s, all...)

	const leaves = "\n# DANGER: an object leaves kustomization.yaml"
	diff(s, 1, "--kustomization", "--only", "workers", "--fail-on", "danger").Stdout.
		Has("# removed: ControlPlaneMachineSet/cluster"+leaves, "# removed: AcmeCluster/given"+leaves).Lacks("given-worker")

	s.Write("capigen.yaml", "infraID: given\noptions: {kustomization: true, only: workers}")
	wantUnchanged(s, func() { generate(s, 1).Has("a tool that prunes deletes them") })
	remove(s, clusterFile, controlPlaneFile)
	diff(s, 1, "--fail-on", "danger").Stdout.Has(leaves)
	generate(s, 0)
	wantListed(s, setFile("0"), setFile("1"))
	diff(s, 0)
}

func TestFilesThatAreNoLongerCovered(t *testing.T) {
	t.Parallel()
	s := newSandbox(t, "password: hunter2")
	s.Write("capigen.yaml", "infraID: given")
	generate(s, 0)
	diff(s, 0, "--kind", "AcmeCluster")
	diff(s, 0, "--secrets", "omit")
	generate(s, 0, "--secrets", "omit")
	wantFiles(s, true, secretFile)
	wantUnchanged(s, func() { generate(s, 1, "--only", "workers").Has("no longer cover (3)") })

	s.Write("capigen.yaml", "infraID: given\noptions: {kinds: [AcmeCluster, Secret, ControlPlaneMachineSet]}")
	s.Write(setFile("0"), strings.Replace(s.Read(setFile("0")), "replicas: 2", "replicas: 0", 1))
	diff(s, 1, "--fail-on", "danger", "--format", "json").Stdout.Has(`"not-covered"`, "MachineSet/given-worker-0", "MachineSet/given-worker-1")
	wantUnchanged(s, func() { generate(s, 1, "--force").Has("| rm " + setFile("0") + " " + setFile("1") + "\n") })

	remove(s, setFile("0"), setFile("1"))
	diff(s, 0)
	generate(s, 0)
	if state := s.Read(stateFile); strings.Contains(state, "machineset") {
		t.Errorf("the state still has the sets:\n%s", state)
	}
}
