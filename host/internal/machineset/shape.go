package machineset

import (
	"reflect"

	"github.com/capigen/capigen/sdk/unstable/fieldpath"
	"github.com/capigen/capigen/sdk/unstable/mergepatch"
)

// Shape says what a patch of a set may hold. It stands in for the upstream type, which the host does not import.
var Shape = reflect.TypeFor[ObjectShape[setSpec]]()

// Defaults has, by JSON pointer, the JSON that an absent field stands for: the CRD's
// defaults, and the zero values that the upstream type cannot tell from absence.
var Defaults = map[string]string{
	"/spec/replicas":                       `1`,
	"/spec/minReadySeconds":                `0`,
	"/spec/authoritativeAPI":               `"MachineAPI"`,
	"/spec/template/spec/authoritativeAPI": `"MachineAPI"`,
}

// UnknownPaths returns the field paths of the keys that the CRD has no place for, its provider spec aside.
func (s Set) UnknownPaths() (paths []string) {
	for _, m := range mergepatch.Check(s.Tree, nil, Shape) {
		if m.Unknown {
			paths = append(paths, fieldpath.Join("", m.Steps))
		}
	}
	return paths
}

// An ObjectShape says what a patch of an object with such a spec may hold.
type ObjectShape[Spec any] struct {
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

type setSpec struct {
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
