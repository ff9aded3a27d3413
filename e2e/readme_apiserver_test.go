//go:build apiserver

package e2e

import (
	"testing"

	"github.com/capigen/capigen/e2e/internal/sandbox"
)

func TestAPIServerFollowsTheREADME(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	useKubectl(s, "oc")
	c := startCluster(s, "prod")
	writeKubeconfig(s, "~/.kube/config", c.login("prod", c.AdminToken))

	out := s.Shell(1, readmeJob(s, "For a cluster that is running")) // the last command finds the new pool
	wantText(t, out.Stdout, "g6.2xlarge", "# added: MachineSet/"+runningID+"-gpu-us-east-2a")
	wantText(t, out.Stderr, "pool gpu is only in Git, and is kept", "3 added, 0 changed, 0 removed")

	s.Shell(0, "oc apply -f manifests/openshift && capigen diff -R clusters --connect")
}
