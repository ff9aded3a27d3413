package clusterfile

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/capigen/capigen/host/internal/input/conform"
	"github.com/capigen/capigen/host/internal/input/inputfile"
	"github.com/capigen/capigen/host/internal/input/source"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/unstable/text"
)

// maxLayers bounds the files of one cluster. It also ends a cycle through a symbolic link.
const maxLayers = 32

// A Layer is capigen.yaml, or a file that it extends.
type Layer struct {
	Name string
	*source.File
	// Err is why the file cannot be read at all.
	Err *source.Error

	extendsErrors []conform.Diagnostic
}

// Layers are a cluster's files, lowest first.
type Layers []*Layer

// Load parses a capigen.yaml and, through read, all that it extends. A file that is
// reached twice counts once, at its lowest place.
func Load(name string, data []byte, limits source.Limits, read func(path string) ([]byte, error)) Layers {
	l := loader{limits: limits, read: read}
	l.load(name, data)
	return l.done
}

type loader struct {
	limits source.Limits
	read   func(path string) ([]byte, error)
	open   []string // the chain of files that led to the current one
	done   Layers
}

func (l *loader) load(name string, data []byte) {
	layer := &Layer{Name: name}
	layer.File, layer.Err = source.ParseMapping(data, l.limits)
	if layer.Err == nil {
		layer.Err = checkVersion(layer.Root.Find("version"))
	}
	if len(l.open) > 0 && layer.IsForeign() { // so its keys may be secret
		layer.Err = &source.Error{Code: conform.CodeWrongType, Summary: "is extended, but has none of the keys of a capigen.yaml"}
	}
	if extends := layer.Root.Find("extends"); layer.Err == nil && extends != nil && extends.Kind == source.List {
		l.open = append(l.open, filepath.Clean(name))
		for _, item := range extends.Children {
			l.extend(layer, item)
		}
		l.open = l.open[:len(l.open)-1]
	}
	l.done = append(l.done, layer)
}

// IsForeign reports whether the file has keys, and none is even near one of a capigen.yaml.
func (l *Layer) IsForeign() bool {
	if l.Err != nil || len(l.Root.Children) == 0 {
		return false
	}
	known := slices.Collect(maps.Keys(commonSchema().Properties))
	return !slices.ContainsFunc(l.Root.Children, func(n *source.Node) bool { return text.Closest(n.Key, known) != "" })
}

// checkVersion comes before the schema, which says nothing true of a later format.
func checkVersion(n *source.Node) *source.Error {
	if n == nil {
		return nil
	}
	if version, _ := strconv.Atoi(n.Text); version > Version {
		n.Show()
		return &source.Error{
			Position: n.Position(), Code: string(sdk.CodeUnsupported),
			Summary: fmt.Sprintf("the file has version %d, and this capigen reads version %d", version, Version), Hint: "upgrade capigen",
		}
	}
	return nil
}

func (l *loader) extend(layer *Layer, item *source.Node) {
	fail := func(code, summary string) {
		layer.extendsErrors = append(layer.extendsErrors, conform.At(item, code, summary, ""))
	}
	if item.Text == "" {
		fail(conform.CodeMissing, "must name a file")
		return
	}
	path := layer.resolve(item.Text)
	if i := slices.Index(l.open, path); i >= 0 {
		fail(string(sdk.CodeConflict), "makes a cycle: "+strings.Join(l.open[i:], " extends ")+" extends "+path)
		return
	}
	if slices.ContainsFunc(l.done, func(other *Layer) bool { return other.Name == path }) {
		return
	}
	if len(l.open)+len(l.done) >= maxLayers {
		fail(source.CodeLimit, fmt.Sprintf("a cluster's settings may be in %d files at most", maxLayers))
		return
	}
	data, err := l.read(path)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if err != nil {
		fail("unreadable-file", fmt.Sprintf("%s cannot be read: %v", path, err))
		return
	}
	l.load(path, data)
}

// resolve returns the path of a file that the layer names.
func (l *Layer) resolve(path string) string {
	if filepath.IsAbs(path) {
		return inputfile.Join("/", path)
	}
	return inputfile.Join(filepath.Dir(l.Name), path)
}

// Complete reports whether every file was found and parsed. If not, what the merged
// files lack may well be in the others.
func (ls Layers) Complete() bool {
	return !slices.ContainsFunc(ls, func(l *Layer) bool {
		extends := l.Root.Find("extends")
		return l.Err != nil || l.extendsErrors != nil || extends != nil && extends.Kind != source.List && extends.Kind != source.Null
	})
}
