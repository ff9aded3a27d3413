package driver

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/internal/common"
	"github.com/capigen/capigen/sdk/internal/conform"
	"github.com/capigen/capigen/sdk/internal/fieldpath"
	"github.com/capigen/capigen/sdk/internal/installconfig"
	"github.com/capigen/capigen/sdk/internal/source"
	"github.com/capigen/capigen/sdk/internal/tree"
	"github.com/capigen/capigen/sdk/providerv1"
)

// A report is the findings about one document.
type report struct {
	*document
	tree      *tree.Node // as the provider gets it; nil if the file did not parse
	dropped   []string
	findings  []conform.Finding
	hasErrors bool
}

func newReport(d *document) *report {
	r := &report{document: d}
	if p := d.problem; p != nil {
		r.add(conform.Finding{Position: p.Position, Code: p.Code, Summary: p.Summary, Hint: p.Hint})
	}
	if d.NoBreakLine > 0 {
		r.add(conform.Finding{
			Position: source.Position{Line: d.NoBreakLine, Column: 1}, Warning: true, Code: source.CodeSyntax,
			Summary: "no-break spaces (U+00A0), from this line on, are read as spaces", Hint: "replace them: openshift-install would not",
		})
	}
	return r
}

func (r *report) add(f conform.Finding) {
	r.findings = append(r.findings, f)
	r.hasErrors = r.hasErrors || !f.Warning
}

// addWire adds a finding whose path is one in the tree. It takes the spelling and
// the position of the deepest value on that path that the user wrote.
func (r *report) addWire(d *providerv1.Diagnostic) {
	steps, _ := fieldpath.Parse(d.GetPath()) // the caller has checked it
	nearest, rest := r.Root, steps
	for n, i := r.tree, 0; i < len(steps); i++ {
		if n = n.Step(steps[i]); n != nil && n.Origin != nil {
			nearest, rest = n.Origin.(*source.Node), steps[i+1:]
		}
	}
	// The tree lacks what was written as null or empty, but the file has its line.
	if len(rest) > 0 && !rest[0].IsIndex && nearest.Find(rest[0].Key) != nil {
		nearest, rest = nearest.Find(rest[0].Key), rest[1:]
	}
	f := conform.Finding{
		Position: nearest.Position(),
		Path:     nearest.Path(),
		Warning:  d.GetSeverity() == providerv1.Severity_SEVERITY_WARNING,
		Code:     d.GetCode(),
		Summary:  d.GetSummary(),
		Hint:     d.GetHint(),
	}
	for _, step := range rest {
		f.Path = step.From(f.Path)
	}
	if f.Code == string(sdk.CodeDeprecated) {
		f.Position = nearest.KeyPosition()
	}
	r.add(f)
}

func (r *report) diagnostics(redact func(string) string) []Diagnostic {
	slices.SortFunc(r.findings, func(a, b conform.Finding) int {
		return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column), cmp.Compare(a.Path, b.Path),
			cmp.Compare(a.Code, b.Code), cmp.Compare(a.Summary, b.Summary), cmp.Compare(a.Hint, b.Hint))
	})
	findings := slices.Compact(r.findings)
	if more := findings[min(len(findings), common.MaxFindings):]; len(more) > 0 {
		findings = append(slices.Clip(findings[:common.MaxFindings]), conform.Finding{
			Warning: !slices.ContainsFunc(more, func(f conform.Finding) bool { return !f.Warning }),
			Code:    source.CodeLimit,
			Summary: fmt.Sprintf("%d more findings are not shown", len(more)),
		})
	}

	var out []Diagnostic
	for _, f := range findings {
		d := Diagnostic{
			Severity: SeverityError, Code: f.Code, Summary: redact(f.Summary), Path: redact(f.Path), Hint: redact(f.Hint),
			File: r.name, Line: f.Line, Column: f.Column,
		}
		if f.Warning {
			d.Severity = SeverityWarning
		}
		if f.Line > 0 {
			d.Source, d.caret = r.Quote(f.Position, installconfig.IsPublicKey)
		}
		out = append(out, d)
	}
	return out
}
