package clusterfile

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/input/conform"
	"github.com/capigen/capigen/host/internal/input/jsonschema"
	"github.com/capigen/capigen/host/internal/input/source"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/providerv1"
	"github.com/capigen/capigen/sdk/unstable/fieldpath"
	"github.com/capigen/capigen/sdk/unstable/schema"
	"github.com/capigen/capigen/sdk/unstable/text"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// Settings are a cluster's layers, read and merged.
type Settings struct {
	// File has only the pools that are enabled and have a name.
	File
	// Tree is the merged files.
	Tree *tree.Node
	// Readers have each layer's diagnostics about keys and types.
	Readers []*conform.Reader
	// Checks has the other diagnostics, by their paths in Tree.
	Checks sdk.Diagnostics
	// Invalid has the paths in Tree of the values that were left out for an error.
	Invalid fieldpath.Set

	layers  Layers
	indexes tree.Indexes
}

// Header returns the valid values of the header, and whether its release and base are
// what the files were meant to give. It reports nothing, and is cheap.
func (ls Layers) Header() (h Header, whole bool) {
	s := &Settings{Tree: tree.NewMap(), layers: ls, indexes: tree.Indexes{}}
	var r conform.Reader
	for _, layer := range ls {
		if layer.Err != nil {
			continue
		}
		header := &tree.Node{Kind: tree.Map, Origin: layer.Root}
		for _, key := range []string{"release", "infraID", "server", "options", "base", "acceptWarnings"} {
			if n := layer.Root.Find(key); n != nil {
				if value := r.Value(n, commonSchema().Properties[key], key); value != nil {
					header.Set(key, value)
				}
			}
		}
		applyNulls(&r, s.Tree, header)
		addAccepted(s.Tree, header)
		s.Tree = Merge(s.Tree, header)
	}
	s.decode(&s.Header)
	if !providerv1.IsInfraID(s.InfraID) {
		s.InfraID = ""
	}
	return s.Header, ls.Complete() && isRelease(s.Release) && !slices.Contains(r.Invalid, "release") && !slices.Contains(r.Invalid, "base")
}

// Read merges the layers, and finds every mistake that does not depend on the base.
// With the zero Platform it skips the platforms' sections.
func (ls Layers) Read(platform Platform, lenient bool) *Settings {
	s := &Settings{Tree: tree.NewMap(), layers: ls, indexes: tree.Indexes{}}
	m := merger{tree: s.Tree}
	for _, layer := range ls {
		r := &conform.Reader{Lenient: lenient, Release: platform.Release, NotForInstaller: true, Diagnostics: slices.Clone(layer.extendsErrors)}
		s.Readers = append(s.Readers, r)
		if layer.Err != nil {
			continue
		}
		platform.readSectionsWith(r)
		if data := r.Value(layer.Root, commonSchema(), ""); data != nil {
			m.add(r, data)
		}
	}
	s.Invalid = fieldpath.NewSet(m.invalid)
	s.decode(&s.File)
	s.locatePools()
	if ls.Complete() {
		s.check()
	}
	return s
}

func (s *Settings) decode(into any) {
	// The tree has the type's schema. Only a number in an Object can fail, by its size, and Objects are read from the tree.
	_ = json.Unmarshal(s.Tree.AppendJSON(nil), into)
	if s.Base != "" {
		s.Base = s.layers[s.LayerOf("base")].resolve(s.Base)
	}
}

func (s *Settings) locatePools() {
	for i := range s.Pools {
		pool := &s.Pools[i]
		pool.Path, pool.Tree = sdk.Field("pools").Index(i), s.Tree.Get("pools").Children[i]
		for _, n := range pool.Tree.Get("sets").Items() {
			set := pool.Sets[n.Key]
			set.Path, set.Tree = pool.Path.Child("sets", n.Key), n
		}
	}
	s.Pools = slices.DeleteFunc(s.Pools, func(p Pool) bool { return p.Name == "" || p.Enabled != nil && !*p.Enabled })
}

// LayerOf returns the index of the layer that set the value at a path in Tree, or
// else the nearest value above it.
func (s *Settings) LayerOf(path string) int {
	steps, _ := fieldpath.Parse(path)
	n, found := s.Tree, len(s.layers)-1
	for _, step := range steps {
		n = s.indexes.Step(n, step)
		if n != nil && n.Origin != nil {
			root := written(n).Root()
			found = slices.IndexFunc(s.layers, func(l *Layer) bool { return l.Root == root })
		}
	}
	return found
}

// IsInvalid reports whether a value at, above or below one of the paths was left out for an error.
func (s *Settings) IsInvalid(paths ...sdk.Path) bool {
	return slices.ContainsFunc(paths, func(p sdk.Path) bool { return s.Invalid.Touches(p.String()) })
}

func written(n *tree.Node) *source.Node { return n.Origin.(*source.Node) }

// readSectionsWith has r read the platform's own section of each platform mapping, and no other.
func (p Platform) readSectionsWith(r *conform.Reader) {
	section := p.section()
	read := func(n *source.Node, path string) *tree.Node {
		result := tree.NewMap()
		for key, child := range r.Entries(n, strings.ToLower) {
			child.ShowKey()
			if key != p.Name {
				p.checkOther(r, child, section)
			} else if value := p.readSection(r, child, section, fieldpath.Key(path, key)); value != nil {
				result.Set(key, value)
			}
		}
		return result
	}
	r.Special = map[*schema.Schema]func(*source.Node, string) *tree.Node{}
	for _, slot := range platformSlots(commonSchema()) {
		r.Special[slot] = read
	}
}

func (p Platform) readSection(r *conform.Reader, n *source.Node, section *schema.Schema, path string) *tree.Node {
	if p.Settings != nil || n.Kind != source.Map {
		for key, setting := range section.Properties {
			if setting.Type == schema.Object && key != ProviderSpec {
				warnOfEmpty(r, n, nil, key)
			}
		}
		return r.Value(n, section, path)
	}
	// Not even --lenient may drop a setting, as it would an unknown key.
	n.Show()
	result := &tree.Node{Kind: tree.Map, Origin: n}
	for key, child := range r.Entries(n, strings.ToLower) {
		child.ShowKey()
		if strings.EqualFold(key, ProviderSpec) {
			if value := r.Value(child, section.Properties[ProviderSpec], fieldpath.Key(path, ProviderSpec)); value != nil {
				result.Set(ProviderSpec, value)
			}
		} else if child.Kind != source.Null {
			r.Report(conform.AtKey(child, string(sdk.CodeUnsupported), p.NoSettings,
				"install a provider that has them, or write the change as a patch under "+ProviderSpec))
			r.Invalid = append(r.Invalid, fieldpath.Key(path, child.Key))
		}
	}
	return result
}

// checkOther reports a section that is more likely a slip than another platform's.
func (p Platform) checkOther(r *conform.Reader, n *source.Node, section *schema.Schema) {
	if p.Name == "" || n.Kind == source.Null {
		return
	}
	if _, setting := jsonschema.Property(section, n.Key); setting != nil || n.Kind != source.Map {
		r.Report(conform.AtKey(n, conform.CodeUnknown, "is not a platform's section", fmt.Sprintf("settings go under the key %q", p.Name)))
	} else if text.Closest(n.Key, []string{p.Name}) != "" {
		r.Report(conform.AtKey(n, string(sdk.CodeNotAsWritten), "is ignored, since it is not the cluster's platform",
			fmt.Sprintf("did you mean %q?", p.Name)).AsWarning())
	}
}
