package conform

import (
	"slices"

	"github.com/capigen/capigen/host/internal/input/jsonschema"
	"github.com/capigen/capigen/host/internal/input/source"
	"github.com/capigen/capigen/sdk/unstable/schema"
)

// otherRelease reports a field that the release does not have. Nothing inside it is read.
func (r *Reader) otherRelease(n *source.Node, s *schema.Schema, path string) {
	n.ShowKey()
	if n.Kind == source.Null || s.AllowEmpty && isBlank(n) {
		return
	}
	if s.HoldsSecret() {
		n.Hide()
	} else {
		n.Show()
	}
	m := jsonschema.CheckField(s, r.Release)
	if r.mismatch(AtKey(n, CodeUnsupported, m.Summary, m.Hint), s) {
		r.Invalid = append(r.Invalid, path)
	}
}

// mismatch reports a field or a value of another release, and returns whether that is an error.
func (r *Reader) mismatch(d Diagnostic, s *schema.Schema) bool {
	d.Warning = r.Lenient && s.NoEffect
	r.Report(d)
	return d.IsError()
}

// isBlank reports whether n is null, "", [] or a mapping of such.
func isBlank(n *source.Node) bool {
	if n.Kind == source.Map {
		return !slices.ContainsFunc(n.Children, func(child *source.Node) bool { return !isBlank(child) })
	}
	return n.Text == "" && len(n.Children) == 0
}
