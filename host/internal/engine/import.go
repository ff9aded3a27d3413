package engine

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/input/conform"
	"github.com/capigen/capigen/host/internal/input/source"
	"github.com/capigen/capigen/host/internal/machineset"
	"github.com/capigen/capigen/host/internal/pools/dump"
	"github.com/capigen/capigen/host/internal/pools/importer"
	"github.com/capigen/capigen/host/internal/pools/update"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/providerv1"
	"github.com/capigen/capigen/sdk/unstable/release"
)

// BaseFile is the name that an import gives the base, beside capigen.yaml.
const BaseFile = importer.BaseFile

// ImportOptions is what the user asked of [Dump.Import].
type ImportOptions struct {
	// Settings is the path that capigen.yaml will have.
	Settings string
	// Platform is the cluster's.
	Platform string
	// Release, which may be any or none, counts if the dump has none.
	Release release.Version
	// Extends are files for capigen.yaml to extend, relative to it, and Read reads them.
	Extends []string
	Read    func(path string) ([]byte, error)
}

// Imported is the result of [Dump.Import] and [Dump.Update].
type Imported struct {
	Report
	// Files are those to write, the base first.
	Files []File
	// Patch is the diff of the files that an update has edited, with no password in it.
	Patch string
	// Undone are errors that fail the run once the files are written.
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
	case !d.read.HasSets():
		return &Imported{Report: *d.refuse(dump.Code, "pools start from a running set", "the cluster has no MachineSet")}, nil
	case !providerv1.IsName(opts.Platform):
		return &Imported{Report: *d.refuse(dump.Code, "", "%q is not a platform's name", opts.Platform)}, nil
	}
	known := d.with(opts.Platform, d.read.InfraID, opts.Release)
	g := &regenerator{provider: p, read: opts.Read}
	g.files.Config.Name = filepath.Join(filepath.Dir(opts.Settings), importer.BaseFile)
	g.settings.Name = opts.Settings

	done, err := importer.Import(g.request(ctx, known))
	if err == nil && len(opts.Extends) > 0 && !g.result(d, done, nil).Refused() {
		req := g.updateRequest(ctx, known, done.Files)
		req.Extends = opts.Extends
		var extended update.Result
		extended, err = update.Extend(req)
		done.Files = extended.Files
		done.Diagnostics = append(done.Diagnostics, extended.Diagnostics...)
		done.Notes = append(done.Notes, extended.Notes...)
	}
	if !opts.Release.IsZero() && opts.Release != known.Release {
		done.Diagnostics = append(done.Diagnostics, conform.Diagnostic{
			Warning: true, Code: string(sdk.CodeIgnored), Summary: fmt.Sprintf("the cluster runs %s, so --release has no effect", known.Release),
		})
	}
	result := g.result(d, done, nil)
	settleConsent(result.Diagnostics)
	return result, err
}

// settleConsent accepts the errors that are facts of the cluster. Any other is for the user to accept, for one run.
func settleConsent(all []diag.Diagnostic) {
	for i := range all {
		switch d := &all[i]; {
		case isFactOfCluster(*d):
			d.Severity, d.Consent = diag.SeverityWarning, diag.Accepted
		case d.Consent == diag.Acceptable:
			d.Consent = diag.AcceptableByFlag
		}
	}
}

// isFactOfCluster reports whether an import accepts an error on the user's behalf, since the cluster runs with its cause.
func isFactOfCluster(d diag.Diagnostic) bool {
	theUsers := []string{source.CodePlaceholder, string(diag.ResetsReplicas), string(diag.SecretInObject)}
	return d.Consent == diag.Acceptable && !slices.Contains(theUsers, d.Code)
}
