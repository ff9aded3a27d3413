package engine

import (
	"fmt"
	"strings"

	"github.com/capigen/capigen/host/internal/input/conform"
	"github.com/capigen/capigen/host/internal/input/jsonschema"
	"github.com/capigen/capigen/host/internal/input/source"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/unstable/text"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// readFacts reads the facts by the provider's schema.
func (r *request) readFacts() {
	p, facts := r.provider, r.docs[factsDoc]
	if facts.err != nil {
		return
	}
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
	switch _, property := jsonschema.Property(p.facts, key); {
	case property != nil || section.Kind != source.Map:
		d.Hint = fmt.Sprintf("the facts of this platform go under the key %q", p.Name())
	case text.Closest(key, []string{p.Name()}) != "":
		d.Hint = fmt.Sprintf("did you mean %q?", p.Name())
	default:
		return conform.AtKey(section, string(sdk.CodeIgnored), "these facts are not for platform "+p.Name(), "").AsWarning()
	}
	return d
}
