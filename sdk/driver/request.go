package driver

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"google.golang.org/protobuf/proto"

	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/internal/conform"
	"github.com/capigen/capigen/sdk/internal/fieldpath"
	"github.com/capigen/capigen/sdk/internal/installconfig"
	"github.com/capigen/capigen/sdk/internal/source"
	"github.com/capigen/capigen/sdk/internal/text"
	"github.com/capigen/capigen/sdk/internal/tree"
	"github.com/capigen/capigen/sdk/providerv1"
)

// A request is one call's view of a cluster: its files, read by one provider's schemas.
type request struct {
	poolsRequest
	docs    []*document
	infraID string
	secrets []secret
}

func (c *Cluster) newRequest(p *Provider, opts Options) *request {
	r := &request{infraID: opts.InfraID}
	for _, f := range c.files {
		r.docs = append(r.docs, newDocument(f, &conform.Reader{Lenient: opts.Lenient, Release: opts.Release.String()}, nil))
	}
	if c.settings != nil {
		r.readSettings(c.settings, c.settingsPlatform(p, opts.Release), opts.Lenient)
	}
	file := c.files[configDoc]
	if file.err != nil {
		return r
	}
	if c.Imported() {
		r.readImported(p)
		r.findSecrets(p)
		return r
	}
	read := installconfig.Options{Release: opts.Release, Lenient: opts.Lenient}
	served := p != nil && slices.Contains(p.Releases(), opts.Release)
	if served {
		read.Sections = p.sections
	}
	config := installconfig.Read(file.Root, read)
	if r.infraID == "" {
		r.infraID = config.DeriveInfraID()
	}
	r.docs[configDoc] = newDocument(file, &config.Reader, config.Tree)
	for _, d := range config.Checks.Proto() {
		r.docs[configDoc].addWire(d)
	}
	r.base = r.installedBase()
	if facts := r.docs[factsDoc]; served && facts.err == nil {
		p.readFacts(facts)
	}
	if n := c.platformNode(); p != nil && !served && n != nil {
		config.Report(p.notServed(n, opts.Release))
	}
	r.findSecrets(p)
	return r
}

// notServed is the error for a release that the provider has not announced. It would
// ignore the request's release, and build another one's objects.
func (p *Provider) notServed(platform *source.Node, release sdk.Release) conform.Diagnostic {
	var served []string
	for _, r := range p.Releases() {
		served = append(served, r.String())
	}
	return conform.AtKey(platform, conform.CodeUnsupported,
		fmt.Sprintf("provider %s %s does not serve OpenShift %s", p.Name(), p.Version(), release),
		fmt.Sprintf("it serves %s; `capigen plugin install` upgrades it", strings.Join(served, ", ")))
}

func (p *Provider) readFacts(facts *document) {
	facts.tree = &tree.Node{Kind: tree.Map, Origin: facts.Root}
	for key, section := range facts.Entries(facts.Root, strings.ToLower) {
		section.ShowKey()
		if key == p.Name() {
			if value := facts.Value(section, p.facts, key); value != nil {
				facts.tree.Set(key, value)
			}
		} else if section.Kind != source.Null {
			facts.Report(p.foreignFacts(key, section, facts.Lenient))
		}
	}
}

// foreignFacts explains a top-level key of the facts that is not the provider's name.
func (p *Provider) foreignFacts(key string, section *source.Node, lenient bool) conform.Diagnostic {
	d := conform.AtKey(section, conform.CodeUnknown, "unknown field", "")
	d.Warning = lenient
	switch _, property := p.facts.Property(key); {
	case property != nil || section.Kind != source.Map:
		d.Hint = fmt.Sprintf("the facts of this platform go under the key %q", p.Name())
	case text.Closest(key, []string{p.Name()}) != "":
		d.Hint = fmt.Sprintf("did you mean %q?", p.Name())
	default:
		return conform.AtKey(section, string(sdk.CodeIgnored), "these facts are not for platform "+p.Name(), "").AsWarning()
	}
	return d
}

// readable reports whether every file could be parsed, so that a provider can be called.
func (r *request) readable() bool {
	return !slices.ContainsFunc(r.docs, func(d *document) bool { return d.tree == nil })
}

func (r *request) hasErrors() bool { return slices.ContainsFunc(r.docs, (*document).hasErrors) }

func (r *request) input(variables []string, opts Options) *providerv1.Input {
	config, facts := r.docs[configDoc], r.docs[factsDoc]
	in := &providerv1.Input{
		InstallConfig:      config.tree.AppendJSON(nil),
		Facts:              facts.tree.AppendJSON(nil),
		Release:            opts.Release.String(),
		InfraId:            r.infraID,
		InvalidConfigPaths: config.Invalid,
		InvalidFactsPaths:  facts.Invalid,
		Env:                selectEnv(opts.Environ, variables),
		WorkingDir:         strings.ToValidUTF8(opts.WorkingDir, "\uFFFD"),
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
			d.Summary, d.Hint = r.redactAll(d.GetSummary()), r.redactAll(d.GetHint())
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

func (r *request) diagnostics() (all []Diagnostic) {
	for _, doc := range r.docs {
		all = append(all, doc.render(func(text string) string { return r.redact(text, false) })...)
	}
	return all
}
