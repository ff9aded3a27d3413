package engine

import (
	"context"
	"slices"

	"github.com/aymanbagabas/go-udiff"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/host/internal/pools/dump"
	"github.com/capigen/capigen/host/internal/pools/importer"
	"github.com/capigen/capigen/host/internal/pools/update"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/unstable/text"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// UpdateOptions is what the user asked of [Dump.Update]. The first three are as in an [update.Request].
type UpdateOptions struct {
	Pools, Extends []string
	ImagesOnly     bool
	Options
}

// Update returns those of a cluster's files that change when they take what the dump has. The cluster has settings, which may be empty.
func (d *Dump) Update(ctx context.Context, p *Provider, c *Cluster, opts UpdateOptions) (*Imported, error) {
	r := c.newRequest(p, opts.Options)
	if r.hasErrors() {
		return &Imported{Report: r.report()}, nil
	}
	if refusal := d.checkCluster(c, r.InfraID); refusal != nil {
		return &Imported{Report: *refusal}, nil
	}
	if !d.read.HasSets() {
		return &Imported{Report: *d.refuse(dump.Code, "", "the cluster has no MachineSet to take anything from")}, nil
	}
	g := &regenerator{provider: p, options: opts.Options, files: c.given, base: c, settings: c.settings.file, read: c.settings.read}
	files := importer.Files{Settings: g.settings.Data, Base: c.given.Config.Data}
	req := g.updateRequest(ctx, d.with(c.Platform(), r.InfraID, opts.Release), files)
	req.Pools, req.Extends, req.ImagesOnly, req.ImageFields = opts.Pools, opts.Extends, opts.ImagesOnly, c.imageFields(p)
	req.ComputeIndex = func(name string) int {
		return slices.IndexFunc(r.docs[configDoc].tree.Get("compute").Items(), func(pool *tree.Node) bool {
			return pool.Get("name").Str() == name
		})
	}
	var taken []string // nil for whole objects
	if opts.ImagesOnly {
		taken = append([]string{}, req.ImageFields...)
	}
	if opts.ImagesOnly && len(taken) == 0 && p.pools == nil { // a provider of pools that names no image has none
		return &Imported{Report: Report{Diagnostics: []diag.Diagnostic{c.settings.Locate("bootImageFields", diag.Diagnostic{
			Code: string(sdk.CodeMissing), Summary: "is needed, since no provider knows the boot image of platform " + c.Platform(),
			Hint: "list its fields as JSON pointers into the provider spec, such as [/image]",
		})}}}, nil
	}

	updated, err := update.Update(req)
	result := g.result(d, updated.Result, taken)
	result.Undone = d.render(updated.Undone...)
	settleConsent(result.Diagnostics)
	old := map[string][]byte{g.settings.Name: g.settings.Data, c.given.Config.Name: c.given.Config.Data}
	for _, file := range result.Files {
		result.Patch += udiff.Unified(file.Name, file.Name, string(text.Decode(old[file.Name])), string(text.Decode(file.Data)))
	}
	result.Patch = manifest.MaskLogins(result.Redact(result.Patch))
	return result, err
}

// updateRequest may be called once the regenerator has a base.
func (g *regenerator) updateRequest(ctx context.Context, d *dump.Dump, files importer.Files) update.Request {
	platform := g.base.settingsPlatform(g.provider, Nearest(g.provider.releases, d.Release))
	merge := func(text []byte) *tree.Node { return g.readSettings(text).layers.Read(platform, true).Tree }
	return update.Request{Request: g.request(ctx, d), Files: files, Platform: platform, Merge: merge}
}
