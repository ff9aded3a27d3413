//go:build apiserver

package e2e

import (
	"testing"

	"github.com/capigen/capigen/e2e/internal/sandbox"
)

func TestActionlintPassesTheGuidesWorkflow(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	s.Write(".github/workflows/clusters.yaml", openGuide(t, s, "review").block(gitHubStep))
	s.Write(".github/workflows/drift.yaml", openGuide(t, s, "change").block(nightlyStep))
	s.Run(0, program(t, "actionlint"), "-shellcheck", program(t, "shellcheck"))
}
