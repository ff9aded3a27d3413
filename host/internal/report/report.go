// Package report prints diagnostics for people, for programs and for CI systems.
package report

import (
	"fmt"
	"io"

	"github.com/capigen/capigen/host/internal/diag"
)

// A Printer prints a run's diagnostics as they come.
type Printer interface {
	Print(d diag.Diagnostic) error
	// Close ends the output. valid is whether the run had no error.
	Close(valid bool) error
}

// Text prints diagnostics for people.
type Text struct {
	Out   io.Writer
	Color bool
}

// Print implements [Printer].
func (t Text) Print(d diag.Diagnostic) error {
	style := func(s diag.Severity) string { return string(s) }
	if t.Color {
		style = colored
	}
	_, err := io.WriteString(t.Out, d.Render(style))
	return err
}

func colored(s diag.Severity) string {
	if s == diag.SeverityWarning {
		return "\x1b[1;33m" + string(s) + "\x1b[0m"
	}
	return "\x1b[1;31m" + string(s) + "\x1b[0m"
}

// Close implements [Printer].
func (Text) Close(bool) error { return nil }

// NewJSON returns a printer of one document: {"diagnostics": […], "valid": true}.
func NewJSON(out io.Writer) Printer {
	return &jsonDocument{Array{Out: out, Before: `{"diagnostics": `}}
}

type jsonDocument struct{ diagnostics Array }

func (j *jsonDocument) Print(d diag.Diagnostic) error { return j.diagnostics.Add(withText(d)) }

func (j *jsonDocument) Close(valid bool) error {
	return j.diagnostics.Close(fmt.Sprintf(`, "valid": %t}`, valid))
}

// withText returns a diagnostic as JSON has it.
func withText(d diag.Diagnostic) any {
	return struct {
		diag.Diagnostic
		Text string `json:"text"`
	}{d, d.String()}
}

// Results prints one document with a command's results: {"clusters": […], "diagnostics": […], "valid": true}.
type Results struct {
	clusters    Array
	diagnostics []diag.Diagnostic
}

// NewResults returns a Results that prints to out.
func NewResults(out io.Writer) *Results {
	return &Results{clusters: Array{Out: out, Before: `{"clusters": `}}
}

// Add prints the result of one cluster.
func (r *Results) Add(cluster any) error { return r.clusters.Add(cluster) }

// Print implements [Printer].
func (r *Results) Print(d diag.Diagnostic) error {
	r.diagnostics = append(r.diagnostics, d)
	return nil
}

// Close implements [Printer].
func (r *Results) Close(valid bool) error {
	if err := r.clusters.Close(","); err != nil {
		return err
	}
	rest := &jsonDocument{Array{Out: r.clusters.Out, Before: `"diagnostics": `}}
	for _, d := range r.diagnostics {
		if err := rest.Print(d); err != nil {
			return err
		}
	}
	return rest.Close(valid)
}
