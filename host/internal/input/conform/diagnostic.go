package conform

import "github.com/capigen/capigen/host/internal/input/source"

// The codes of a [Diagnostic].
const (
	CodeUnknown     = "unknown-field"
	CodeRepeated    = "repeated-key"
	CodeWrongType   = source.CodeWrongType
	CodeInvalid     = "invalid-value"
	CodeMissing     = "missing-field"
	CodeUnsupported = "not-supported"
	CodeUnquoted    = "ambiguous-scalar"
)

// A Diagnostic is something wrong at a place in the file.
type Diagnostic struct {
	source.Position
	// Path is as the user spelled it.
	Path    string
	Warning bool
	// Harmless keeps a warning one, even if its code is that of a wrong result.
	Harmless bool
	Code     string
	Summary  string
	Hint     string
}

// At returns an error about n's value.
func At(n *source.Node, code, summary, hint string) Diagnostic {
	return Diagnostic{Position: n.Position(), Path: n.Path(), Code: code, Summary: summary, Hint: hint}
}

// AtKey returns an error about n's key.
func AtKey(n *source.Node, code, summary, hint string) Diagnostic {
	d := At(n, code, summary, hint)
	d.Position = n.KeyPosition()
	return d
}

// AsWarning returns d as a warning.
func (d Diagnostic) AsWarning() Diagnostic {
	d.Warning = true
	return d
}

// IsError reports whether d stops the run.
func (d Diagnostic) IsError() bool { return !d.Warning }

// Report adds a diagnostic.
func (r *Reader) Report(d Diagnostic) { r.Diagnostics = append(r.Diagnostics, d) }

// Refuse reports an error about n's value.
func (r *Reader) Refuse(n *source.Node, code, summary, hint string) {
	r.Report(At(n, code, summary, hint))
}

func (r *Reader) warn(n *source.Node, code, summary, hint string) {
	r.Report(At(n, code, summary, hint).AsWarning())
}
