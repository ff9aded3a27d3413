package driver

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/internal/common"
	"github.com/capigen/capigen/sdk/internal/conform"
	"github.com/capigen/capigen/sdk/internal/fieldpath"
	"github.com/capigen/capigen/sdk/internal/source"
	"github.com/capigen/capigen/sdk/internal/tree"
	"github.com/capigen/capigen/sdk/providerv1"
)

// A document is a file as one call has read it, with the diagnostics about it.
type document struct {
	*parsedFile
	*conform.Reader
	tree *tree.Node // as the provider gets it; nil if the file did not parse
}

func newDocument(f *parsedFile, reader *conform.Reader, data *tree.Node) *document {
	d := &document{parsedFile: f, Reader: reader, tree: data}
	if f.err != nil {
		d.Report(conform.Diagnostic{Position: f.err.Position, Code: f.err.Code, Summary: f.err.Summary, Hint: f.err.Hint})
	}
	if f.NoBreakLine > 0 {
		d.Report(conform.Diagnostic{
			Position: source.Position{Line: f.NoBreakLine, Column: 1}, Warning: true, Code: source.CodeSyntax,
			Summary: "no-break spaces (U+00A0), from this line on, are read as spaces", Hint: "replace them: openshift-install would not",
		})
	}
	return d
}

func (d *document) hasErrors() bool {
	return slices.ContainsFunc(d.Diagnostics, conform.Diagnostic.IsError)
}

// addWire adds a diagnostic whose path is one in the tree. It takes the spelling and
// the position of the deepest value on that path that the user wrote.
func (d *document) addWire(wire *providerv1.Diagnostic) {
	steps, _ := fieldpath.Parse(wire.GetPath()) // the caller has checked it
	nearest, rest := d.Root, steps
	for n, i := d.tree, 0; i < len(steps); i++ {
		if n = n.Step(steps[i]); n != nil && n.Origin != nil {
			nearest, rest = n.Origin.(*source.Node), steps[i+1:]
		}
	}
	// The tree lacks what was written as null or empty, but the file has its line.
	if len(rest) > 0 && !rest[0].IsIndex && nearest.Find(rest[0].Key) != nil {
		nearest, rest = nearest.Find(rest[0].Key), rest[1:]
	}
	found := conform.At(nearest, wire.GetCode(), wire.GetSummary(), wire.GetHint())
	found.Warning = wire.GetSeverity() == providerv1.Severity_SEVERITY_WARNING
	for _, step := range rest {
		found.Path = step.From(found.Path)
	}
	if found.Code == string(sdk.CodeDeprecated) {
		found.Position = nearest.KeyPosition()
	}
	if len(steps) == 0 && found.Code == source.CodeLimit {
		found.Position = source.Position{} // no one line is at fault
	}
	d.Report(found)
}

// render returns the diagnostics for the user: sorted, without repeats, and with their lines.
func (d *document) render(redact func(string) string) (out []Diagnostic) {
	d.NamePlaceholders()
	slices.SortFunc(d.Diagnostics, func(a, b conform.Diagnostic) int {
		return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column), cmp.Compare(a.Path, b.Path),
			cmp.Compare(a.Code, b.Code), cmp.Compare(a.Summary, b.Summary), cmp.Compare(a.Hint, b.Hint))
	})
	all := slices.Compact(d.Diagnostics)
	if more := all[min(len(all), common.MaxDiagnostics):]; len(more) > 0 {
		all = append(slices.Clip(all[:common.MaxDiagnostics]), conform.Diagnostic{
			Warning: !slices.ContainsFunc(more, conform.Diagnostic.IsError),
			Code:    source.CodeLimit,
			Summary: fmt.Sprintf("%d more diagnostics are not shown", len(more)),
		})
	}
	for _, found := range all {
		found.Summary, found.Path, found.Hint = redact(found.Summary), redact(found.Path), redact(found.Hint)
		shown := newDiagnostic(d.name, found)
		if found.Line > 0 {
			shown.Source, shown.caret = d.Quote(found.Position, d.isPublic)
		}
		out = append(out, shown)
	}
	return out
}

func newDiagnostic(file string, found conform.Diagnostic) Diagnostic {
	d := Diagnostic{
		Severity: SeverityError, Code: found.Code, Summary: found.Summary, Path: found.Path, Hint: found.Hint,
		File: file, Line: found.Line, Column: found.Column,
	}
	if found.Warning {
		d.Severity = SeverityWarning
	}
	return d
}
