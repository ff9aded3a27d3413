package schema

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/capigen/capigen/sdk/unstable/release"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// Lifetime is capigen's own keywords, which say what releases have a field or a value.
type Lifetime struct {
	// Since and Until are the first and the last release that have the field.
	Since release.Version `json:"x-since,omitzero"`
	Until release.Version `json:"x-until,omitzero"`
	// EnumSince has the first release of each value of Enum that is newer than the field.
	EnumSince map[string]release.Version `json:"x-enumSince,omitempty"`
	// AllowEmpty ignores an empty field at the releases that lack it.
	AllowEmpty bool `json:"x-allowEmpty,omitempty"`
	// NoEffect says that the field changes no object.
	NoEffect bool `json:"x-noEffect,omitempty"`
}

// A Mismatch says why a field or a value is not taken.
type Mismatch struct{ Summary, Hint string }

// CheckField returns nil if the release has the field that s describes.
func (s *Schema) CheckField(at release.Version) *Mismatch {
	if !s.Until.IsZero() && s.Until.Before(at) {
		return &Mismatch{fmt.Sprintf("was removed after OpenShift %s; this cluster is %s", s.Until, at), s.Description}
	}
	return checkSince(s.Since, at)
}

// CheckValue returns nil unless the value is one of Enum that only a later release has.
func (s *Schema) CheckValue(value string, at release.Version) *Mismatch {
	m := checkSince(s.EnumSince[value], at)
	if m != nil {
		m.Summary = value + " " + m.Summary
	}
	return m
}

func checkSince(since, at release.Version) *Mismatch {
	if !at.Before(since) {
		return nil
	}
	summary, hint := release.Needs(since, at)
	return &Mismatch{summary, hint}
}

// EnumAt returns the values that the release has.
func (s *Schema) EnumAt(at release.Version) []string {
	return slices.DeleteFunc(slices.Clone(s.Enum), func(value string) bool { return s.CheckValue(value, at) != nil })
}

// At returns a copy of the schema with only the fields and values that the release has.
func (s *Schema) At(at release.Version) *Schema {
	if s == nil {
		return nil
	}
	narrowed := *s
	narrowed.Enum, narrowed.Items = s.EnumAt(at), s.Items.At(at)
	if values := s.Values(); values != nil {
		narrowed.Additional = values.At(at)
	}
	narrowed.Properties = map[string]*Schema{}
	for name, property := range s.Properties {
		if property.CheckField(at) == nil {
			narrowed.Properties[name] = property.At(at)
		}
	}
	narrowed.Required = slices.DeleteFunc(slices.Clone(s.Required), func(name string) bool { return !s.Requires(name, at) })
	return &narrowed
}

// Requires reports whether a name of Required holds at the release.
func (s *Schema) Requires(name string, at release.Version) bool {
	property := s.Properties[name]
	return property == nil || property.CheckField(at) == nil
}

func (l *Lifetime) set(keyword *tree.Node) (err error) {
	switch keyword.Key {
	case "x-since":
		l.Since, err = release.Parse(keyword.Text)
	case "x-until":
		l.Until, err = release.Parse(keyword.Text)
	case "x-allowEmpty":
		l.AllowEmpty = isTrue(keyword)
	case "x-noEffect":
		l.NoEffect = isTrue(keyword)
	case "x-enumSince":
		err = json.Unmarshal(keyword.AppendJSON(nil), &l.EnumSince)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", keyword.Key, err)
	}
	return nil
}

// applyLifetimeTags sets the lifetime of a field, whose scalar is itself or its items.
func (s *Schema) applyLifetimeTags(tag reflect.StructTag, scalar *Schema) error {
	s.AllowEmpty = tag.Get("allowEmpty") == "true"
	s.NoEffect = tag.Get("noEffect") == "true"
	if s.Since.UnmarshalText([]byte(tag.Get("since"))) != nil || s.Until.UnmarshalText([]byte(tag.Get("until"))) != nil {
		return errors.New("since and until are releases, such as 4.19")
	}
	values, ok := tag.Lookup("enumSince")
	if !ok {
		return nil
	}
	scalar.EnumSince, scalar.NoEffect = map[string]release.Version{}, s.NoEffect
	for item := range strings.SplitSeq(values, ",") {
		value, typed, _ := strings.Cut(item, "=")
		since, err := release.Parse(typed)
		if !slices.Contains(scalar.Enum, value) || err != nil {
			return fmt.Errorf("%q in enumSince is not a value of enum, = and a release", item)
		}
		scalar.EnumSince[value] = since
	}
	return nil
}
