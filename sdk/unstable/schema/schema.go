// Package schema is the part of JSON Schema 2020-12 that capigen writes and acts on.
package schema

import (
	"encoding/json"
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

	TextRules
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
func (s *Schema) HoldsSecret() bool { return s.has(func(s *Schema) bool { return s.WriteOnly }) }

func (s *Schema) has(match func(*Schema) bool) bool {
	if s == nil {
		return false
	}
	for _, property := range s.Properties {
		if property.has(match) {
			return true
		}
	}
	return match(s) || s.Items.has(match) || s.Values().has(match)
}

// JSON returns the schema's text.
func (s *Schema) JSON() []byte {
	data, err := json.Marshal(s)
	if err != nil {
		panic(err) // a Schema holds nothing that JSON cannot
	}
	return data
}
