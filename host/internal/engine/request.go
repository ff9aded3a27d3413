package engine

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"google.golang.org/protobuf/proto"

	"github.com/capigen/capigen/host/internal/input/conform"
	"github.com/capigen/capigen/host/internal/input/installconfig"
	"github.com/capigen/capigen/host/internal/input/source"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/providerv1"
	"github.com/capigen/capigen/sdk/unstable/fieldpath"
	"github.com/capigen/capigen/sdk/unstable/release"
)

// A request is one call's view of a cluster: its files, read by one provider's schemas.
type request struct {
	// Options have the infra ID that was found, if none was given.
	Options
	poolsRequest

	provider *Provider
	// release is the one at which the files are read, and that the provider is sent.
	release release.Version
	docs    []*document
	secrets secrets
	// noObjects is set once the cluster is known to give none.
	noObjects bool
}

func (c *Cluster) newRequest(p *Provider, opts Options) *request {
	r := &request{Options: opts, provider: p, release: c.origin.readAt(p, opts.Release)}
	for _, f := range c.files {
		r.docs = append(r.docs, newDocument(f, &conform.Reader{Lenient: r.Lenient, Release: r.release}, nil))
	}
	if c.settings != nil {
		r.readSettings(c.settings, c.settingsPlatform(p, r.release))
	}
	if c.files[configDoc].err == nil {
		c.origin.read(r)
		r.findSecrets()
	}
	return r
}

// readable reports whether every file could be parsed, so that a provider can be called.
func (r *request) readable() bool {
	return !slices.ContainsFunc(r.docs, func(d *document) bool { return d.tree == nil })
}

func (r *request) hasErrors() bool { return slices.ContainsFunc(r.docs, (*document).hasErrors) }

func (r *request) input(variables []string) *providerv1.Input {
	config, facts := r.docs[configDoc], r.docs[factsDoc]
	in := &providerv1.Input{
		InstallConfig:      config.tree.AppendJSON(nil),
		Facts:              facts.tree.AppendJSON(nil),
		Release:            r.release.String(),
		InfraId:            r.InfraID,
		InvalidConfigPaths: config.Invalid,
		InvalidFactsPaths:  facts.Invalid,
		Env:                selectEnv(r.Environ, variables),
		WorkingDir:         strings.ToValidUTF8(r.WorkingDir, "\uFFFD"),
	}
	in.SecretWords = r.secretWords(in)
	return in
}

// fits reports a message that is over the protocol's limit.
func (r *request) fits(message proto.Message) bool {
	if proto.Size(message) <= providerv1.MaxMessageSize {
		return true
	}
	r.overLimit("the config and its facts come to more than the limit of 64 MiB per message")
	return false
}

func (r *request) overLimit(summary string) {
	r.docs[configDoc].Report(conform.Diagnostic{Code: source.CodeLimit, Summary: summary})
}

func selectEnv(environ, wanted []string) map[string]string {
	env := map[string]string{}
	for _, pattern := range wanted {
		prefix, isPrefix := strings.CutSuffix(pattern, "*")
		for _, entry := range environ {
			name, value, _ := strings.Cut(entry, "=")
			if (name == pattern || isPrefix && strings.HasPrefix(name, prefix)) && utf8.ValidString(entry) {
				env[name] = value
			}
		}
	}
	return env
}

// addReply adds a provider's diagnostics, except those that follow from an invalid value.
func (r *request) addReply(diagnostics []*providerv1.Diagnostic) error {
	var invalid []fieldpath.Set
	for _, doc := range r.docs[:factsDoc+1] {
		invalid = append(invalid, fieldpath.NewSet(doc.Invalid))
	}
	for _, d := range diagnostics {
		if _, err := fieldpath.Parse(d.GetPath()); err != nil {
			return fmt.Errorf("in a diagnostic, %w", err)
		}
		if d.GetSummary() == "" || !providerv1.IsName(d.GetCode()) {
			return fmt.Errorf(`a diagnostic needs a summary, and a code of lowercase letters, digits and "-", not %q`, d.GetCode())
		}
		if !d.GetMasked() {
			d.Summary, d.Hint = r.secrets.redactAll(d.GetSummary()), r.secrets.redactAll(d.GetHint())
		}
		if r.ForDirectory && d.GetCode() == string(sdk.CodeMadeUp) {
			d.Code = string(sdk.CodeCannotWork)
		}
		doc := d.GetDocument()
		if doc == providerv1.Document_DOCUMENT_POOLS && r.groups != nil {
			d.Path = r.groups.Locate(d.GetPath())
			r.addToSettings(d)
			continue
		}
		if doc != factsDoc {
			doc = configDoc
		}
		if !invalid[doc].Covers(d.GetPath()) {
			r.docs[doc].addWire(d)
		}
	}
	return nil
}

// report returns all that has been found.
func (r *request) report() Report {
	report := Report{secrets: r.secrets}
	for _, doc := range r.docs {
		doc.NamePlaceholders(r.isWritten)
		report.Diagnostics = append(report.Diagnostics, doc.render(r.secrets)...)
	}
	return report
}

// isWritten reports whether a value of the user's may reach one of the chosen objects.
func (r *request) isWritten(path string, isSecret bool) bool {
	return !r.noObjects && installconfig.ReachesObjects(path) && (!isSecret || r.hasSecrets())
}
