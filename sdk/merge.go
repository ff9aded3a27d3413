package sdk

import (
	"encoding/json"
	"reflect"
	"slices"
	"sync"

	"github.com/capigen/capigen/sdk/unstable/fieldpath"
	"github.com/capigen/capigen/sdk/unstable/schema"
)

// origin records that a field of a merged pool came from a layer.
type origin struct {
	field string // below the layer
	layer Path
}

// Merge returns the pool with Platform made afresh from the layers, lowest first,
// and the `default` tags for what none of them sets. A [Request]'s pools are
// already Merge(req.Defaults, pool.Own); call it after folding aliases, or for
// other layers.
//
// A later layer wins one field at a time, where it is set. "", 0, false and an
// empty list or map are not set. A struct is merged field by field; a list, a map
// or a pointer is replaced whole. The tag `merge` changes that for a field:
//
//	merge:"whole"    a struct with any field set replaces the earlier one
//	merge:"fields"   a pointer to a struct is merged field by field
//	merge:"present"  an empty list is set too, and so clears the earlier one
//
// Platform shares lists, maps and pointers with the layers.
func (p Pool[M]) Merge(layers ...Layer[M]) Pool[M] {
	p.Platform, p.origins = *new(M), nil
	merged := reflect.ValueOf(&p.Platform).Elem()
	for _, layer := range layers {
		if layer.Value != nil {
			overlay(merged, reflect.ValueOf(layer.Value).Elem(), "", func(field string) {
				p.origins = append(p.origins, origin{field, layer.Path})
			})
		}
	}
	applyDefaults(merged)
	return p
}

// Origin returns where the user wrote a field of Platform, given its JSON keys.
// If no layer sets it, that is its place in the pool's own section.
func (p Pool[M]) Origin(keys ...string) Path {
	field := Field(keys...).text
	for _, o := range slices.Backward(p.origins) {
		if fieldpath.Within(field, o.field) || fieldpath.Within(o.field, field) {
			return o.layer.Child(keys...)
		}
	}
	return p.Own.Path.Child(keys...)
}

// overlay lays the struct src over dst, and calls record with each field that it sets.
func overlay(dst, src reflect.Value, parent string, record func(field string)) {
	for _, f := range fieldsOf(src.Type()) {
		from, to := src.FieldByIndex(f.index), dst.FieldByIndex(f.index)
		isEmpty := (from.Kind() == reflect.Slice || from.Kind() == reflect.Map) && from.Len() == 0
		if from.IsZero() || isEmpty && f.merge != "present" {
			continue
		}
		path := fieldpath.Key(parent, f.name)
		switch kind := from.Kind(); {
		case kind == reflect.Struct && f.merge != "whole" && len(fieldsOf(from.Type())) > 0:
			overlay(to, from, path, record)
		case kind == reflect.Pointer && f.merge == "fields":
			if to.IsNil() {
				to.Set(reflect.New(to.Type().Elem()))
			}
			overlay(to.Elem(), from.Elem(), path, record)
		default:
			to.Set(from)
			record(path)
		}
	}
}

// applyDefaults gives each unset field in v the value of its `default` tag. It
// copies what it changes behind a pointer or in a list or map, which layers may share.
func applyDefaults(v reflect.Value) {
	if !hasDefaults(v.Type()) {
		return
	}
	switch v.Kind() {
	case reflect.Pointer:
		if !v.IsNil() {
			own := reflect.New(v.Type().Elem())
			own.Elem().Set(v.Elem())
			v.Set(own)
			applyDefaults(own.Elem())
		}
	case reflect.Slice:
		if v.Len() > 0 {
			v.Set(reflect.AppendSlice(reflect.Zero(v.Type()), v))
		}
		for i := range v.Len() {
			applyDefaults(v.Index(i))
		}
	case reflect.Map:
		if v.Len() == 0 {
			return
		}
		own := reflect.MakeMapWithSize(v.Type(), v.Len())
		for key, shared := range v.Seq2() {
			value := reflect.New(shared.Type()).Elem()
			value.Set(shared)
			applyDefaults(value)
			own.SetMapIndex(key, value)
		}
		v.Set(own)
	default:
		for _, f := range fieldsOf(v.Type()) {
			if value := v.FieldByIndex(f.index); f.fallback != nil && value.IsZero() {
				_ = json.Unmarshal(f.fallback, value.Addr().Interface()) // the schema has checked that it fits
			} else {
				applyDefaults(value)
			}
		}
	}
}

func hasDefaults(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Map:
		return hasDefaults(t.Elem())
	case reflect.Struct:
		return slices.ContainsFunc(fieldsOf(t), func(f field) bool { return f.hasDefaults })
	default:
		return false
	}
}

// field is what merging needs to know of a struct's field.
type field struct {
	name        string
	index       []int
	merge       string
	fallback    json.RawMessage // its own default
	hasDefaults bool            // its own, or any inside it
}

var fieldCache sync.Map // reflect.Type → []field

// fieldsOf returns none for a struct that reads itself from text, which is one value.
func fieldsOf(t reflect.Type) []field {
	if cached, ok := fieldCache.Load(t); ok {
		return cached.([]field)
	}
	if schema.ReadsText(t) {
		fieldCache.Store(t, []field(nil))
		return nil
	}
	var fields []field
	for name, sf := range schema.Fields(t) {
		f := field{name: name, index: sf.Index, merge: sf.Tag.Get("merge")}
		if _, ok := sf.Tag.Lookup("default"); ok {
			if s, err := schema.DeriveField(sf); err == nil {
				f.fallback = s.Default
			}
		}
		f.hasDefaults = f.fallback != nil || hasDefaults(sf.Type)
		fields = append(fields, f)
	}
	fieldCache.Store(t, fields)
	return fields
}
