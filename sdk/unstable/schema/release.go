package schema

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/capigen/capigen/sdk/unstable/release"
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
