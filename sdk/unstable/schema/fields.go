package schema

import (
	"cmp"
	"encoding/json"
	"iter"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/capigen/capigen/sdk/unstable/fieldpath"
)

// Fields yields the fields of a struct that JSON carries, by their JSON names.
// As in encoding/json, those of an embedded struct count as its own, unless the embedded
// struct has a JSON name.
func Fields(t reflect.Type) iter.Seq2[string, reflect.StructField] {
	return func(yield func(string, reflect.StructField) bool) {
		var nested []int // the index of the latest field that is not flattened
		for _, field := range reflect.VisibleFields(t) {
			if nested != nil && len(field.Index) > len(nested) && slices.Equal(field.Index[:len(nested)], nested) {
				continue
			}
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			if field.Anonymous && name == "" && isStruct(field.Type) {
				continue
			}
			nested = field.Index
			if field.IsExported() && name != "-" && !yield(cmp.Or(name, field.Name), field) {
				return
			}
		}
	}
}

func isStruct(t reflect.Type) bool {
	return t.Kind() == reflect.Struct || t.Kind() == reflect.Pointer && t.Elem().Kind() == reflect.Struct
}

// HasField reports whether the JSON of a type may have a value where the steps lead.
func HasField(t reflect.Type, steps []fieldpath.Step) bool {
	switch {
	case len(steps) == 0 || t.Kind() == reflect.Interface || reflect.PointerTo(t).Implements(reflect.TypeFor[json.Marshaler]()):
		return true
	case t.Kind() == reflect.Pointer:
		return HasField(t.Elem(), steps)
	case t.Kind() == reflect.Map, t.Kind() == reflect.Slice && steps[0].IsIndex:
		return HasField(t.Elem(), steps[1:])
	case t.Kind() != reflect.Struct:
		return false
	}
	field, found := maps.Collect(Fields(t))[steps[0].Key]
	return found && HasField(field.Type, steps[1:])
}
