package e2e

import (
	"fmt"
	"strings"

	"github.com/capigen/capigen/e2e/internal/object"
	"github.com/capigen/capigen/e2e/internal/sandbox"
)

// renamedCluster returns the objects of the example of a running cluster, under another name than prod.
func renamedCluster(s *sandbox.Sandbox, name string) []object.Object {
	return s.Stream(strings.NewReplacer("prod-", name+"-", "api.prod.", "api."+name+".").Replace(oldCluster(s)))[0].All("items")
}

// machineOf returns the set's nth Machine, as its controller would make it now.
func machineOf(s *sandbox.Sandbox, set object.Object, n int) object.Object {
	machine := s.Stream(object.YAML(set.At("spec.template")))[0]
	machine.Set("apiVersion", set.Text("apiVersion"))
	machine.Set("kind", "Machine")
	machine.Set("metadata.name", fmt.Sprint(set.Name(), "-", n))
	machine.Set("metadata.namespace", machineAPINamespace)
	machine.Set("metadata.ownerReferences", []any{map[string]any{
		"apiVersion": set.Text("apiVersion"), "kind": "MachineSet", "name": set.Name(), "uid": set.Text("metadata.uid"), "controller": true,
	}})
	return machine
}
