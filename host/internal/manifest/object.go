// Package manifest has the Kubernetes objects that capigen writes: their identity, their files, and their secrets.
package manifest

import (
	"errors"
	"fmt"
	"slices"

	"github.com/capigen/capigen/host/internal/input/conform"
	"github.com/capigen/capigen/host/internal/input/source"
	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/host/internal/yamltext"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// An Object is a Kubernetes object and the file that holds it.
type Object struct {
	ID
	// Path is relative to the output directory, with "/" between its parts.
	Path string
	// Root is the content, with its keys sorted.
	Root *tree.Node
	// Sensitive are the field paths whose values are secret, besides a Secret's data.
	Sensitive []string
	// Zone are the field paths that say where a MachineSet's machines are. ZoneName is what its provider calls that place.
	Zone     []string
	ZoneName string
	// Pool is a MachineSet's. Size and Image are the field paths, from its provider spec
	// on, that say what its machines are. Each is empty where it is not known.
	Pool        string
	Size, Image []string
	// ImagePolicy is what Git says of who owns that image.
	ImagePolicy machineset.ImagePolicy
	// Autoscaled marks a MachineSet that has no replicas, since something else scales it.
	Autoscaled bool
	// AppliedReplicas marks one whose replicas were an applier's when it was imported, so that an apply without them resets it.
	AppliedReplicas bool
	// Protected marks a MachineSet whose pool must lose no machine, label or taint.
	Protected bool
	// ImageUpdated marks a MachineSet on a platform and at a release where the cluster updates boot images by default.
	ImageUpdated bool
	// Original is the installer's MachineSet, if a pool has adjusted it.
	Original *tree.Node
	// Chance is what the installer leaves to chance in its own version of the object.
	Chance Chance
}

// A Chance has the field paths of what differs from one run of the installer to the next.
type Chance struct {
	// Unordered are lists whose order is random, and Random are values that are chosen at random.
	Unordered, Random []string
	// Identifying is a text that tells the object from others, if it is numbered at random.
	Identifying string
}

// HasSecrets reports whether the object's file must be kept private.
func (o *Object) HasSecrets() bool { return o.Kind == KindSecret || len(o.Sensitive) > 0 }

// YAML returns the content of the object's file.
func (o *Object) YAML() []byte { return yamltext.Of(o.Root) }

// Stream returns the objects as one YAML stream, each under a comment with its path.
func Stream(objects []*Object) []byte {
	const usualSize = 2 << 10
	stream := make([]byte, 0, usualSize*len(objects))
	for _, o := range objects {
		stream = fmt.Appendf(stream, "---\n# Source: %s\n", o.Path)
		stream = yamltext.Append(stream, o.Root)
	}
	return stream
}

// Read reads a manifest that was written earlier, and perhaps edited since.
// The error quotes nothing from it.
func Read(path string, data []byte) (*Object, error) {
	file, problem := source.Parse(data, source.LargeFile)
	if problem != nil {
		return nil, problem
	}
	var reader conform.Reader
	root := reader.Value(file.Root, nil, "")
	if slices.ContainsFunc(reader.Diagnostics, conform.Diagnostic.IsError) {
		return nil, errors.New("a key is repeated")
	}
	return New(path, root)
}

// New returns the object whose content is root, and sorts its keys.
func New(path string, root *tree.Node) (*Object, error) {
	o := &Object{ID: IDOf(root), Path: path, Root: root}
	if root.Get("apiVersion").Str() == "" || o.Kind == "" || o.Name == "" {
		return nil, errors.New("not an object with apiVersion, kind and metadata.name")
	}
	return o, root.Sort()
}
