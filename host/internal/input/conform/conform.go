// Package conform reads a parsed file by a schema. The result is plain JSON data
// with the schema's spelling and types, in which each value knows where it was written.
package conform

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/capigen/capigen/host/internal/input/jsonschema"
	"github.com/capigen/capigen/host/internal/input/source"
	"github.com/capigen/capigen/sdk/unstable/release"
	"github.com/capigen/capigen/sdk/unstable/schema"
	"github.com/capigen/capigen/sdk/unstable/text"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// A Reader reads one file, and collects what it finds on the way.
type Reader struct {
	// Lenient makes an unknown key a warning.
	Lenient bool
	// Release is the OpenShift release, whose fields and values alone are valid.
	Release release.Version
	// EmptyIsAbsent drops a field whose value is "" or [].
	EmptyIsAbsent bool
	// NotForInstaller leaves out the warnings of what openshift-install would read in place of a value.
	// What no schema describes is then part of a manifest, and is read as kubectl would.
	NotForInstaller bool
	// Whole returns the schema of the whole file, in which to look for a misplaced key. It may be nil.
	Whole func() *schema.Schema
	// Special has the readers of mappings whose keys a schema cannot list.
	Special map[*schema.Schema]func(n *source.Node, path string) *tree.Node

	Diagnostics []Diagnostic
	// Invalid are the paths, in the result, of the values that were left out for an error.
	Invalid []string
	// Secrets are the values of the fields that the schema marks as secret.
	Secrets []*tree.Node

	inSecret     bool
	placeholders []unfilled
}

// Value reads n, which will be at path in the result. It returns nil for a null,
// and for an invalid value.
func (r *Reader) Value(n *source.Node, s *schema.Schema, path string) *tree.Node {
	if s == nil {
		s = &schema.Schema{}
	}
	if s.WriteOnly && !r.inSecret {
		n.Hide()
		r.inSecret = true
		defer func() { r.inSecret = false }()
	}
	if n.Kind == source.Scalar && describeType(s) == "" && s.Enum == nil && !r.NotForInstaller {
		n.ShowKey() // no schema says that the value is no secret, and NMState has some
	} else {
		n.Show()
	}
	if n.Kind == source.Null {
		return nil
	}
	r.notePlaceholder(n, n.Text, n.Position())
	value := r.typed(n, s, path)
	if r.inSecret && n.Kind == source.Scalar {
		r.Secrets = append(r.Secrets, cmp.Or(value, tree.NewString(n.Text)))
	}
	if value == nil {
		r.Invalid = append(r.Invalid, path)
		return nil
	}
	value.Origin = n
	return value
}

func (r *Reader) typed(n *source.Node, s *schema.Schema, path string) *tree.Node {
	untyped := describeType(s) == ""
	switch {
	case n.Kind == source.Map && (untyped || s.Type == schema.Object):
		if special := r.Special[s]; special != nil {
			return special(n, path)
		}
		return r.mapping(n, s, path)
	case n.Kind == source.List && (untyped || s.Type == schema.Array):
		return r.list(n, s, path)
	case n.Kind == source.Scalar:
		return r.scalar(n, s)
	}
	return r.wrongType(n, s)
}

func (r *Reader) scalar(n *source.Node, s *schema.Schema) *tree.Node {
	untyped := describeType(s) == ""
	switch {
	case n.Plain && inTypographicQuotes(n.Text):
		r.Refuse(n, CodeInvalid, "is in typographic quotes, which YAML takes for part of the text", `use plain ones: " or '`)
		return nil
	case s.Type == schema.String || untyped && s.Enum != nil && slices.Contains(s.Enum, n.Text):
		return r.text(n, s)
	case untyped && r.NotForInstaller:
		return KubectlScalar(n)
	case untyped:
		return untypedScalar(n)
	case n.Plain && s.Type == schema.Boolean:
		if b, ok := parseBool(n.Text); ok {
			return &tree.Node{Kind: tree.Bool, Text: strconv.FormatBool(b)}
		}
	case n.Plain && (s.Type == schema.Integer || s.Type == schema.Number):
		if i, ok := parseWhole(n.Text); ok {
			return r.integer(n, s, i)
		}
		if f, ok := parseFloat(n.Text); ok && s.Type == schema.Number {
			return &tree.Node{Kind: tree.Number, Text: strconv.FormatFloat(f, 'g', -1, 64)}
		}
	}
	return r.wrongType(n, s)
}

