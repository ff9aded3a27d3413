package jsonschema

import (
	"strings"

	"github.com/capigen/capigen/sdk/unstable/schema"
)

// Property finds a property in any letter case, and returns its proper name.
func Property(s *schema.Schema, key string) (name string, property *schema.Schema) {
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
