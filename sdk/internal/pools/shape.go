package pools

import (
	"reflect"

	"github.com/capigen/capigen/sdk/internal/mergepatch"
	"github.com/capigen/capigen/sdk/internal/tree"
)

// These types say what a patch may hold. They stand in for the upstream ones, which
// the host does not import.
var (
	machineSetShape = reflect.TypeFor[objectShape[machineSetSpec]]()
	otherShape      = reflect.TypeFor[objectShape[map[string]any]]()
)

// UnknownPaths returns the field paths of the keys that a MachineSet has no place for, its provider spec aside.
func UnknownPaths(machineSet *tree.Node) (paths []string) {
	for _, m := range mergepatch.Check(machineSet, nil, machineSetShape) {
		if m.Unknown {
			paths = append(paths, m.From(""))
		}
	}
	return paths
}

type objectShape[Spec any] struct {
	APIVersion string   `json:"apiVersion"`
	Kind       string   `json:"kind"`
	Metadata   metadata `json:"metadata"`
	Spec       Spec     `json:"spec"`
}

type metadata struct {
	Name            string            `json:"name"`
	GenerateName    string            `json:"generateName"`
	Namespace       string            `json:"namespace"`
	Labels          map[string]string `json:"labels"`
	Annotations     map[string]string `json:"annotations"`
	Finalizers      []string          `json:"finalizers"`
	OwnerReferences []map[string]any  `json:"ownerReferences"`
}

type machineSetSpec struct {
	Replicas         int32          `json:"replicas"`
	MinReadySeconds  int32          `json:"minReadySeconds"`
	DeletePolicy     string         `json:"deletePolicy"`
	AuthoritativeAPI string         `json:"authoritativeAPI"`
	Selector         map[string]any `json:"selector"`
	Template         struct {
		Metadata metadata    `json:"metadata"`
		Spec     machineSpec `json:"spec"`
	} `json:"template"`
}

type machineSpec struct {
	Metadata         metadata                    `json:"metadata"`
	LifecycleHooks   map[string][]map[string]any `json:"lifecycleHooks"`
	Taints           []map[string]string         `json:"taints"`
	ProviderID       string                      `json:"providerID"`
	AuthoritativeAPI string                      `json:"authoritativeAPI"`
	ProviderSpec     struct {
		Value map[string]any `json:"value"`
	} `json:"providerSpec"`
}
