package schema

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/capigen/capigen/sdk/internal/common"
	"github.com/capigen/capigen/sdk/internal/tree"
)

// Lifetime is capigen's own keywords, which say what releases have a field or a value.
type Lifetime struct {
	// Since and Until are the first and the last release that have the field.
	Since string `json:"x-since,omitempty"`
	Until string `json:"x-until,omitempty"`
	// EnumSince has the first release of each value of Enum that is newer than the field.
	EnumSince map[string]string `json:"x-enumSince,omitempty"`
	// AllowEmpty ignores an empty field at the releases that lack it.
	AllowEmpty bool `json:"x-allowEmpty,omitempty"`
	// NoEffect says that the field changes no object.
	NoEffect bool `json:"x-noEffect,omitempty"`
}

// A Mismatch says why a field or a value is not taken.
type Mismatch struct{ Summary, Hint string }

// CheckField returns nil if the release has the field that s describes.
func (s *Schema) CheckField(release string) *Mismatch {
	if s.Until != "" && common.Minor(release) > common.Minor(s.Until) {
		return &Mismatch{fmt.Sprintf("was removed after OpenShift %s; this cluster is %s", s.Until, release), s.Description}
	}
	return checkSince(s.Since, release)
}

// CheckValue returns nil unless the value is one of Enum that only a later release has.
func (s *Schema) CheckValue(value, release string) *Mismatch {
	m := checkSince(s.EnumSince[value], release)
	if m != nil {
		m.Summary = value + " " + m.Summary
	}
	return m
}

func checkSince(since, release string) *Mismatch {
	if since == "" || common.Minor(since) <= common.Minor(release) {
		return nil
	}
	summary, hint := common.NeedsRelease(since, release)
	return &Mismatch{summary, hint}
}

// EnumAt returns the values that the release has.
func (s *Schema) EnumAt(release string) []string {
	return slices.DeleteFunc(slices.Clone(s.Enum), func(value string) bool { return s.CheckValue(value, release) != nil })
}

// At returns a copy of the schema with only the fields and values that the release has.
func (s *Schema) At(release string) *Schema {
	if s == nil {
		return nil
	}
	at := *s
	at.Enum, at.Items = s.EnumAt(release), s.Items.At(release)
	if values := s.Values(); values != nil {
		at.Additional = values.At(release)
	}
	at.Properties = map[string]*Schema{}
	for name, property := range s.Properties {
		if property.CheckField(release) == nil {
			at.Properties[name] = property.At(release)
		}
	}
	at.Required = slices.DeleteFunc(slices.Clone(s.Required), func(name string) bool { return !s.Requires(name, release) })
	return &at
}

// Requires reports whether a name of Required holds at the release.
func (s *Schema) Requires(name, release string) bool {
	property := s.Properties[name]
	return property == nil || property.CheckField(release) == nil
}

func (l *Lifetime) set(keyword *tree.Node) {
	switch keyword.Key {
	case "x-since":
		l.Since = keyword.Str()
	case "x-until":
		l.Until = keyword.Str()
	case "x-allowEmpty":
		l.AllowEmpty = isTrue(keyword)
	case "x-noEffect":
		l.NoEffect = isTrue(keyword)
	case "x-enumSince":
		l.EnumSince = map[string]string{}
		for _, value := range keyword.Children {
			l.EnumSince[value.Key] = value.Str()
		}
	}
}

// applyLifetimeTags sets the lifetime of a field, whose scalar is itself or its items.
func (s *Schema) applyLifetimeTags(tag reflect.StructTag, scalar *Schema) error {
	s.Since, s.Until = tag.Get("since"), tag.Get("until")
	s.AllowEmpty = tag.Get("allowEmpty") == "true"
	s.NoEffect = tag.Get("noEffect") == "true"
	if s.Since != "" && common.Minor(s.Since) == 0 || s.Until != "" && common.Minor(s.Until) == 0 {
		return errors.New("since and until are releases, such as 4.19")
	}
	values, ok := tag.Lookup("enumSince")
	if !ok {
		return nil
	}
	scalar.EnumSince, scalar.NoEffect = map[string]string{}, s.NoEffect
	for item := range strings.SplitSeq(values, ",") {
		value, since, _ := strings.Cut(item, "=")
		if !slices.Contains(scalar.Enum, value) || common.Minor(since) == 0 {
			return fmt.Errorf("%q in enumSince is not a value of enum, = and a release", item)
		}
		scalar.EnumSince[value] = since
	}
	return nil
}
