package cli_test

import (
	"os"
	"strings"
	"testing"

	"github.com/capigen/capigen/host/internal/clitest"
)

const importedBase = `version: 1
platform: elsewhere
infraID: old-abcde
sets:
- pool: worker
  suffix: a
  machineSet:
    apiVersion: machine.openshift.io/v1beta1
    kind: MachineSet
    metadata: {namespace: openshift-machine-api}
    spec: {template: {spec: {providerSpec: {value: {machineType: small}}}}}
`

// writeImported writes an imported cluster of a platform that has no provider.
func writeImported(s *clitest.Sandbox, dir, settings string) {
	s.Write(dir+"/base.yaml", importedBase)
	s.Write(dir+"/capigen.yaml", "base: base.yaml\npools: [{name: worker, replicas: 3}]\n"+settings)
}

func TestAnImportedClusterNeedsNoProvider(t *testing.T) {
	t.Parallel()
	for _, release := range []string{"", "release: 4.12", "release: 4.21", "release: 5.3"} {
		s := clitest.New(t)
		writeImported(s, ".", release)
		s.Write("install-config.yaml", "not: read")
		out := s.Run(0, "generate", "--strict", "--require-infra-id")
		out.Stdout.Has("name: old-abcde-worker-a\n", "replicas: 3", "machineType: small")
		out.Stderr.Is("note: infra ID old-abcde, from base.yaml\n")
		generate(s, 0, "install-config.yaml").Has("install-config.yaml is not read, since capigen.yaml names a base")
		diff(s, 0).Stderr.Lacks("OpenShift")
		generate(s, 1, "--infra-id", "other").Has("base.yaml:3:10: error: infraID")
	}
}

func TestAnImportedClusterInAFleet(t *testing.T) {
	t.Parallel()
	s, _ := newFleet(t, 1, nil)
	writeImported(s, "fleet/old", "")
	writeImported(s, "fleet/twin", "")
	s.Write("fleet/lost/capigen.yaml", "base: absent.yaml")
	s.Run(1, "generate", "-R", "fleet", "-o", "out").Stderr.Has(
		"4 clusters: 1 done, 3 refused", "fleet/lost/absent.yaml: error: cannot be read",
		"fleet/twin/capigen.yaml: error: has the infra ID old-abcde, as fleet/old/capigen.yaml has")
	wantFiles(s, false, "out/old")
	s.Must(os.RemoveAll(s.Path("fleet/twin")))
	s.Run(1, "generate", "-R", "fleet", "-o", "out").Stderr.Has("3 clusters: 2 done, 1 refused")
	wantFiles(s, true, "out/old/openshift/machineset_old-abcde-worker-a.yaml")
}

// Its objects come from its base, so a release that is not known changes none of them.
func TestAnImportedClusterMayLoseItsRelease(t *testing.T) {
	t.Parallel()
	s := clitest.New(t)
	writeImported(s, ".", "release: 4.12")
	generate(s, 0)
	writeImported(s, ".", "")
	generate(s, 0).Has("0 files written").Lacks("--release")

	s.Run(0, "generate", "-o", "other")
	if state := s.Read("other/.capigen-state.json"); strings.Contains(state, `"release"`) {
		t.Errorf("the state has a release that nobody chose:\n%s", state)
	}
}
