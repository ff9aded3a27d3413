// Package schema is the part of JSON Schema 2020-12 that capigen writes and acts on.
package schema

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/capigen/capigen/sdk/internal/tree"
)

// The values of the keyword "type".
const (
	Object  = "object"
	Array   = "array"
	String  = "string"
	Integer = "integer"
	Number  = "number"
	Boolean = "boolean"
)

// CIDR is the one value of the keyword "format" that the host checks.
const CIDR = "cidr"

// A Schema describes a value. A nil or zero Schema accepts anything.
type Schema struct {
	Type        string             `json:"type,omitempty"`
	Description string             `json:"description,omitempty"`
	Format      string             `json:"format,omitempty"`
	Enum        []string           `json:"enum,omitempty"`
	Default     json.RawMessage    `json:"default,omitempty"`
	Minimum     *int64             `json:"minimum,omitempty"`
	Maximum     *int64             `json:"maximum,omitempty"`
	Deprecated  bool               `json:"deprecated,omitempty"`
	WriteOnly   bool               `json:"writeOnly,omitempty"`
	Required    []string           `json:"required,omitempty"`
	Properties  map[string]*Schema `json:"properties,omitempty"`
	Items       *Schema            `json:"items,omitempty"`

	// Additional is the keyword "additionalProperties": false, a *Schema, or nil.
	Additional any `json:"additionalProperties,omitempty"`

	Lifetime
}

// Closed reports whether an object refuses keys that are not among its Properties.
func (s *Schema) Closed() bool { return s.Additional == false }

// Values returns the schema of an object's keys that are not among its Properties.
func (s *Schema) Values() *Schema {
	values, _ := s.Additional.(*Schema)
	return values
}

// HoldsSecret reports whether the value, or any inside it, is a secret.
func (s *Schema) HoldsSecret() bool {
	if s == nil {
		return false
	}
	for _, property := range s.Properties {
		if property.HoldsSecret() {
			return true
		}
	}
	return s.WriteOnly || s.Items.HoldsSecret() || s.Values().HoldsSecret()
}

// Property finds a property in any letter case, and returns its proper name.
func (s *Schema) Property(key string) (name string, property *Schema) {
	if property, ok := s.Properties[key]; ok {
		return key, property
	}
	for candidate, p := range s.Properties {
		if strings.EqualFold(candidate, key) && (property == nil || candidate < name) {
			name, property = candidate, p
		}
	}
	return name, property
}

// Parse reads a provider's schema, and ignores the keywords that capigen does
// not act on. No bytes are the schema that accepts anything.
func Parse(data []byte) (*Schema, error) {
	if len(data) == 0 {
		return &Schema{}, nil
	}
	root, err := tree.ParseJSON(data)
	if err != nil {
		return nil, err
	}
	return fromNode(root)
}

func fromNode(n *tree.Node) (s *Schema, err error) {
	s = &Schema{}
	if n.Kind == tree.Bool {
		return s, nil
	}
	if n.Kind != tree.Map {
		return nil, fmt.Errorf("a schema is an object or a boolean, and %q is neither", n.Key)
	}
	for _, keyword := range n.Children {
		if err := s.set(keyword); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (s *Schema) set(keyword *tree.Node) (err error) {
	switch keyword.Key {
	case "type":
		// A null always counts as absent, so ["string", "null"] is just a string.
		types := slices.DeleteFunc(texts(keyword), func(t string) bool { return t == "null" })
		if len(types) == 1 {
			s.Type = types[0]
		}
	case "description":
		s.Description = keyword.Str()
	case "format":
		s.Format = keyword.Str()
	case "enum":
		s.Enum = texts(keyword)
	case "default":
		s.Default = keyword.AppendJSON(nil)
	case "minimum":
		s.Minimum = parseBound(keyword.Text)
	case "maximum":
		s.Maximum = parseBound(keyword.Text)
	case "deprecated":
		s.Deprecated = isTrue(keyword)
	case "writeOnly":
		s.WriteOnly = isTrue(keyword)
	case "required":
		s.Required = texts(keyword)
	case "items":
		s.Items, err = fromNode(keyword)
	case "additionalProperties":
		if keyword.Kind != tree.Bool {
			s.Additional, err = fromNode(keyword)
		} else if !isTrue(keyword) {
			s.Additional = false
		}
	case "properties":
		s.Properties = make(map[string]*Schema, len(keyword.Children))
		for _, property := range keyword.Children {
			if s.Properties[property.Key], err = fromNode(property); err != nil {
				break
			}
		}
	default:
		s.Lifetime.set(keyword)
	}
	return err
}

func isTrue(n *tree.Node) bool { return n.Kind == tree.Bool && n.Text == "true" }

// texts returns a string, or the strings in a list.
func texts(n *tree.Node) []string {
	if n.Kind == tree.String {
		return []string{n.Text}
	}
	var out []string
	for _, item := range n.Children {
		if item.Kind == tree.String {
			out = append(out, item.Text)
		}
	}
	return out
}

func parseBound(text string) *int64 {
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return nil
	}
	return &n
}

// JSON returns the schema's text.
func (s *Schema) JSON() []byte {
	data, err := json.Marshal(s)
	if err != nil {
		panic(err) // a Schema holds nothing that JSON cannot
	}
	return data
}
