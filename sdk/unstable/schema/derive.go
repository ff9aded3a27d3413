package schema

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"net/netip"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Derive returns the schema of a Go type. Package sdk documents the struct tags.
func Derive(t reflect.Type) (*Schema, error) {
	return derive(t, nil)
}

// DeriveField returns the schema of a struct's field, tags included.
func DeriveField(field reflect.StructField) (*Schema, error) {
	return deriveField(field, nil)
}

func derive(t reflect.Type, enclosing []reflect.Type) (s *Schema, err error) {
	if t == reflect.TypeFor[netip.Prefix]() {
		return &Schema{Type: String, Format: CIDR}, nil
	}
	if t == reflect.TypeFor[json.RawMessage]() {
		return &Schema{}, nil
	}
	if ReadsText(t) {
		return &Schema{Type: String, TextRules: TextRules{goType: t}}, nil
	}
	if slices.Contains(enclosing, t) {
		return nil, fmt.Errorf("%s contains itself", t)
	}
	enclosing = append(enclosing, t)

	switch t.Kind() {
	case reflect.Pointer:
		return derive(t.Elem(), enclosing)
	case reflect.Interface:
		return &Schema{}, nil
	case reflect.String:
		return &Schema{Type: String}, nil
	case reflect.Bool:
		return &Schema{Type: Boolean}, nil
	case reflect.Float64:
		return &Schema{Type: Number}, nil
	case reflect.Int, reflect.Int64:
		return &Schema{Type: Integer}, nil
	case reflect.Int32:
		return &Schema{Type: Integer, Minimum: new(int64(math.MinInt32)), Maximum: new(int64(math.MaxInt32))}, nil
	case reflect.Slice:
		s = &Schema{Type: Array}
		s.Items, err = derive(t.Elem(), enclosing)
		return s, err
	case reflect.Map:
		if t.Key().Kind() == reflect.String {
			s = &Schema{Type: Object}
			s.Additional, err = derive(t.Elem(), enclosing)
			return s, err
		}
	case reflect.Struct:
		if !reflect.PointerTo(t).Implements(reflect.TypeFor[json.Unmarshaler]()) {
			return deriveStruct(t, enclosing)
		}
	}
	return nil, fmt.Errorf("type %s has no schema", t)
}

func deriveStruct(t reflect.Type, enclosing []reflect.Type) (*Schema, error) {
	s := &Schema{Type: Object, Properties: map[string]*Schema{}, Additional: false}
	for name, field := range Fields(t) {
		property, err := deriveField(field, enclosing)
		if err != nil {
			return nil, err
		}
		s.Properties[name] = property
		if field.Tag.Get("required") == "true" {
			s.Required = append(s.Required, name)
		}
	}
	return s, nil
}

func deriveField(field reflect.StructField, enclosing []reflect.Type) (*Schema, error) {
	s, err := derive(field.Type, enclosing)
	if err == nil {
		err = cmp.Or(checkTags(field.Tag), s.applyTags(field.Tag))
	}
	if err == nil && field.Type.Kind() == reflect.Bool && string(s.Default) == "true" {
		err = errors.New("a bool cannot tell false from unset, so the default true needs a *bool")
	}
	if err != nil {
		return nil, fmt.Errorf("field %s: %w", field.Name, err)
	}
	return s, nil
}

func (s *Schema) applyTags(tag reflect.StructTag) error {
	s.Description = tag.Get("doc")
	s.WriteOnly = tag.Get("secret") == "true"
	s.Deprecated = tag.Get("deprecated") == "true"

	merge := tag.Get("merge")
	fits := s.Type == Object && (merge == "whole" || merge == "fields") || s.Type == Array && merge == "present"
	if merge != "" && !fits {
		return fmt.Errorf(`merge:%q does not fit: it is "whole" or "fields" on a struct, or "present" on a list`, merge)
	}

	scalar := s // on a list, the limits are those of its items
	if s.Type == Array {
		scalar = s.Items
	}
	if values, ok := tag.Lookup("enum"); ok {
		if scalar.Type != String {
			return errors.New("enum is for strings")
		}
		scalar.Enum = strings.Split(values, ",")
	}
	for name, bound := range map[string]**int64{"min": &scalar.Minimum, "max": &scalar.Maximum} {
		if text, ok := tag.Lookup(name); ok {
			if *bound = ParseBound(text); *bound == nil || scalar.Type != Integer {
				return fmt.Errorf("%s is an integer, and for integers", name)
			}
		}
	}
	if err := cmp.Or(scalar.applyTextTags(tag), s.applyLifetimeTags(tag, scalar)); err != nil {
		return err
	}
	if text, ok := tag.Lookup("default"); ok {
		return s.setDefault(text)
	}
	return nil
}

func (s *Schema) setDefault(text string) (err error) {
	switch {
	case s.Type == String && s.Format == "" && (s.Enum == nil || slices.Contains(s.Enum, text)):
		if m := s.CheckText(text); m != nil {
			return fmt.Errorf("the default %q %s", text, m.Summary)
		}
		s.Default, err = json.Marshal(text)
	case s.Type == Boolean && (text == "true" || text == "false"):
		s.Default = []byte(text)
	case s.Type == Integer && ParseBound(text) != nil:
		s.Default = strconv.AppendInt(nil, *ParseBound(text), 10)
	default:
		err = fmt.Errorf("the default %q does not fit: only a string, an integer or a boolean has one, within its enum", text)
	}
	return err
}

// ParseBound returns nil unless the text is a whole number.
func ParseBound(text string) *int64 {
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return nil
	}
	return &n
}
