package engine

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/input/installconfig"
	"github.com/capigen/capigen/host/internal/input/jsonschema"
	"github.com/capigen/capigen/sdk/unstable/fieldpath"
	"github.com/capigen/capigen/sdk/unstable/release"
	"github.com/capigen/capigen/sdk/unstable/schema"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// configSchema returns the schema of an install-config for any of the providers.
func configSchema(providers []*Provider) *schema.Schema {
	platforms := map[string]installconfig.Sections{}
	for _, p := range providers {
		platforms[p.Name()] = p.sections
	}
	return installconfig.SchemaWith(platforms)
}

// ConfigSchema returns a JSON Schema (2020-12) of an install-config at a release, for any
// of the providers. It is for editors.
func ConfigSchema(at release.Version, providers ...*Provider) []byte {
	return editorSchema(jsonschema.At(configSchema(providers), at), "OpenShift install-config")
}

func editorSchema(s *schema.Schema, title string) []byte {
	root, _ := tree.ParseJSON(s.JSON()) // it was just encoded
	loosen(root, true)
	root.Children = slices.Insert(root.Children, 0,
		&tree.Node{Kind: tree.String, Key: "$schema", Text: "https://json-schema.org/draft/2020-12/schema"},
		&tree.Node{Kind: tree.String, Key: "title", Text: title})
	var out bytes.Buffer
	_ = json.Indent(&out, root.AppendJSON(nil), "", "  ")
	return append(out.Bytes(), '\n')
}

// loosen makes a schema take what capigen's reader takes: null or "" for a field that
// is unset, and an unquoted number or boolean for text.
func loosen(s *tree.Node, required bool) {
	types := []*tree.Node{tree.NewString(s.Get("type").Str())}
	enum := s.Get("enum")
	if s.Get("type").Str() == schema.String && enum == nil && s.Get("format") == nil {
		types = append(types, tree.NewString(schema.Number), tree.NewString(schema.Boolean))
	}
	if !required {
		types = append(types, tree.NewString("null"))
		if enum != nil {
			enum.Children = append(enum.Children, tree.NewString(""), &tree.Node{})
		}
	}
	if s.Get("type") != nil && len(types) > 1 {
		s.Set("type", tree.NewList(types...))
	}
	for _, property := range s.Get("properties").Items() {
		loosen(property, slices.ContainsFunc(s.Get("required").Items(), func(name *tree.Node) bool { return name.Text == property.Key }))
	}
	if items := s.Get("items"); items != nil {
		loosen(items, true)
	}
	if values := s.Get("additionalProperties"); values != nil && values.Kind == tree.Map {
		loosen(values, false)
	}
}

// A Field documents one field.
type Field struct {
	// Path has "[]" for any item of a list, and "*" for any key of a map.
	Path string
	// Type is such as "integer", "CIDR" or "list of string".
	Type        string
	Description string
	// Default is JSON, or empty.
	Default string
	// Values are those allowed, or nil for any.
	Values []string
	// Limits are those of a number or of text, such as "at least 1", or empty.
	Limits string

	Required, Deprecated, Secret bool

	// Since and Until are the first and the last release that have the field and all
	// around it. Either is zero if there is no such limit.
	Since, Until release.Version
	// ValuesSince has the first release of each of Values that is newer than the field.
	ValuesSince map[string]release.Version
}

// At returns the field with only the values that a release has, and whether it has the field.
func (f Field) At(at release.Version) (Field, bool) {
	s := &schema.Schema{Enum: f.Values, Lifetime: schema.Lifetime{Since: f.Since, Until: f.Until, EnumSince: f.ValuesSince}}
	f.Values = jsonschema.EnumAt(s, at)
	return f, jsonschema.CheckField(s, at) == nil
}

// ConfigFields returns the fields of an install-config for any of the providers,
// at any release, each before those inside it.
func ConfigFields(providers ...*Provider) []Field {
	return fieldsIn(configSchema(providers), "")
}

// FactsFields returns the fields of the provider's facts, likewise.
func (p *Provider) FactsFields() []Field {
	return fieldsIn(p.facts, p.Name())
}

func fieldsIn(s *schema.Schema, path string) (fields []Field) {
	if s.Items != nil {
		return fieldsIn(s.Items, path+"[]")
	}
	if values := s.Values(); values != nil && len(s.Properties) == 0 {
		return fieldsIn(values, path+".*")
	}
	for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
		p := s.Properties[name]
		f := Field{
			Path: fieldpath.Key(path, name), Type: typeName(p), Description: p.Description, Default: string(p.Default),
			Values: cmp.Or(p.Items, p).Enum, Required: slices.Contains(s.Required, name), Deprecated: p.Deprecated, Secret: p.WriteOnly,
			Limits: limits(cmp.Or(p.Items, p)), Since: p.Since, Until: p.Until, ValuesSince: cmp.Or(p.Items, p).EnumSince,
		}
		fields = append(fields, f)
		for _, inner := range fieldsIn(p, f.Path) {
			inner.Since, inner.Until = cmp.Or(inner.Since, f.Since), cmp.Or(inner.Until, f.Until)
			fields = append(fields, inner)
		}
	}
	return fields
}

func limits(s *schema.Schema) string {
	var parts []string
	for _, limit := range []struct {
		bound  *int64
		format string
	}{{s.Minimum, "at least %d"}, {s.Maximum, "at most %d"}, {s.MinLength, "at least %d characters"}, {s.MaxLength, "at most %d characters"}} {
		if limit.bound != nil && *limit.bound != math.MinInt32 && *limit.bound != math.MaxInt32 { // those are only an int32's
			parts = append(parts, fmt.Sprintf(limit.format, *limit.bound))
		}
	}
	if s.Pattern != "" {
		parts = append(parts, "matching "+s.Pattern)
	}
	return strings.Join(parts, ", ")
}

func typeName(s *schema.Schema) string {
	switch {
	case s.Format == schema.CIDR:
		return "CIDR"
	case s.Type == schema.Array:
		return "list of " + typeName(cmp.Or(s.Items, &schema.Schema{}))
	case s.Type == schema.Object && s.Values() != nil && len(s.Properties) == 0:
		return "map of " + typeName(s.Values())
	}
	return cmp.Or(s.Type, "any")
}
