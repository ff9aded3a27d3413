package schema

import (
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"unicode/utf8"
)

// TextRules are the rules for a string that the host only shows. A provider's SDK checks
// them, since only it has the Go types, and since an older host would ignore them.
type TextRules struct {
	Pattern   string `json:"pattern,omitempty"`
	MinLength *int64 `json:"minLength,omitempty"`
	MaxLength *int64 `json:"maxLength,omitempty"`

	pattern *regexp.Regexp
	// goType is set for a type that reads itself from text.
	goType reflect.Type
}

// HasTextRules reports whether the value, or any inside it, has some.
func (s *Schema) HasTextRules() bool {
	return s.has(func(s *Schema) bool { return s.TextRules != TextRules{} })
}

// CheckText returns nil if the text keeps the rules. Only the hint may quote it.
func (r *TextRules) CheckText(text string) *Mismatch {
	length := int64(utf8.RuneCountInString(text))
	switch {
	case r.MinLength != nil && length < *r.MinLength:
		return &Mismatch{Summary: fmt.Sprintf("must have at least %d characters", *r.MinLength)}
	case r.MaxLength != nil && length > *r.MaxLength:
		return &Mismatch{Summary: fmt.Sprintf("must have at most %d characters", *r.MaxLength)}
	case r.pattern != nil && !r.pattern.MatchString(text):
		return &Mismatch{Summary: "must match the pattern " + r.Pattern}
	case r.goType == nil:
		return nil
	}
	quoted, _ := json.Marshal(text) // every string can be encoded
	if err := decodeAs(r.goType, quoted); err != nil {
		return &Mismatch{"is not a valid " + r.goType.Name(), err.Error()}
	}
	return nil
}

func decodeAs(t reflect.Type, data []byte) error {
	return json.Unmarshal(data, reflect.New(t).Interface())
}

// ReadsText reports whether a type reads itself from a JSON string, as netip.Addr and resource.Quantity do.
func ReadsText(t reflect.Type) bool {
	fromText := reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
	if !reflect.PointerTo(t).Implements(reflect.TypeFor[json.Unmarshaler]()) {
		return fromText
	}
	switch t.Kind() {
	case reflect.String:
		return true
	case reflect.Struct:
		zero, _ := json.Marshal(reflect.New(t).Interface())
		return fromText || len(zero) > 0 && zero[0] == '"'
	default: // a number that also has names stays a number
		return fromText && decodeAs(t, []byte("1")) != nil
	}
}

// applyTextTags sets the rules of a field's scalar, which is itself or its items.
func (s *Schema) applyTextTags(tag reflect.StructTag) (err error) {
	for name, bound := range map[string]**int64{"minLength": &s.MinLength, "maxLength": &s.MaxLength} {
		if text, ok := tag.Lookup(name); ok {
			if *bound = ParseBound(text); *bound == nil || **bound < 0 || s.Type != String {
				return fmt.Errorf("%s is a number of characters, and for strings", name)
			}
		}
	}
	if s.Pattern = tag.Get("pattern"); s.Pattern == "" {
		return nil
	}
	if s.Type != String {
		return errors.New("pattern is for strings")
	}
	if s.pattern, err = regexp.Compile(s.Pattern); err != nil {
		return fmt.Errorf("pattern: %w", err)
	}
	return nil
}

// A Mismatch says why a field or a value is not taken.
type Mismatch struct{ Summary, Hint string }
