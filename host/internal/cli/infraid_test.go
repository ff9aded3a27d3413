package cli_test

import (
	"strings"
	"testing"
)

func TestGenerateDoesWhatDiffShowed(t *testing.T) {
	t.Parallel()
	s := newSandbox(t, "password: hunter2", "count: 1")
	generate(s, 0, "--infra-id", "given", "--only", "machine-api", "--secrets", "omit", "--lenient")
	for range 2 { // what a run has inherited, the next one inherits too
		diff(s, 0).Stderr.Has("3 unchanged")
		wantUnchanged(s, func() {
			generate(s, 0).Has("0 files written, 3 unchanged, 0 removed", "infra ID given", "last run: --only machine-api --secrets omit --lenient")
		})
	}
	generate(s, 0, "--only", "all").Has("1 file written")
	wantFiles(s, false, secretFile)
}

func TestADerivedInfraIDIsNotForARunningCluster(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	const refusal = "would point at nothing [infra-id]"
	for _, flags := range []string{"--only workers", "--only machine-api", "--kind machineset", "--kind Secret,MachineSet"} {
		args := strings.Fields(flags)
		s.Run(1, append([]string{"generate"}, args...)...).Stderr.Has(refusal)
		generate(s, 1, args...).Has(refusal)
		diff(s, 2, args...).Stderr.Has(refusal)
		s.Run(0, append([]string{"validate"}, args...)...)
	}
	generate(s, 1, "--kustomization").Has(refusal)
	s.Write("capigen.yaml", "options: {kustomization: true}")
	diff(s, 2).Stderr.Has(refusal)
	wantFiles(s, false, "out")
	s.Run(0, "generate").Stdout.Has("demo-5rhhg-worker-0")
}

func TestAFleetSkipsTheClustersThatAreNotInstalled(t *testing.T) {
	t.Parallel()
	s, _ := newFleet(t, 2, nil)
	s.Write("fleet/c00/capigen.yaml", "infraID: given")
	workers := []string{"-R", "fleet", "-o", "out", "--only", "workers"}
	s.Run(0, append([]string{"generate"}, workers...)...).Stderr.Has("c01/install-config.yaml: skipped", "not installed yet", "1 skipped")
	wantFiles(s, false, "out/c01")
	s.Run(0, append([]string{"diff"}, workers...)...)

	// This one has objects, so it has lost its ID.
	s.Write("fleet/c00/capigen.yaml", "{}")
	wantUnchanged(s, func() {
		s.Run(1, append([]string{"generate"}, workers...)...).Stderr.Has("c00/install-config.yaml: error: no infra ID")
	})
}

func TestClustersThatAreGivenOneInfraIDAreRefused(t *testing.T) {
	t.Parallel()
	s, _ := newFleet(t, 3, nil)
	s.Write("fleet/c00/capigen.yaml", "infraID: same")
	s.Write("fleet/c02/metadata.json", `{"infraID": "same"}`)
	for line, status := range map[string]int{"generate -o out": 1, "validate": 1, "diff -o out": 2} {
		s.Run(status, append(strings.Fields(line), "-R", "fleet")...).Stderr.Has(
			"c00/install-config.yaml: error: has the infra ID same, as fleet/c02/", "c02/install-config.yaml: error: has the", "1 done, 2 refused")
	}
	wantFiles(s, false, "out/c00", "out/c02")
}
