//go:build apiserver

package e2e

import (
	"fmt"
	"slices"
	"testing"

	"github.com/capigen/capigen/e2e/internal/object"
	"github.com/capigen/capigen/e2e/internal/sandbox"
)

// wantToBuild checks that kustomize finds exactly the objects of a directory, which it returns.
func wantToBuild(t *testing.T, s *sandbox.Sandbox, kustomize, dir string) []object.Object {
	t.Helper()
	built, want := s.Stream(s.Run(0, kustomize, "build", dir).Stdout), s.Objects(dir)
	for _, objects := range [][]object.Object{built, want} {
		slices.SortFunc(objects, func(a, b object.Object) int {
			return slices.Compare(a.Texts("apiVersion", "kind", "metadata.name"), b.Texts("apiVersion", "kind", "metadata.name"))
		})
	}
	wantEqual(t, "what kustomize builds", built, want)
	return built
}

func TestKustomizeBuildsAWholeCluster(t *testing.T) {
	t.Parallel()
	kustomize := program(t, "kustomize")
	each(t, clouds, func(s *sandbox.Sandbox, c cloud) {
		t := s.T
		for i, dir := range c.examples(t) {
			logInFor(s, dir)
			out := fmt.Sprint("out", i)
			s.Capigen(0, "generate", dir, "-o", out, "--kustomization", "--only", "all", "--infra-id", runningID)
			wantToBuild(t, s, kustomize, out)
		}
	})
}

// With the tenth MachineSet, every file gets another name.
func TestKustomizeFollowsFileNames(t *testing.T) {
	t.Parallel()
	kustomize := program(t, "kustomize")
	s := sandbox.New(t)
	g := startChange(t, s, openstack)
	for i, n := range []int{9, 10, 2} {
		var zones []string
		for zone := range n {
			zones = append(zones, fmt.Sprint("nova-", zone))
		}
		openstack.setWorkerZones(s, "clusters/prod", zones)
		g.run(0, generateStep)

		clone := fmt.Sprint("clone", i)
		s.Git("clone", ".", clone)
		wantEqual(t, "MachineSets", len(wantToBuild(t, s, kustomize, clone+"/manifests/prod")), n)
	}
}
