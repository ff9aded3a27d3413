package sdktest

import (
	"encoding/json"

	"github.com/capigen/capigen/sdk/unstable/tree"
)

// An Object is a Kubernetes object and the file that holds it.
type Object struct {
	// Path is relative to the output directory.
	Path                  string
	Kind, Namespace, Name string
	// Sensitive are the field paths whose values are secret, besides a Secret's data.
	Sensitive []string
	// Zone are the field paths that say where a MachineSet's machines are.
	Zone []string

	root *tree.Node
	yaml string
}

// UnmarshalJSON reads an object of `capigen generate --format json`.
func (o *Object) UnmarshalJSON(data []byte) error {
	var item struct {
		Path, YAML      string
		Sensitive, Zone []string
		Object          json.RawMessage
	}
	if err := json.Unmarshal(data, &item); err != nil {
		return err
	}
	root, err := tree.ParseJSON(item.Object)
	*o = Object{
		Path: item.Path, Sensitive: item.Sensitive, Zone: item.Zone, root: root, yaml: item.YAML,
		Kind: root.Get("kind").Str(), Namespace: root.Get("metadata", "namespace").Str(), Name: root.Get("metadata", "name").Str(),
	}
	return err
}

// String returns Kind/name.
func (o *Object) String() string { return o.Kind + "/" + o.Name }

// HasSecrets reports whether the object's file is kept private.
func (o *Object) HasSecrets() bool { return o.Kind == "Secret" || len(o.Sensitive) > 0 }

// YAML returns the content of the object's file.
func (o *Object) YAML() []byte { return []byte(o.yaml) }

// Field returns the JSON of the value at a field path, or "" if there is none.
// The empty path gives the whole object.
func (o *Object) Field(path string) string {
	if n := o.root.At(path); n != nil {
		return string(n.AppendJSON(nil))
	}
	return ""
}
