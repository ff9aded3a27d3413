package e2e

import (
	"strings"
	"testing"

	"github.com/capigen/capigen/e2e/internal/sandbox"
)

// readmeJob returns the first commands after some words of the README.
func readmeJob(s *sandbox.Sandbox, words string) string {
	s.T.Helper()
	_, rest, found := strings.Cut(s.Read(sandbox.Repo("README.md")), words)
	if !found {
		s.T.Fatalf("the README lacks %q", words)
	}
	return codeBlock.FindStringSubmatch(rest)[1]
}

func TestTheREADMEInstallsACluster(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	out := s.Shell(0, readmeJob(s, "For a cluster to be installed"))
	wantText(t, out.Stderr, "0 added, 0 changed, 0 removed")
	wantEqual(t, "the number of ControlPlaneMachineSets", len(ofKind(s.Objects("out"), "ControlPlaneMachineSet")), 1)
}
