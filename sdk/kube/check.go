package kube

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/unstable/fieldpath"
	jsonschema "github.com/capigen/capigen/sdk/unstable/schema"
)

// check gives the objects their types, and reports whether all can be written.
func (c ClusterAPI) check(out *sdk.Response) bool {
	ok := checkObject(out, "ClusterAPI.Bootstrap", c.Bootstrap.Object, c.GroupVersion)
	for i, r := range c.Clusters {
		ok = checkObject(out, fmt.Sprintf("ClusterAPI.Clusters[%d]", i), r.Object, c.GroupVersion) && ok
	}
	for i, r := range c.Resources {
		ok = checkObject(out, fmt.Sprintf("ClusterAPI.Resources[%d]", i), r.Object, c.GroupVersion) && ok
	}
	for i, m := range c.Masters {
		ok = checkObject(out, fmt.Sprintf("ClusterAPI.Masters[%d]", i), m.Object, c.GroupVersion) && ok
	}
	return ok
}

// check gives the resources their types, and reports whether all objects can be written.
func (m MachineAPI) check(out *sdk.Response) bool {
	ok := checkSpecs(out, "MachineAPI.Masters", m.Masters...)
	ok = checkSpecs(out, "MachineAPI.Arbiters", m.Arbiters...) && ok
	ok = checkSpecs(out, "MachineAPI.Workers", m.Workers...) && ok
	if spec := m.ControlPlaneSet.ProviderSpec; spec != nil {
		ok = checkSpecs(out, "MachineAPI.ControlPlaneSet.ProviderSpec", spec) && ok
	}
	specs := make([]runtime.Object, len(m.MachineSets))
	for i, set := range m.MachineSets {
		specs[i] = set.ProviderSpec
	}
	ok = checkSpecs(out, "MachineAPI.MachineSets", specs...) && ok
	if len(specs) > 0 && specs[0] != nil {
		ok = m.checkZoneKeys(out, reflect.TypeOf(specs[0])) && ok
	}
	for i, set := range m.ClusterAPISets {
		ok = checkObject(out, fmt.Sprintf("MachineAPI.ClusterAPISets[%d]", i), set.Template, schema.GroupVersion{}) && ok
	}
	for i, r := range m.Resources {
		ok = checkObject(out, fmt.Sprintf("MachineAPI.Resources[%d]", i), r.Object, schema.GroupVersion{}) && ok
	}
	return ok
}

func checkObject(out *sdk.Response, field string, object Object, gv schema.GroupVersion) bool {
	if isNil(object) {
		out.Error(sdk.Field(), sdk.CodeProviderBug, "the provider's kube.%s has no Object", field)
		return false
	}
	typeIfNeeded(gv, object)
	missing := missingType(object)
	if missing != "" {
		out.Error(sdk.Field(), sdk.CodeProviderBug, "the Object of the provider's kube.%s has no %s", field, missing).Hint(typeHint)
	}
	return missing == ""
}

const typeHint = "kube.Typed sets both on a Go type, as ClusterAPI.GroupVersion does under cluster-api/; an Unstructured needs SetKind"

func checkSpecs(out *sdk.Response, field string, specs ...runtime.Object) bool {
	for _, spec := range specs {
		if isNil(spec) {
			out.Error(sdk.Field(), sdk.CodeProviderBug, "the provider's kube.%s has a nil provider spec", field)
			return false
		}
		if missing := missingType(spec); missing != "" {
			out.Error(sdk.Field(), sdk.CodeProviderBug, "the provider's kube.%s has a provider spec with no %s", field, missing).Hint(typeHint)
			return false
		}
	}
	return true
}

func isNil(object runtime.Object) bool {
	v := reflect.ValueOf(object)
	return object == nil || v.Kind() == reflect.Pointer && v.IsNil()
}

// missingType names what an object lacks of its apiVersion and kind, or returns "".
func missingType(object runtime.Object) string {
	if gvk := object.GetObjectKind().GroupVersionKind(); gvk.Version != "" && gvk.Kind != "" {
		return ""
	}
	// A type with no TypeMeta may still write the two fields.
	var written struct{ APIVersion, Kind string }
	data, _ := json.Marshal(object) // a failure is reported when the reply is encoded
	_ = json.Unmarshal(data, &written)
	var missing []string
	if written.APIVersion == "" {
		missing = append(missing, "apiVersion")
	}
	if written.Kind == "" {
		missing = append(missing, "kind")
	}
	return strings.Join(missing, " and no ")
}

func (m MachineAPI) checkZoneKeys(out *sdk.Response, spec reflect.Type) bool {
	ok := true
	for i, keys := range m.ZoneKeys {
		steps, _ := fieldpath.Parse(sdk.Field(keys...).String())
		if !jsonschema.HasField(spec, steps) {
			out.Error(sdk.Field(), sdk.CodeProviderBug, "the provider's kube.MachineAPI.ZoneKeys[%d] is %s, which %s lacks",
				i, strings.Join(keys, "."), spec).Hint("the keys are JSON names; without them, `capigen diff` misses a change of zone")
			ok = false
		}
	}
	return ok
}
