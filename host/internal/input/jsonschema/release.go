package jsonschema

import (
	"fmt"
	"slices"

	"github.com/capigen/capigen/sdk/unstable/release"
	"github.com/capigen/capigen/sdk/unstable/schema"
)

// CheckField returns nil if the release has the field that s describes.
func CheckField(s *schema.Schema, at release.Version) *schema.Mismatch {
	if !s.Until.IsZero() && s.Until.Before(at) {
		return &schema.Mismatch{Summary: fmt.Sprintf("was removed after OpenShift %s; this cluster is %s", s.Until, at), Hint: s.Description}
	}
	return checkSince("", s.Since, at)
}

// CheckValue returns nil unless the value is one of s.Enum that only a later release has.
func CheckValue(s *schema.Schema, value string, at release.Version) *schema.Mismatch {
	return checkSince(value+" ", s.EnumSince[value], at)
}

func checkSince(subject string, since, at release.Version) *schema.Mismatch {
	if !at.Before(since) {
		return nil
	}
	summary, hint := release.Needs(since, at)
	return &schema.Mismatch{Summary: subject + summary, Hint: hint}
}

// EnumAt returns the values that the release has.
func EnumAt(s *schema.Schema, at release.Version) []string {
	return slices.DeleteFunc(slices.Clone(s.Enum), func(value string) bool { return CheckValue(s, value, at) != nil })
}

// RequiredAt returns the names of the properties that the release requires.
func RequiredAt(s *schema.Schema, at release.Version) []string {
	return slices.DeleteFunc(slices.Clone(s.Required), func(name string) bool {
		return s.Properties[name] != nil && CheckField(s.Properties[name], at) != nil
	})
}

// At returns a copy of the schema with only the fields and values that the release has.
func At(s *schema.Schema, at release.Version) *schema.Schema {
	if s == nil {
		return nil
	}
	narrowed := *s
	narrowed.Enum = EnumAt(s, at)
	narrowed.Required = RequiredAt(s, at)
	narrowed.Items = At(s.Items, at)
	if values := s.Values(); values != nil {
		narrowed.Additional = At(values, at)
	}
	narrowed.Properties = map[string]*schema.Schema{}
	for name, property := range s.Properties {
		if CheckField(property, at) == nil {
			narrowed.Properties[name] = At(property, at)
		}
	}
	return &narrowed
}
