package engine

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/input/clusterfile"
	"github.com/capigen/capigen/host/internal/input/conform"
	"github.com/capigen/capigen/host/internal/input/source"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/providerv1"
	"github.com/capigen/capigen/sdk/unstable/fieldpath"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// A document is a file as one call has read it, with the diagnostics about it.
type document struct {
	*parsedFile
	*conform.Reader
	tree *tree.Node // as the provider gets it; nil if the file did not parse
	// indexes keep the time linear when each of a mapping's many keys has a diagnostic.
	indexes tree.Indexes
}

func newDocument(f *parsedFile, reader *conform.Reader, data *tree.Node) *document {
	d := &document{parsedFile: f, Reader: reader, tree: data, indexes: tree.Indexes{}}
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
		n = d.indexes.Step(n, steps[i])
		if n != nil && n.Origin != nil {
			nearest, rest = n.Origin.(*source.Node), steps[i+1:]
		}
	}
	// The tree lacks what was written as null or empty, but the file has its line.
	if len(rest) > 0 && !rest[0].IsIndex && nearest.Find(rest[0].Key) != nil {
		nearest, rest = nearest.Find(rest[0].Key), rest[1:]
	}
	found := conform.At(nearest, wire.GetCode(), wire.GetSummary(), wire.GetHint())
	found.Warning = wire.GetSeverity() == providerv1.Severity_SEVERITY_WARNING
	found.Path = fieldpath.Join(found.Path, rest)
	if found.Code == string(sdk.CodeDeprecated) {
		found.Position = nearest.KeyPosition()
	}
	if len(steps) == 0 && found.Code == source.CodeLimit {
		found.Position = source.Position{} // no one line is at fault
	}
	d.Report(found)
}

// render returns the diagnostics for the user: sorted, without repeats, and with their lines.
func (d *document) render(hidden secrets) (out []diag.Diagnostic) {
	redact := func(text string) string { return hidden.redact(text, false) }
	slices.SortFunc(d.Diagnostics, func(a, b conform.Diagnostic) int {
		return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column), cmp.Compare(a.Path, b.Path),
			cmp.Compare(a.Code, b.Code), cmp.Compare(a.Summary, b.Summary), cmp.Compare(a.Hint, b.Hint))
	})
	all := slices.Compact(d.Diagnostics)
	if more := all[min(len(all), providerv1.MaxDiagnostics):]; len(more) > 0 {
		rest := conform.Diagnostic{
			Warning: !slices.ContainsFunc(more, conform.Diagnostic.IsError),
			Code:    source.CodeLimit,
			Summary: fmt.Sprintf("%d more diagnostics are not shown", len(more)),
		}
		// Each wrong result must be seen to be accepted.
		wrong := slices.DeleteFunc(slices.Clone(more), func(d conform.Diagnostic) bool { return !rest.Warning || !isWrongResult(d) })
		all = slices.Concat(all[:providerv1.MaxDiagnostics], wrong, []conform.Diagnostic{rest})
	}
	for _, found := range all {
		found.Summary, found.Path, found.Hint = redact(found.Summary), redact(found.Path), redact(found.Hint)
		shown := newDiagnostic(d.name, found)
		if found.Line > 0 {
			shown.Source, shown.Caret = d.Quote(found.Position, d.isPublic)
		}
		if d.namesItems {
			shown.NamedPath = clusterfile.NamedPath(d.Root, found.Path)
		}
		out = append(out, shown)
	}
	return out
}

func newDiagnostic(file string, found conform.Diagnostic) diag.Diagnostic {
	d := diag.Diagnostic{
		Severity: diag.SeverityError, Code: found.Code, Summary: found.Summary, Path: found.Path, Hint: found.Hint,
		File: file, Line: found.Line, Column: found.Column,
	}
	if isWrongResult(found) {
		d.Consent = diag.Acceptable
	} else if found.Warning {
		d.Severity = diag.SeverityWarning
	}
	return d
}

// isWrongResult reports whether a warning is, to users, an error that can be accepted.
func isWrongResult(d conform.Diagnostic) bool {
	return d.Warning && !d.Harmless && slices.Contains(diag.WrongResult, d.Code)
}
