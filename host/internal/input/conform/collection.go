package conform

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/input/jsonschema"
	"github.com/capigen/capigen/host/internal/input/source"
	"github.com/capigen/capigen/sdk/providerv1"
	"github.com/capigen/capigen/sdk/unstable/fieldpath"
	"github.com/capigen/capigen/sdk/unstable/schema"
	"github.com/capigen/capigen/sdk/unstable/text"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

func (r *Reader) list(n *source.Node, s *schema.Schema, path string) *tree.Node {
	list := &tree.Node{Kind: tree.List, Children: make([]*tree.Node, len(n.Children))}
	for i, item := range n.Children {
		list.Children[i] = r.element(item, s.Items, fieldpath.Index(path, i))
	}
	return list
}

// element reads an item of a list or a value in a map. Unlike a field, it stays
// when it is null or invalid, as its type's zero, so that the others keep their paths.
func (r *Reader) element(n *source.Node, s *schema.Schema, path string) *tree.Node {
	if s == nil {
		s = &schema.Schema{}
	}
	value := r.Value(n, s, path)
	if value != nil && (s.Enum == nil || value.Text != "") {
		return value
	}
	if value != nil || n.Kind == source.Null {
		r.checkEmpty(n, s, path)
	}
	value = zero(s)
	value.Origin = n
	return value
}

// checkEmpty reports an element that is null or "", unless its type allows that.
func (r *Reader) checkEmpty(n *source.Node, s *schema.Schema, path string) {
	switch {
	case s.Type == schema.Object:
		r.checkRequired(n, s, tree.NewMap(), path)
	case s.Enum != nil:
		r.notListed(n, s)
		r.Invalid = append(r.Invalid, path)
	case s.Format == schema.CIDR || s.Type != schema.String && describeType(s) != "":
		r.Refuse(n, CodeMissing, "is empty", "")
		r.Invalid = append(r.Invalid, path)
	}
}

func zero(s *schema.Schema) *tree.Node {
	switch s.Type {
	case schema.Object:
		return tree.NewMap()
	case schema.Array:
		return tree.NewList()
	case schema.String:
		return tree.NewString("")
	case schema.Integer, schema.Number:
		return &tree.Node{Kind: tree.Number, Text: "0"}
	case schema.Boolean:
		return &tree.Node{Kind: tree.Bool, Text: "false"}
	}
	return &tree.Node{}
}

func (r *Reader) mapping(n *source.Node, s *schema.Schema, path string) *tree.Node {
	result := &tree.Node{Kind: tree.Map, Children: make([]*tree.Node, 0, len(n.Children))}
	properName := func(key string) string {
		if name, property := jsonschema.Property(s, key); property != nil {
			return name
		}
		return key
	}
	afterSecret := false
	for name, child := range r.Entries(n, properName) {
		var value *tree.Node
		property, childPath := s.Properties[name], fieldpath.Key(path, name)
		switch {
		case property != nil && jsonschema.CheckField(property, r.Release) != nil:
			r.otherRelease(child, property, childPath)
		case property != nil:
			if value = r.Value(child, property, childPath); r.EmptyIsAbsent && isEmpty(value) {
				value = nil
			}
			afterSecret = property.WriteOnly
		case !s.Closed():
			r.checkKeyText(child)
			r.notePlaceholder(child, child.Key, child.KeyPosition())
			value = r.element(child, s.Values(), childPath)
		case afterSecret && n.InBrackets() && child.Kind == source.Null:
			// In {password: ab,cd} the unknown key is the rest of the password.
			r.Report(Diagnostic{
				Position: child.KeyPosition(), Path: n.Path(), Code: CodeUnknown,
				Summary: "a comma cuts a secret short", Hint: "put quotes around the value",
			})
		default:
			r.Report(r.unknown(child, n, s))
		}
		if value != nil {
			value.Key = name
			result.Children = append(result.Children, value)
		}
	}
	r.checkRequired(n, s, result, path)
	return result
}

// Entries yields a mapping's values by the proper names of their keys. It
// reports a key that is repeated, and lets a mapping's own key win over a merged one.
func (r *Reader) Entries(n *source.Node, properName func(key string) string) iter.Seq2[string, *source.Node] {
	return func(yield func(string, *source.Node) bool) {
		seen := make(map[string]*source.Node, len(n.Children))
		for _, child := range n.Children {
			name := properName(child.Key)
			first, repeated := seen[name]
			switch {
			case !repeated:
				seen[name] = child
				if !yield(name, child) {
					return
				}
			case !child.Merged:
				child.ShowLike(first)
				summary := fmt.Sprintf("this key is on line %d and again on line %d", first.KeyPosition().Line, child.KeyPosition().Line)
				r.Report(AtKey(child, CodeRepeated, summary, "keep one of them"))
			}
		}
	}
}

