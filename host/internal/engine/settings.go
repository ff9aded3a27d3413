package engine

import (
	"cmp"
	"fmt"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/input/clusterfile"
	"github.com/capigen/capigen/host/internal/input/jsonschema"
	"github.com/capigen/capigen/host/internal/input/source"
	"github.com/capigen/capigen/sdk/providerv1"
	"github.com/capigen/capigen/sdk/unstable/release"
	"github.com/capigen/capigen/sdk/unstable/schema"
)

// Settings is a cluster's capigen.yaml, merged with the files that it extends. Its fields
// are what the host needs before it reads any other file; one that is absent or invalid is
// empty. It goes into [Files], and the call that uses the Cluster reports what is wrong with it.
type Settings struct {
	Release release.Version
	InfraID string
	Server  string
	// Base is the path of an imported cluster's base, from the working directory.
	Base    string
	Options clusterfile.Options

	layers   clusterfile.Layers
	accepted map[string][]string
	usable   bool
	// file and read are for [Dump.Update], which reads the file again.
	file File
	read func(path string) ([]byte, error)
}

// ReadSettings parses a capigen.yaml, whose name is its path. It calls read for each file that
// it extends, which need not read more than one byte past [source.MaxSmallFile].
func ReadSettings(file File, read func(path string) ([]byte, error)) *Settings {
	layers := clusterfile.Load(file.Name, file.Data, source.SmallFile, read)
	h, whole := layers.Header()
	version, _ := release.Parse(h.Release) // the layers report one that is invalid
	return &Settings{
		Release: version, InfraID: h.InfraID, Server: h.Server, Base: h.Base, Options: h.Options,
		layers: layers, accepted: h.AcceptWarnings, usable: whole, file: file, read: read,
	}
}

// Imported reports whether the cluster has a base in place of an install-config. s may be nil.
func (s *Settings) Imported() bool { return s != nil && s.Base != "" }

// IsForeign reports whether the file is some other program's, since it has none of capigen's keys.
func (s *Settings) IsForeign() bool { return s.layers[len(s.layers)-1].IsForeign() }

// Files returns the paths of capigen.yaml, the files that it extends, and its base.
func (s *Settings) Files() (paths []string) {
	for _, layer := range s.layers {
		paths = append(paths, layer.Name)
	}
	if s.Base != "" {
		paths = append(paths, s.Base)
	}
	return paths
}

// Usable reports whether the cluster's other files can be checked: every file was read, and
// neither the release nor the base is invalid. If not, the host reports [Settings.Diagnostics] and stops.
func (s *Settings) Usable() bool { return s.usable }

// Diagnostics returns all that can be found without the cluster's other files. s may be nil.
func (s *Settings) Diagnostics() []diag.Diagnostic {
	if s == nil {
		return nil
	}
	r := &request{Options: Options{Lenient: s.Options.Lenient != nil && *s.Options.Lenient}}
	r.readSettings(s, clusterfile.Platform{})
	return r.report().Diagnostics
}

// Locate returns d at the line that sets a field, such as "release" or "options.kinds[1]".
func (s *Settings) Locate(path string, d diag.Diagnostic) diag.Diagnostic {
	r := &request{}
	r.readSettings(s, clusterfile.Platform{})
	doc := r.layers[r.settings.LayerOf(path)]
	doc.Diagnostics = nil
	if doc.Root == nil {
		return d
	}
	doc.addWire(&providerv1.Diagnostic{Path: path, Code: d.Code, Summary: d.Summary, Hint: d.Hint})
	located := doc.render(nil)[0]
	located.Severity = cmp.Or(d.Severity, diag.SeverityError)
	located.Consent = d.Consent
	return located
}

// readSettings adds a document for each layer. All have the merged tree.
func (r *request) readSettings(s *Settings, platform clusterfile.Platform) {
	r.platform, r.settings = platform.Name, s.layers.Read(platform, r.Lenient)
	for i, layer := range s.layers {
		file := &parsedFile{File: layer.File, name: layer.Name, err: layer.Err, isPublic: clusterfile.IsPublicKey, namesItems: true}
		r.layers = append(r.layers, newDocument(file, r.settings.Readers[i], r.settings.Tree))
	}
	if !s.layers.Complete() {
		r.layers[0].tree = nil // so that no provider is called
	}
	r.docs = append(r.docs, r.layers...)
	r.addToSettings(r.settings.Checks.Proto()...)
}

// addToSettings adds diagnostics whose paths are in the merged settings, each to the
// file that set the value, except those that follow from an invalid one.
func (r *request) addToSettings(diagnostics ...*providerv1.Diagnostic) {
	for _, d := range diagnostics {
		if !r.settings.Invalid.Covers(d.GetPath()) {
			r.layers[r.settings.LayerOf(d.GetPath())].addWire(d)
		}
	}
}

// settingsPlatform says how to read the sections of the cluster's platform.
func (c *Cluster) settingsPlatform(p *Provider, at release.Version) clusterfile.Platform {
	platform := clusterfile.Platform{Name: c.Platform(), Release: at}
	switch {
	case p.Exists():
		platform.Settings = p.poolSettings
		platform.NoSettings = fmt.Sprintf("is a setting, and provider %s %s has no settings for pools", p.Name(), p.Version())
	case c.settings.Imported():
		platform.NoSettings = "is a setting, and no provider for platform " + platform.Name + " was found"
	default:
		return clusterfile.Platform{} // the cluster is refused for the lack of a provider
	}
	return platform
}

func settingsSchema(providers []*Provider) *schema.Schema {
	var platforms []clusterfile.Platform
	for _, p := range providers {
		platforms = append(platforms, clusterfile.Platform{Name: p.Name(), Settings: p.poolSettings})
	}
	return clusterfile.Schema(platforms...)
}

// SettingsSchema returns a JSON Schema (2020-12) of a capigen.yaml at a release, for any of the
// providers. It is for editors.
func SettingsSchema(at release.Version, providers ...*Provider) []byte {
	return editorSchema(jsonschema.At(settingsSchema(providers), at), "capigen.yaml")
}

// SettingsFields returns the fields of a capigen.yaml for any of the providers, each before those inside it.
func SettingsFields(providers ...*Provider) []Field {
	return fieldsIn(settingsSchema(providers), "")
}
