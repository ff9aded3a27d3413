package engine

import (
	"bytes"
	"context"
	"slices"

	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/host/internal/pools"
	"github.com/capigen/capigen/host/internal/pools/dump"
	"github.com/capigen/capigen/host/internal/pools/importer"
)

// A regenerator generates from versions of a cluster's capigen.yaml, and of its base if it has one, that are not written yet.
type regenerator struct {
	provider *Provider
	options  Options
	// files and settings are as they are written now, if they are.
	files    Files
	settings File
	read     func(path string) ([]byte, error)

	// last has the last version's diagnostics, and base is the last version of the base.
	last Report
	base *Cluster
}

func (g *regenerator) request(ctx context.Context, d *dump.Dump) importer.Request {
	generate := func(files importer.Files) (importer.Generated, error) { return g.generate(ctx, files) }
	return importer.Request{Dump: d, Provider: inspector(ctx, g.provider, d), Generate: generate}
}

func (g *regenerator) generate(ctx context.Context, version importer.Files) (generated importer.Generated, err error) {
	files := g.files
	files.Config.Data, files.Settings = version.Base, g.readSettings(version.Settings)
	if !files.Settings.Usable() {
		g.last = Report{Diagnostics: files.Settings.Diagnostics()}
		return generated, nil
	}
	if g.base == nil || !bytes.Equal(g.base.given.Config.Data, version.Base) { // parsing it is most of the work
		g.base = ReadFiles(files)
	}
	c := &Cluster{origin: g.base.origin, files: g.base.files, settings: files.Settings}

	options := g.options
	if files.Settings.Imported() {
		options.Release = files.Settings.Release
	}
	result, err := g.provider.Generate(ctx, c, options)
	g.last = result.Report
	generated.Acceptable = map[string][]string{}
	for _, d := range result.Diagnostics {
		if !d.CanBeAccepted() {
			generated.Errors = append(generated.Errors, d.Path)
			continue
		}
		generated.Warnings = append(generated.Warnings, d.Code+" "+EntryFor(d))
		if isFactOfCluster(d) && !slices.Contains(generated.Acceptable[d.Code], EntryFor(d)) {
			generated.Acceptable[d.Code] = append(generated.Acceptable[d.Code], EntryFor(d))
		}
	}
	if err == nil && !result.Refused() {
		generated.Base, generated.BaseSets, generated.Objects = result.base, result.pools.BaseSets, result.poolObjects()
	}
	return generated, err
}

func (g *regenerator) readSettings(text []byte) *Settings {
	return ReadSettings(File{Name: g.settings.Name, Data: text}, g.read)
}

// poolObjects returns the pools' objects, with the install-config's sets that no pool adjusts.
func (g *Generated) poolObjects() map[manifest.ID]pools.Object {
	objects := map[manifest.ID]pools.Object{}
	for _, set := range g.base.Sets {
		if !g.base.Imported {
			objects[manifest.IDOf(set.Tree)] = pools.Object{Tree: set.Tree, Base: set, Pool: set.Pool, Image: g.imagePolicy(set.Set)}
		}
	}
	for _, o := range g.pools.Objects {
		objects[manifest.IDOf(o.Tree)] = o
	}
	return objects
}

// result has the files that differ from what is written now, the base first. They
// have taken these fields of the dump's provider specs, or with nil its whole objects.
func (g *regenerator) result(d *Dump, from importer.Result, fields []string) *Imported {
	result := &Imported{Report: g.last}
	result.Diagnostics = slices.Concat(d.render(from.Diagnostics...), result.Diagnostics)
	result.Notes = from.Notes
	if result.Refused() {
		return result
	}
	if !bytes.Equal(from.Base, g.files.Config.Data) {
		result.Files = append(result.Files, File{Name: g.files.Config.Name, Data: from.Base})
	}
	if !bytes.Equal(from.Settings, g.settings.Data) {
		result.Files = append(result.Files, File{Name: g.settings.Name, Data: from.Settings})
	}
	if len(result.Files) > 0 {
		result.Diagnostics = append(result.Diagnostics, d.passwords(fields)...)
	}
	return result
}
