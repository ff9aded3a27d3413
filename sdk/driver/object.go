package driver

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/capigen/capigen/sdk/internal/conform"
	"github.com/capigen/capigen/sdk/internal/fieldpath"
	"github.com/capigen/capigen/sdk/internal/pools"
	"github.com/capigen/capigen/sdk/internal/source"
	"github.com/capigen/capigen/sdk/internal/tree"
	"github.com/capigen/capigen/sdk/providerv1"
)

const kindSecret = "Secret"

// An Object is a Kubernetes object and the file that holds it.
type Object struct {
	// Path is relative to the output directory, with "/" between its parts.
	Path string
	Identity
	// Sensitive are the field paths whose values are secret, besides a Secret's data.
	Sensitive []string
	// Zone are the field paths that say where a MachineSet's machines are.
	Zone []string
	// Pool is a MachineSet's. Size and Image are the field paths, from its provider spec
	// on, that say what its machines are. Each is empty where it is not known.
	Pool        string
	Size, Image []string

	zone string         // as the provider names it
	base *pools.BaseSet // that a pool's set started from
	root *tree.Node
	size int
}

// Identity is what tells one object from another in a cluster.
type Identity struct {
	// Group is the API group, without the version.
	Group, Kind, Namespace, Name string
}

// String returns Kind/name.
func (id Identity) String() string { return id.Kind + "/" + id.Name }

// HasSecrets reports whether the object's file must be kept private.
func (o *Object) HasSecrets() bool { return o.Kind == kindSecret || len(o.Sensitive) > 0 }

// YAML returns the content of the object's file.
func (o *Object) YAML() []byte { return o.root.AppendYAML(make([]byte, 0, o.size*3/2)) }

// Stream returns the objects as one YAML stream, each under a comment with its path.
func Stream(objects []*Object) []byte {
	size := 0
	for _, o := range objects {
		size += o.size*3/2 + len(o.Path)
	}
	b := make([]byte, 0, size)
	for _, o := range objects {
		b = append(append(append(b, "---\n# Source: "...), o.Path...), '\n')
		b = o.root.AppendYAML(b)
	}
	return b
}

// Field returns the JSON of the value at a field path, or "" if there is none.
// The empty path gives the whole object.
func (o *Object) Field(path string) string {
	if n := find(o.root, path); n != nil {
		return string(n.AppendJSON(nil))
	}
	return ""
}

// Leaves yields the path and the JSON of each value in the object that holds no other.
func (o *Object) Leaves() iter.Seq2[string, string] {
	return func(yield func(path, value string) bool) { leaves(o.root, "", yield) }
}

func leaves(n *tree.Node, path string, yield func(path, value string) bool) bool {
	if len(n.Children) == 0 {
		return yield(path, string(n.AppendJSON(nil)))
	}
	for i, child := range n.Children {
		step := fieldpath.Step{Key: child.Key, Index: i, IsIndex: n.Kind == tree.List}
		if !leaves(child, step.From(path), yield) {
			return false
		}
	}
	return true
}

func find(n *tree.Node, path string) *tree.Node {
	steps, err := fieldpath.Parse(path)
	if err != nil {
		return nil
	}
	for _, step := range steps {
		n = n.Step(step)
	}
	return n
}

// ReadObject reads a manifest that was written earlier, and perhaps edited since.
// The error quotes nothing from it.
func ReadObject(path string, data []byte) (*Object, error) {
	file, problem := source.Parse(data, factsLimits)
	if problem != nil {
		return nil, problem
	}
	var reader conform.Reader
	root := reader.Value(file.Root, nil, "")
	if slices.ContainsFunc(reader.Diagnostics, conform.Diagnostic.IsError) {
		return nil, errors.New("a key is repeated")
	}
	return newObject(path, root, len(data))
}

// ReadText returns the text under the keys in a YAML or JSON file, and whether the
// last key is there. The error quotes nothing from the file.
func ReadText(data []byte, keys ...string) (text string, found bool, err error) {
	file, problem := source.Parse(data, configLimits)
	if problem != nil {
		return "", false, problem
	}
	n := file.Root
	for _, key := range keys {
		if n = n.Find(key); n == nil {
			return "", false, nil
		}
	}
	return n.Text, true, nil
}

