//go:build apiserver

package e2e

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/capigen/capigen/e2e/internal/apiserver"
	"github.com/capigen/capigen/e2e/internal/object"
	"github.com/capigen/capigen/e2e/internal/sandbox"
)

// autoscalerModule ships the CRDs of both autoscalers. No program imports it, so its version and sum are here.
const (
	autoscalerModule = "github.com/openshift/cluster-autoscaler-operator@v0.0.1-0.20260608074635-5c8643284941"
	autoscalerSum    = "h1:WoIEsMhADq1Qw/biZTdYR7AEsknsOxLxXOfARlbMI/E="
)

// download returns the directory of a module that no program imports, given as path@version.
func download(t *testing.T, module, sum string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "go", "mod", "download", "-json", module)
	cmd.Dir = t.TempDir() // outside any module, whose go.sum it would change
	out, err := cmd.Output()
	var got struct{ Dir, Sum string }
	if err != nil || json.Unmarshal(out, &got) != nil || got.Sum != sum {
		t.Fatalf("%s: %v, want the sum %s:\n%s", cmd, err, sum, out)
	}
	return got.Dir
}

// poolCRDs returns the CRDs of the kinds that only pools give, by group and kind.
func poolCRDs(t *testing.T, s *sandbox.Sandbox, c cloud) map[string]object.Object {
	t.Helper()
	autoscaler := download(t, autoscalerModule, autoscalerSum)
	api := goList(t, "plugins/"+c.name, "-m", "-f", "{{.Dir}}", "github.com/openshift/api")[0]
	crds := map[string]object.Object{}
	for _, file := range []string{
		filepath.Join(autoscaler, "install/01_clusterautoscaler.crd.yaml"),
		filepath.Join(autoscaler, "install/02_machineautoscaler.crd.yaml"),
		filepath.Join(api, "machine/v1beta1/zz_generated.crd-manifests/0000_10_machine-api_01_machinehealthchecks.crd.yaml"),
	} {
		crd := s.ReadYAML(file)
		crds[crd.Text("spec.group", "spec.names.kind")] = crd
	}
	return crds
}

// TestAPIServerTakesPools shares one server among the clouds, whose pools are of the same kinds.
func TestAPIServerTakesPools(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	logIn(s, markers{})
	m := managementCluster{apiserver.Start(t, program(t, "kube-apiserver"), program(t, "etcd")), t, pinnedCRDs(t, s, clouds[0])}
	m.offer(s.Stream("{apiVersion: v1, kind: Namespace, metadata: {name: " + machineAPINamespace + "}}"))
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
	m := managementCluster{apiserver.Start(t, program(t, "kube-apiserver"), program(t, "etcd")), t, pinnedCRDs(t, s, clouds[0])}
	m.offer(s.Stream("{apiVersion: v1, kind: Namespace, metadata: {name: " + machineAPINamespace + "}}"))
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
