package engine

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/input/conform"
	"github.com/capigen/capigen/host/internal/pools/dump"
	"github.com/capigen/capigen/host/internal/pools/importer"
	"github.com/capigen/capigen/sdk/providerv1"
	"github.com/capigen/capigen/sdk/unstable/fieldpath"
	"github.com/capigen/capigen/sdk/unstable/release"
	"github.com/capigen/capigen/sdk/unstable/text"
)

// MaxDumpSize is the largest dump that is read, in bytes.
const MaxDumpSize = dump.MaxSize

// DumpCommand makes a dump.
const DumpCommand = dump.Command

// A Dump is what `oc get -o yaml` has printed of a running cluster. Its methods take
// the provider of its platform, or [NoProvider].
type Dump struct {
	// Name is what diagnostics call it.
	Name string
	// InfraID, Platform and SpecKind, the kind of its provider specs, are empty if the dump does not tell.
	InfraID, Platform, SpecKind string
	// Diagnostics quote no line, since a dump may have Secrets. With an error, the Dump is of no use.
	Diagnostics []diag.Diagnostic

	read *dump.Dump
}

// ReadDump reads a List or a stream of documents, in YAML or JSON.
func ReadDump(file File) *Dump { return newDump(file.Name, dump.Read(file.Data)) }

func newDump(name string, read *dump.Dump) *Dump {
	d := &Dump{Name: name, InfraID: read.InfraID, Platform: read.Platform, SpecKind: read.SpecKind, read: read}
	d.Diagnostics = d.render(read.Diagnostics...)
	return d
}

// SpecKinds returns the kinds of provider spec that the provider has announced.
func (p *Provider) SpecKinds() []string { return slices.Clone(p.pools.GetProviderSpecKinds()) }

func (d *Dump) render(all ...conform.Diagnostic) (out []diag.Diagnostic) {
	for _, found := range all {
		out = append(out, newDiagnostic(d.Name, found))
	}
	return out
}

func (d *Dump) refuse(code, hint, format string, args ...any) *Report {
	return &Report{Diagnostics: d.render(conform.Diagnostic{Code: code, Summary: fmt.Sprintf(format, args...), Hint: hint})}
}

// checkCluster returns a refusal if the dump is of another cluster than c, whose infra ID is given, and else nil.
func (d *Dump) checkCluster(c *Cluster, infraID string) *Report {
	if id := d.read.InfraID; id != "" && id != infraID {
		return d.refuse("infra-id", "log in to that cluster and make the dump again; if it is that cluster, set `infraID` in capigen.yaml",
			"the dump is of the cluster %q, but the infra ID in Git is %q", id, infraID)
	}
	if d.Platform != "" && d.Platform != c.Platform() {
		return d.refuse(dump.Code, "", "the dump is of a cluster on platform %q, but the one in Git is on %s", d.Platform, c.Platform())
	}
	return nil
}

// with returns the dump as that of a cluster on the platform. The release counts if the dump has none.
func (d *Dump) with(platform, infraID string, v release.Version) *dump.Dump {
	known := *d.read
	known.Platform, known.InfraID, known.Release = platform, infraID, cmp.Or(known.Release, v)
	return &known
}

// inspector returns the provider's part in an import or a comparison.
func inspector(ctx context.Context, p *Provider, d *dump.Dump) importer.Provider {
	provider := importer.Provider{Annotator: p.annotator()}
	provider.KeepsImages = p.keepsImages(d.Infrastructure.Get("status", "platformStatus", p.Name()))
	provider.UpdatesImages = p.updatesImages(d.Release) && !provider.KeepsImages
	if p.poolSettings == nil {
		return provider
	}
	provider.PoolSupport = p.pools
	provider.Inspect = func(specs []*providerv1.SpecQuery) ([]*providerv1.SpecReport, error) {
		message := &providerv1.InspectSpecsRequest{InfraId: d.InfraID, Release: Nearest(p.releases, d.Release).String(), Specs: specs}
		if d.Infrastructure != nil {
			message.Infrastructure = d.Infrastructure.AppendJSON(nil)
		}
		reply, err := p.client.InspectSpecs(ctx, message)
		if err == nil && len(reply.GetSpecs()) != len(specs) {
			err = fmt.Errorf("%w: it does not have one report for each provider spec that was sent", ErrBadReply)
		}
		return reply.GetSpecs(), err
	}
	return provider
}

// passwords reports each object that would bring a URL's password into Git: from these
// fields of its provider spec, or with nil from anywhere.
func (d *Dump) passwords(fields []string) (found []diag.Diagnostic) {
	for _, o := range d.read.Objects {
		paths := pathsWith(o.Tree, urlPassword().MatchString, nil)
		if fields != nil {
			taken := fieldpath.NewSet(specPaths(fields))
			paths = slices.DeleteFunc(paths, func(path string) bool { return !taken.Covers(path) })
		}
		if len(paths) > 0 && o.LeftOut == "" {
			secret := diag.AcceptableError(d.Name, diag.SecretInObject,
				fmt.Sprintf("%s has a URL with a password in %s, which would be written to files for Git", o, paths[0]),
				"take the password out of the URL in the cluster, and make the dump again")
			secret.Line, secret.Column = o.At.Line, o.At.Column
			found = append(found, secret)
		}
	}
	return found
}

// urlPassword matches scheme://user:password@, and not a port before a path with a digest.
var urlPassword = text.Pattern(`://[^\s/:]*:([^\s/]+|\d*[^\s/\d]\S*)@`)
