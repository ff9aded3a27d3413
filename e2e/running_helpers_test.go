package e2e

import (
	"fmt"
	"strings"

	"github.com/capigen/capigen/e2e/internal/object"
	"github.com/capigen/capigen/e2e/internal/sandbox"
)

// The boot image of examples/running-cluster, and the one that an upgrade brings.
const oldImage, newImage = "ami-0a1b2c3d4e5f60412", "ami-0a1b2c3d4e5f60420"

// oldCluster returns the dump of a cluster on AWS that was installed as 4.12.
func oldCluster(s *sandbox.Sandbox) string {
	return s.Read(sandbox.Repo("examples/running-cluster/live.yaml"))
}

func exampleObjects(s *sandbox.Sandbox) []object.Object { return s.Parse(oldCluster(s)).All("items") }

// An exampleDump is the objects of examples/running-cluster, for a test to change.
type exampleDump struct {
	objects []object.Object
	// batch is autoscaled from 1 to 6, and worker has 2 replicas.
	batch, worker object.Object
}

// writeExample writes that cluster to live.yaml, after a change that may be nil.
func writeExample(s *sandbox.Sandbox, change func(d *exampleDump)) {
	d := &exampleDump{objects: exampleObjects(s)}
	sets := ofKind(d.objects, "MachineSet")
	d.batch, d.worker = sets[0], sets[1]
	if change != nil {
		change(d)
	}
	s.Write("live.yaml", stream(d.objects))
}

func annotate(o object.Object, key, value string) { o.At("metadata.annotations")[key] = value }

// importExample imports examples/running-cluster after a change, and returns a function that adds keys and pools to its file.
func importExample(s *sandbox.Sandbox, change func(d *exampleDump)) (extend func(keys, pools string)) {
	s.T.Helper()
	writeExample(s, change)
	s.Capigen(0, "import", "live.yaml")
	imported := s.Read("capigen.yaml")
	return func(keys, pools string) { s.Write("capigen.yaml", keys+"\n"+imported+pools+"\n") }
}

// renamedCluster returns the objects of the example of a running cluster, under another name than prod.
func renamedCluster(s *sandbox.Sandbox, name string) []object.Object {
	return s.Parse(strings.NewReplacer("prod-", name+"-", "api.prod.", "api."+name+".").Replace(oldCluster(s))).All("items")
}

// machineOf returns the set's nth Machine, as its controller would make it now.
func machineOf(s *sandbox.Sandbox, set object.Object, n int) object.Object {
	machine := s.Parse(object.YAML(set.At("spec.template")))
	machine.Set("apiVersion", set.Text("apiVersion"))
	machine.Set("kind", "Machine")
	machine.Set("metadata.name", fmt.Sprint(set.Name(), "-", n))
	machine.Set("metadata.namespace", machineAPINamespace)
	machine.Set("metadata.ownerReferences", []any{map[string]any{
		"apiVersion": set.Text("apiVersion"), "kind": "MachineSet", "name": set.Name(), "uid": set.Text("metadata.uid"), "controller": true,
	}})
	return machine
}
