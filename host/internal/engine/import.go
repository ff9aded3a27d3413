package engine

import (
	"bytes"
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/input/conform"
	"github.com/capigen/capigen/host/internal/input/source"
	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/host/internal/pools"
	"github.com/capigen/capigen/host/internal/pools/dump"
	"github.com/capigen/capigen/host/internal/pools/importer"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/providerv1"
	"github.com/capigen/capigen/sdk/unstable/release"
)

// BaseFile is the name that an import gives the base, beside capigen.yaml.
const BaseFile = importer.BaseFile

// BaseInfraID returns the infra ID in the text of a base, or "".
func BaseInfraID(data []byte) string {
	file, _ := source.Parse(data, source.LargeFile) // one that does not parse has no root
	if id := file.Root.Find("infraID"); id != nil && providerv1.IsInfraID(id.Text) {
		return id.Text
	}
	return ""
}

// ImportOptions is what the user asked of [Dump.Import].
type ImportOptions struct {
	// Settings is the path that capigen.yaml will have.
	Settings string
	// Platform is the cluster's.
	Platform string
	// Release, which may be any or none, counts if the dump has none.
	Release release.Version
}

// Imported is the result of [Dump.Import] and [Dump.Refresh].
type Imported struct {
	Report
	// Files are those to write, the base first.
	Files []File
	// Undone are errors that fail the run once they are written.
	Undone []diag.Diagnostic
}

// Import returns a base and a capigen.yaml that generate the dump's objects.
func (d *Dump) Import(ctx context.Context, p *Provider, opts ImportOptions) (*Imported, error) {
	switch id := d.read.InfraID; {
	case id == "":
		return &Imported{Report: *d.refuse("infra-id", "this makes a dump that does:\n"+DumpCommand,
			"the dump does not tell the infra ID: it has no Infrastructure, and no set has the label %s", machineset.ClusterLabel)}, nil
	case !providerv1.IsInfraID(id):
		return &Imported{Report: *d.refuse("infra-id", "fill in any placeholder", "the dump has the infra ID %q, which is not one", id)}, nil
	case !providerv1.IsName(opts.Platform):
		return &Imported{Report: *d.refuse(dump.Code, "", "%q is not a platform's name", opts.Platform)}, nil
	}
	known := d.with(opts.Platform, d.read.InfraID, opts.Release)
	g := &regenerator{provider: p, files: Files{Config: File{Name: filepath.Join(filepath.Dir(opts.Settings), importer.BaseFile)}}}
	g.settings.Name = opts.Settings

	done, err := importer.Import(g.request(ctx, known))
	if !opts.Release.IsZero() && opts.Release != known.Release {
		done.Diagnostics = append(done.Diagnostics, conform.Diagnostic{
			Warning: true, Code: string(sdk.CodeIgnored), Summary: fmt.Sprintf("the cluster runs %s, so --release has no effect", known.Release),
		})
	}
	result := g.result(d, done, nil)
	for i := range result.Diagnostics {
		switch found := &result.Diagnostics[i]; {
		case isFactOfCluster(*found):
			found.Severity, found.Consent = diag.SeverityWarning, diag.Accepted
		case found.Consent == diag.Acceptable:
			found.Consent = diag.AcceptableOnce // there is no capigen.yaml to add a line to
		}
	}
	return result, err
}

// isFactOfCluster reports whether an import accepts an error on the user's behalf, since the cluster runs with its cause.
func isFactOfCluster(d diag.Diagnostic) bool {
	theUsers := []string{source.CodePlaceholder, string(diag.ResetsReplicas), string(diag.SecretInObject)}
	return d.Consent == diag.Acceptable && !slices.Contains(theUsers, d.Code)
}

// Refresh returns those of an imported cluster that change when they take the dump's boot images.
func (d *Dump) Refresh(ctx context.Context, p *Provider, c *Cluster, opts Options) (*Imported, error) {
	r := c.newRequest(p, opts)
	if r.hasErrors() {
		return &Imported{Report: r.report()}, nil
	}
	if refusal := d.checkCluster(c, r.InfraID); refusal != nil {
		return &Imported{Report: *refusal}, nil
	}
	known := d.with(c.Platform(), r.InfraID, opts.Release)
	g := &regenerator{provider: p, options: opts, files: c.given, settings: c.settings.file, read: c.settings.read}
	req := g.request(ctx, known)
	req.Platform = c.settingsPlatform(p, Nearest(p.releases, opts.Release))
	fields := slices.Concat(req.Provider.GetBootImageFields(), r.settings.BootImageFields)
	if len(fields) == 0 {
		return &Imported{Report: Report{Diagnostics: []diag.Diagnostic{c.settings.Locate("bootImageFields", diag.Diagnostic{
			Code: string(sdk.CodeMissing), Summary: "is needed, since no provider knows the boot image of platform " + c.Platform(),
			Hint: "list its fields as JSON pointers into the provider spec, such as [/disks/0/image]",
		})}}}, nil
	}
	refreshed, err := importer.RefreshOwned(req, importer.Files{Settings: g.settings.Data, Base: g.files.Config.Data}, fields)
	return g.result(d, refreshed, fields), err
}

// A regenerator generates from versions of a cluster's capigen.yaml and base that are not written yet.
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
	files.Config.Data, files.Settings = version.Base, ReadSettings(File{Name: g.settings.Name, Data: version.Settings}, g.read)
	if !files.Settings.Usable() {
		g.last = Report{Diagnostics: files.Settings.Diagnostics()}
		return generated, nil
	}
	if g.base == nil || !bytes.Equal(g.base.given.Config.Data, version.Base) { // parsing it is most of the work
		g.base = ReadFiles(files)
	}
	c := &Cluster{origin: imported{}, files: g.base.files, settings: files.Settings}

	options := g.options
	options.Release = files.Settings.Release
	result, err := g.provider.Generate(ctx, c, options)
	g.last = result.Report
	generated.Acceptable = map[string][]string{}
	for _, d := range result.Diagnostics {
		if !d.CanBeAccepted() {
			generated.Errors = append(generated.Errors, d.Path)
		} else if isFactOfCluster(d) && !slices.Contains(generated.Acceptable[d.Code], EntryFor(d)) {
			generated.Acceptable[d.Code] = append(generated.Acceptable[d.Code], EntryFor(d))
		}
	}
	if err == nil && !result.Refused() {
		generated.Objects = map[manifest.ID]pools.Object{}
		for _, o := range result.pools.Objects {
			generated.Objects[manifest.IDOf(o.Tree)] = o
		}
	}
	return generated, err
}

// result has the files that differ from what is written now, the base first. They
// have taken these fields of the dump's provider specs, or with nil its whole objects.
func (g *regenerator) result(d *Dump, from importer.Result, fields []string) *Imported {
	result := &Imported{Report: g.last, Undone: d.render(from.Undone...)}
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
