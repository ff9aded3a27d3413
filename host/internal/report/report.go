// Package report prints diagnostics for people, for programs and for CI systems.
package report

import (
	"fmt"
	"io"

	"github.com/capigen/capigen/sdk/driver"
)

// A Printer prints a run's diagnostics as they come.
type Printer interface {
	Print(d driver.Diagnostic) error
	// Close ends the output. valid is whether the run had no error.
	Close(valid bool) error
}

// Text prints diagnostics for people.
type Text struct {
	Out   io.Writer
	Color bool
}

// Print implements [Printer].
func (t Text) Print(d driver.Diagnostic) error {
	style := func(s driver.Severity) string { return string(s) }
	if t.Color {
		style = colored
	}
	_, err := io.WriteString(t.Out, d.Render(style))
	return err
}

func colored(s driver.Severity) string {
	if s == driver.SeverityWarning {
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

func (j *jsonDocument) Print(d driver.Diagnostic) error { return j.diagnostics.Add(d) }

func (j *jsonDocument) Close(valid bool) error {
	return j.diagnostics.Close(fmt.Sprintf(`, "valid": %t}`, valid))
}
