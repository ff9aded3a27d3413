package driver

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/internal/conform"
	"github.com/capigen/capigen/sdk/internal/fieldpath"
	"github.com/capigen/capigen/sdk/internal/installconfig"
	"github.com/capigen/capigen/sdk/internal/source"
	"github.com/capigen/capigen/sdk/internal/text"
	"github.com/capigen/capigen/sdk/internal/tree"
	"github.com/capigen/capigen/sdk/providerv1"
)

// A run is one call's view of a cluster: its files, read by one provider's schemas.
type run struct {
	config, facts *report
	infraID       string
	secrets       []string
}

func (c *Cluster) newRun(p *Provider, opts Options) *run {
	r := &run{config: newReport(c.config), facts: newReport(c.facts), infraID: opts.InfraID}
	if c.config.problem != nil {
		return r
	}
	var sections *installconfig.Sections
	if p != nil {
		sections = &p.sections
	}
	config := installconfig.Read(c.config.Root, sections, opts.Lenient)
	if r.infraID == "" {
		r.infraID = config.DeriveInfraID()
	}
	r.take(r.config, &config.Reader, config.Tree)
	for _, d := range config.Checks.Proto() {
		r.config.addWire(d)
	}
	if p != nil && c.facts.problem == nil {
		r.readFacts(p, opts.Lenient)
	}
	return r
}

func (r *run) take(to *report, reader *conform.Reader, data *tree.Node) {
	to.tree, to.dropped = data, reader.Dropped
	for _, finding := range reader.Findings {
		to.add(finding)
	}
	r.secrets = append(r.secrets, reader.Secrets...)
}

func (r *run) readFacts(p *Provider, lenient bool) {
	reader, root := &conform.Reader{Lenient: lenient}, r.facts.Root
	facts := &tree.Node{Kind: tree.Map, Origin: root}
	for key, section := range reader.Entries(root, strings.ToLower) {
		section.ShowKey()
		finding := conform.Finding{Position: section.KeyPosition(), Path: section.Path(), Warning: lenient, Code: conform.CodeUnknown, Summary: "unknown field"}
		switch _, property := p.facts.Property(key); {
		case key == p.Name():
			if value := reader.Value(section, p.facts, key); value != nil {
				facts.Set(key, value)
			}
			continue
		case section.Kind == source.Null:
			continue
		case property != nil || section.Kind != source.Map:
			finding.Hint = fmt.Sprintf("the facts of this platform go under the key %q", p.Name())
		case text.Closest(key, []string{p.Name()}) != "":
			finding.Hint = fmt.Sprintf("did you mean %q?", p.Name())
		default:
			finding.Warning, finding.Code, finding.Summary = true, string(sdk.CodeIgnored), "these facts are not for platform "+p.Name()
		}
		reader.Findings = append(reader.Findings, finding)
	}
	r.take(r.facts, reader, facts)
}

// readable reports whether both files could be parsed, so that a provider can be asked.
func (r *run) readable() bool { return r.config.tree != nil && r.facts.tree != nil }

func (r *run) hasErrors() bool { return r.config.hasErrors || r.facts.hasErrors }

func (r *run) input(variables []string, opts Options) *providerv1.Input {
	return &providerv1.Input{
		InstallConfig:      r.config.tree.AppendJSON(nil),
		Facts:              r.facts.tree.AppendJSON(nil),
		InfraId:            r.infraID,
		InvalidConfigPaths: r.config.dropped,
		InvalidFactsPaths:  r.facts.dropped,
		Env:                selectEnv(opts.Environ, variables),
		WorkingDir:         strings.ToValidUTF8(opts.WorkingDir, "\uFFFD"),
	}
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

// addReply adds a provider's findings, but none that follows from a dropped value.
func (r *run) addReply(diagnostics []*providerv1.Diagnostic) error {
	dropped := map[*report]fieldpath.Set{r.config: fieldpath.NewSet(r.config.dropped), r.facts: fieldpath.NewSet(r.facts.dropped)}
	for _, d := range diagnostics {
		to := r.config
		if d.GetDocument() == providerv1.Document_DOCUMENT_FACTS {
			to = r.facts
		}
		if _, err := fieldpath.Parse(d.GetPath()); err != nil {
			return fmt.Errorf("in a diagnostic, %w", err)
		}
		if d.GetSummary() == "" || !IsName(d.GetCode()) {
			return fmt.Errorf("a diagnostic needs a summary, and a code of small letters, digits and \"-\", not %q", d.GetCode())
		}
		if !dropped[to].Covers(d.GetPath()) {
			to.addWire(d)
		}
	}
	return nil
}

func (r *run) diagnostics() []Diagnostic {
	return append(r.config.diagnostics(r.redact), r.facts.diagnostics(r.redact)...)
}

// shortestSecret is the length below which a secret cannot be told from other words.
const shortestSecret = 6

// redact is the second line of defence: no message should hold a secret to begin with.
func (r *run) redact(message string) string {
	for _, secret := range r.secrets {
		if len(secret) >= shortestSecret {
			message = strings.ReplaceAll(message, secret, source.Mask)
		}
	}
	return maskLogins(message)
}
