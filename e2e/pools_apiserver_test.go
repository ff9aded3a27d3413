//go:build apiserver

package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/capigen/capigen/e2e/internal/object"
	"github.com/capigen/capigen/e2e/internal/sandbox"
)

// TestAPIServerTakesPools shares one server among the clouds, whose pools are of the same kinds.
func TestAPIServerTakesPools(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	logIn(s, markers{})
	m := startAPIServer(s, aws)
	for _, c := range virtual {
		for name := range c.writeRandomPools(s, c.name, "plain-"+c.name, 1+*clusters/10) {
			objects := s.Stream(s.Capigen(0, "generate", filepath.Join(c.name, name), "--only", "workers").Stdout)
			wantEqual(t, "what is refused of "+name, m.offer(objects), map[string]string{})
		}
	}

	objects := s.Stream(s.Capigen(0, "generate", sandbox.Repo("examples/aws-pools"), "--only", "workers", "--infra-id", runningID).Stdout)
	wantWrongFieldsRefused(t, m, objects)
	for kind := range strings.FieldsSeq("ClusterAutoscaler MachineAutoscaler MachineHealthCheck MachineSet") {
		wantEqual(t, "the example has a "+kind, len(ofKind(objects, kind)) > 0, true)
	}
}

func TestAPIServerShowsDrift(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	m := startAPIServer(s, aws)
	for _, c := range virtual {
		example, kinds := sandbox.Repo("examples/"+c.name+"-pools"), map[string]object.Object{}
		objects := s.Stream(s.Capigen(0, "generate", example, "--only", "workers", "--infra-id", runningID).Stdout)
		for _, o := range objects {
			m.serve(o)
			s.Must(m.Create(o))
			kinds[o.Kind()] = o
		}
		dump := func() {
			var items []object.Object
			for _, o := range kinds {
				items = append(items, m.List(o)...)
			}
			s.WriteYAML("live.yaml", map[string]any{"apiVersion": "v1", "kind": "List", "items": items})
		}

		dump()
		wantText(t, s.Read("live.yaml"), "managedFields:", "resourceVersion:")
		s.Capigen(0, "import", "live.yaml", c.name)
		for _, dir := range []string{example, c.name} {
			s.Capigen(0, "diff", dir, "--live", "live.yaml", "--infra-id", runningID)
		}

		set := m.List(kinds["MachineSet"])[0]
		set.Set(machineSpec+".taints", []any{map[string]any{"key": "by-hand", "effect": "NoSchedule"}})
		m.Update(set)
		dump()
		for _, dir := range []string{example, c.name} {
			out := s.Capigen(1, "diff", dir, "--live", "live.yaml", "--infra-id", runningID)
			wantText(t, out.Stdout+out.Stderr, "# changed: "+set.String(), "by-hand", "0 added, 1 changed, 0 removed")
		}
		for _, o := range objects {
			m.Delete(o)
		}
	}
}