func newObject(path string, root *tree.Node, size int) (*Object, error) {
	apiVersion := root.Get("apiVersion").Str()
	o := &Object{Path: path, root: root, size: size, Identity: Identity{
		Group:     apiVersion[:max(strings.LastIndexByte(apiVersion, '/'), 0)],
		Kind:      root.Get("kind").Str(),
		Namespace: root.Get("metadata", "namespace").Str(),
		Name:      root.Get("metadata", "name").Str(),
	}}
	if apiVersion == "" || o.Kind == "" || o.Name == "" {
		return nil, errors.New("not an object with apiVersion, kind and metadata.name")
	}
	return o, root.Sort()
}

// readObjects checks a provider's objects, and puts them in the order of the stream.
func readObjects(wire []*providerv1.Object) ([]*Object, error) {
	objects := make([]*Object, len(wire))
	for i, w := range wire {
		o, err := readObject(w)
		if err != nil {
			return nil, fmt.Errorf("object %q: %w", w.GetPath(), err)
		}
		objects[i] = o
	}
	return objects, sortObjects(objects)
}

// sortObjects puts objects in the order of the stream, and checks that no two are the same.
func sortObjects(objects []*Object) error {
	paths, identities := make(map[string]bool, len(objects)), make(map[Identity]string, len(objects))
	for _, o := range objects {
		folded := strings.ToLower(o.Path) // as some file systems do
		if paths[folded] {
			return fmt.Errorf("two objects have the path %q", o.Path)
		}
		if other, taken := identities[o.Identity]; taken {
			return fmt.Errorf("%q and %q are both %q", other, o.Path, o.Identity)
		}
		paths[folded], identities[o.Identity] = true, o.Path
	}
	rank := func(o *Object) int {
		if o.Kind == "Namespace" {
			return 0
		}
		return 1
	}
	slices.SortFunc(objects, func(a, b *Object) int { return cmp.Or(rank(a)-rank(b), strings.Compare(a.Path, b.Path)) })
	return nil
}

func readObject(w *providerv1.Object) (*Object, error) {
	if err := CheckPath(w.GetPath()); err != nil {
		return nil, err
	}
	root, err := tree.ParseJSON(w.GetJson())
	if err != nil {
		return nil, err
	}
	if w.GetDropStatus() {
		root.Take("status")
	}
	o, err := newObject(w.GetPath(), root, len(w.GetJson()))
	if err != nil {
		return nil, err
	}
	o.Sensitive, o.Zone, o.zone = w.GetSensitivePaths(), w.GetZonePaths(), w.GetZone()
	for _, path := range o.Sensitive {
		// A misspelt path would leave the real field unmasked.
		if find(root, path) == nil {
			return nil, fmt.Errorf("it has no field %q, which is marked as sensitive", path)
		}
	}
	return o, nil
}

// CheckPath returns why a manifest may not have that path in an output directory, or nil.
func CheckPath(path string) error {
	const maxPart = 200 // file systems take 255 bytes, and a temporary name is longer
	parts := strings.Split(path, "/")
	switch {
	case strings.HasPrefix(path, "/"):
		return errors.New("the path is absolute")
	case slices.Contains(parts, ".."):
		return errors.New("the path leaves the output directory")
	case len(parts) < 2 || !strings.HasSuffix(path, ".yaml") || strings.Contains(strings.ToLower(path), ".yaml/"):
		return errors.New("the path is not that of a .yaml file in a directory")
	case slices.ContainsFunc(parts, func(part string) bool { return len(part) > maxPart || !isPathPart(part) }):
		return errors.New(`each part of a path has up to 200 letters, digits, "_", "-" and ".", and starts with neither of the last two`)
	}
	return nil
}

func isPathPart(part string) bool {
	isOther := func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9') && r != '_' && r != '-' && r != '.'
	}
	return part != "" && part[0] != '-' && part[0] != '.' && !strings.ContainsFunc(part, isOther)
}