func (r *Reader) text(n *source.Node, s *schema.Schema) *tree.Node {
	if s.Format == schema.CIDR {
		if prefix, err := netip.ParsePrefix(n.Text); err != nil || prefix.Addr().Is4In6() {
			r.Refuse(n, CodeInvalid, "is not a network", "write it as address/length, such as 10.0.0.0/16")
			return nil
		}
	}
	if s.Enum != nil && n.Text != "" && !slices.Contains(s.Enum, n.Text) {
		r.notListed(n, s)
		return nil
	}
	if m := jsonschema.CheckValue(s, n.Text, r.Release); m != nil && r.mismatch(At(n, CodeUnsupported, m.Summary, m.Hint), s) {
		return nil
	}
	if strings.ContainsAny(n.Text, "\u200b\u2060\ufeff") {
		r.warn(n, CodeUnquoted, "has an invisible character in it", "if it was pasted, type it again")
	}
	if other := installerText(n.Text); n.Plain && other != n.Text && !r.NotForInstaller {
		summary := fmt.Sprintf("kept as the text %q, but openshift-install would read %q", n.Text, other)
		if r.inSecret {
			summary = "kept as typed, but openshift-install would read other text"
		}
		r.warn(n, CodeUnquoted, summary, "put quotes around it")
	}
	return tree.NewString(n.Text)
}

func (r *Reader) notListed(n *source.Node, s *schema.Schema) {
	hint, values := "", jsonschema.EnumAt(s, r.Release)
	// Another number, as in v4.19 for v4.11, is no slip of the keyboard.
	if closest := text.Closest(n.Text, values); closest != "" && !r.inSecret && digits(closest) == digits(n.Text) {
		hint = fmt.Sprintf("did you mean %q?", closest)
	}
	r.Refuse(n, CodeInvalid, "must be "+text.Or(values), hint)
}

func digits(s string) string {
	return strings.Join(strings.FieldsFunc(s, func(r rune) bool { return !unicode.IsDigit(r) }), "")
}

func (r *Reader) integer(n *source.Node, s *schema.Schema, i int64) *tree.Node {
	switch {
	case s.Minimum != nil && i < *s.Minimum:
		r.Refuse(n, CodeInvalid, fmt.Sprintf("must be at least %d", *s.Minimum), "")
		return nil
	case s.Maximum != nil && i > *s.Maximum:
		r.Refuse(n, CodeInvalid, fmt.Sprintf("must be at most %d", *s.Maximum), "")
		return nil
	case isOctal(n.Text, i) && !r.inSecret:
		r.warn(n, CodeUnquoted, fmt.Sprintf("the leading zero makes this octal, so it is %d", i), "leave the zero out")
	}
	return &tree.Node{Kind: tree.Number, Text: strconv.FormatInt(i, 10)}
}

func (r *Reader) wrongType(n *source.Node, s *schema.Schema) *tree.Node {
	// What stands where a mapping with a secret belongs is likely that secret.
	if n.Kind == source.Scalar && s.HoldsSecret() {
		n.Hide()
	}
	found, hint := "a single value", ""
	switch {
	case n.Kind == source.Map:
		found = "a mapping"
	case n.Kind == source.List:
		found = "a list"
	case s.Type != schema.Object && s.Type != schema.Array:
		found = "this value"
		if !n.Plain {
			found, hint = "quoted text", "remove the quotes"
		}
	}
	switch {
	case s.Type == schema.Array:
		hint = `start each item with "- ", or put the items in [ ]`
	case s.Type == schema.String && n.InBrackets():
		hint = "if this is text, put single quotes around it"
	}
	r.Refuse(n, CodeWrongType, fmt.Sprintf("must be %s, not %s", describeType(s), found), hint)
	return nil
}

// describeType returns "" for a schema that takes any type.
func describeType(s *schema.Schema) string {
	switch s.Type {
	case schema.Object:
		return "a mapping"
	case schema.Array:
		return "a list"
	case schema.String:
		return "text"
	case schema.Integer:
		return "a whole number"
	case schema.Number:
		return "a number"
	case schema.Boolean:
		return "true or false"
	}
	return ""
}