// unknown describes a key that the schema of its mapping does not have.
func (r *Reader) unknown(n, mapping *source.Node, s *schema.Schema) Diagnostic {
	d := AtKey(n, CodeUnknown, "unknown field", "")
	d.Warning = r.Lenient

	// In {password:hunter2} the value is part of the key, and must not be shown with it.
	if end := strings.IndexAny(n.Key, ":="); end >= 0 {
		d.Path = fieldpath.Key(mapping.Path(), n.Key[:end+1]+source.Mask)
		d.Hint = `put ": " between a key and its value`
		return d
	}
	n.ShowKey()
	if len(r.Diagnostics) >= providerv1.MaxDiagnostics {
		return d // it will not be shown, and a hint is costly
	}
	if closest := text.Closest(n.Key, slices.Sorted(maps.Keys(s.Properties))); closest != "" {
		d.Hint = fmt.Sprintf("did you mean %q?", closest)
		if n.Kind == source.Scalar && !s.Properties[closest].HoldsSecret() && !secretKey().MatchString(n.Key) {
			n.Show()
		}
	} else if below := pathsTo(s, n.Key, ""); len(below) > 0 {
		d.Hint = "it belongs further in, at " + text.Or(below[:min(len(below), 3)])
	} else if r.Whole != nil {
		d.Hint = elsewhere(pathsTo(r.Whole(), n.Key, ""), mapping.Path())
	}
	return d
}

var secretKey = text.Pattern(`(?i)pass|secret|token|user`)

// elsewhere names the places where a key is valid, the nearest to where it was written first.
func elsewhere(places []string, written string) string {
	if len(places) == 0 {
		return ""
	}
	top, _, _ := strings.Cut(strings.ReplaceAll(written, "[", "."), ".")
	rank := func(path string) int {
		if strings.HasPrefix(path, top) {
			return 0
		}
		return strings.Count(path, ".") + 1
	}
	slices.SortStableFunc(places, func(a, b string) int { return rank(a) - rank(b) })
	return "it belongs at " + text.Or(places[:min(len(places), 3)])
}

// pathsTo returns each path below s that ends in the key.
func pathsTo(s *schema.Schema, key, path string) (found []string) {
	if s.Items != nil {
		return pathsTo(s.Items, key, path+"[]")
	}
	for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
		if strings.EqualFold(name, key) {
			found = append(found, fieldpath.Key(path, name))
		}
		found = append(found, pathsTo(s.Properties[name], key, fieldpath.Key(path, name))...)
	}
	return found
}

func (r *Reader) checkKeyText(n *source.Node) {
	if other := installerText(n.Key); n.PlainKey() && other != n.Key && !r.inSecret && !r.NotForInstaller {
		summary := fmt.Sprintf("the key is kept as %q, but openshift-install would read %q", n.Key, other)
		r.Report(AtKey(n, CodeUnquoted, summary, "put quotes around it").AsWarning())
	}
}

func (r *Reader) checkRequired(n *source.Node, s *schema.Schema, result *tree.Node, path string) {
	for _, name := range jsonschema.RequiredAt(s, r.Release) {
		childPath := fieldpath.Key(path, name)
		if value := result.Get(name); value != nil && !isEmpty(value) || r.isInvalid(n.Find(name), childPath) {
			continue
		}
		at, written := n, fieldpath.Key(n.Path(), name)
		if child := n.Find(name); child != nil {
			at, written = child, child.Path()
		}
		// Name what is really wanted: metadata.name, not metadata.
		if property := s.Properties[name]; property != nil && len(property.Required) == 1 {
			written = fieldpath.Key(written, property.Required[0])
		}
		r.Report(Diagnostic{Position: at.Position(), Path: written, Code: CodeMissing, Summary: "is required"})
		r.Invalid = append(r.Invalid, childPath)
	}
}

func (r *Reader) isInvalid(written *source.Node, path string) bool {
	if written == nil || written.Kind == source.Null {
		return false
	}
	for _, invalid := range slices.Backward(r.Invalid) { // it is among the latest
		if invalid == path {
			return true
		}
	}
	return false
}

func isEmpty(n *tree.Node) bool {
	return n != nil && (n.Kind == tree.String && n.Text == "" || n.Kind == tree.List && len(n.Children) == 0)
}
