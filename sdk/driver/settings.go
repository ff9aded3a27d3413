package driver

import (
	"cmp"
	"fmt"

	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/internal/schema"
	"github.com/capigen/capigen/sdk/internal/settings"
	"github.com/capigen/capigen/sdk/providerv1"
)

// Settings is a cluster's capigen.yaml, merged with the files that it extends. Its fields
// are what the host needs before it reads any other file; one that is absent or invalid is
// empty. It goes into [Files], and the call that uses the Cluster reports what is wrong with it.
type Settings struct {
	// Release is as typed. That of an imported cluster may be any, so it is taken from here, not from [Options].
	Release string
	InfraID string
	// Base is the path of an imported cluster's base, from the working directory.
	Base    string
	Options SettingsOptions

	layers   settings.Layers
	accepted map[string][]string
	usable   bool
	// file and read are for [Dump.Refresh], which reads the file again.
	file File
	read func(path string) ([]byte, error)
}

// SettingsOptions are defaults for the flags of the same names. One that is not written is nil or "".
type SettingsOptions struct {
	Only  string
	Kinds []string
	// Secrets is "include" or "omit".
	Secrets string

	Kustomization, Assume, Lenient, Strict, RequireInfraID *bool
}

// ReadSettings parses a capigen.yaml, whose name is its path. It calls read for each file that
// it extends, which need not read more than one byte past [MaxConfigSize].
func ReadSettings(file File, read func(path string) ([]byte, error)) *Settings {
	layers := settings.Load(file.Name, file.Data, configLimits, read)
	h, whole := layers.Header()
	return &Settings{
		Release: h.Release, InfraID: h.InfraID, Base: h.Base, Options: SettingsOptions(h.Options),
		layers: layers, accepted: h.AcceptWarnings, usable: whole, file: file, read: read,
	}
}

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

// Diagnostics returns all that can be found without the cluster's other files.
func (s *Settings) Diagnostics() []Diagnostic {
	r := &request{}
	r.readSettings(s, settings.Platform{}, s.Options.Lenient != nil && *s.Options.Lenient)
	return r.diagnostics()
}

// Locate returns d at the line that sets a field, such as "release" or "options.kinds[1]".
func (s *Settings) Locate(path string, d Diagnostic) Diagnostic {
	r := &request{}
	r.readSettings(s, settings.Platform{}, false)
	doc := r.layers[r.settings.LayerOf(path)]
	doc.Diagnostics = nil
	if doc.Root == nil {
		return d
	}
	doc.addWire(&providerv1.Diagnostic{Path: path, Code: d.Code, Summary: d.Summary, Hint: d.Hint})
	located := doc.render(func(text string) string { return text })[0]
	located.Severity = cmp.Or(d.Severity, SeverityError)
	return located
}

// readSettings adds a document for each layer. All have the merged tree.
func (r *request) readSettings(s *Settings, platform settings.Platform, lenient bool) {
	r.platform, r.settings = platform.Name, s.layers.Read(platform, lenient)
	for i, layer := range s.layers {
		file := &parsedFile{File: layer.File, name: layer.Name, err: layer.Err, isPublic: settings.IsPublicKey}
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

// settingsPlatform says how to read the sections of the cluster's platform. p may be nil.
func (c *Cluster) settingsPlatform(p *Provider, release sdk.Release) settings.Platform {
	platform := settings.Platform{Name: c.Platform(), Release: release.String()}
	switch {
	case p != nil:
		platform.Settings = p.poolSettings
		platform.NoSettings = fmt.Sprintf("is a setting, and provider %s %s has no settings for pools", p.Name(), p.Version())
	case c.Imported():
		platform.NoSettings = "is a setting, and no provider for platform " + platform.Name + " was found"
	default:
		return settings.Platform{} // the cluster is refused for the lack of a provider
	}
	return platform
}

func settingsSchema(providers []*Provider) *schema.Schema {
	var platforms []settings.Platform
	for _, p := range providers {
		platforms = append(platforms, settings.Platform{Name: p.Name(), Settings: p.poolSettings})
	}
	return settings.Schema(platforms...)
}

// SettingsSchema returns a JSON Schema (2020-12) of a capigen.yaml at a release, for any of the
// providers. It is for editors.
func SettingsSchema(release sdk.Release, providers ...*Provider) []byte {
	return editorSchema(settingsSchema(providers).At(release.String()), "capigen.yaml")
}

// SettingsFields returns the fields of a capigen.yaml for any of the providers, each before those inside it.
func SettingsFields(providers ...*Provider) []Field {
	return fieldsIn(settingsSchema(providers), "")
}
