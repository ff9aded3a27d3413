// Package object reads and edits YAML documents as plain data. The tests share no
// type with the product, so that a wrong struct tag cannot cancel itself out.
package object

import (
	"fmt"
	"strconv"
	"strings"

	"sigs.k8s.io/yaml"
)

// An Object is a manifest, a config, or a mapping in one.
//
// A path into it is keys and list indexes, joined by dots. A path that goes on
// through a list with no index stands for all of its items.
type Object map[string]any

// Parse reads one document, and refuses a repeated key.
func Parse(text string) (Object, error) {
	var o Object
	err := yaml.UnmarshalStrict([]byte(text), &o)
	return o, err
}

// Kind returns the object's kind.
func (o Object) Kind() string { return o.Text("kind") }

// Name returns the object's name.
func (o Object) Name() string { return o.Text("metadata.name") }

// Group returns the object's API group, which is "" for the core one.
func (o Object) Group() string {
	if group, _, ok := strings.Cut(o.Text("apiVersion"), "/"); ok {
		return group
	}
	return ""
}

// Label returns the value of one of the object's labels.
func (o Object) Label(key string) string {
	value, _ := o.At("metadata.labels")[key].(string)
	return value
}

// String returns Kind/name.
func (o Object) String() string { return o.Kind() + "/" + o.Name() }

// At returns the first mapping at the path, or nil. It is not a copy.
func (o Object) At(path string) Object {
	if all := o.All(path); len(all) > 0 {
		return all[0]
	}
	return nil
}

// All returns the mappings at the path. They are not copies.
func (o Object) All(path string) (all []Object) {
	for _, value := range find(map[string]any(o), strings.Split(path, ".")) {
		if mapping, ok := value.(map[string]any); ok {
			all = append(all, mapping)
		}
	}
	return all
}

// Texts returns the values at the paths. It leaves out "" and 0, which one API
// writes where another omits the field.
func (o Object) Texts(paths ...string) (texts []string) {
	for _, path := range paths {
		for _, value := range find(map[string]any(o), strings.Split(path, ".")) {
			if value != "" && value != 0.0 {
				texts = append(texts, fmt.Sprint(value))
			}
		}
	}
	return texts
}

// Text returns [Object.Texts], joined by spaces.
func (o Object) Text(paths ...string) string { return strings.Join(o.Texts(paths...), " ") }

// Set puts a value at the path, and makes the mappings on the way to it.
func (o Object) Set(path string, value any) {
	dot := strings.LastIndexByte(path, '.')
	if dot < 0 {
		o[path] = value
		return
	}
	if o.At(path[:dot]) == nil {
		o.Set(path[:dot], map[string]any{})
	}
	o.At(path[:dot])[path[dot+1:]] = value
}

func find(value any, path []string) (found []any) {
	if list, ok := value.([]any); ok {
		if len(path) > 0 {
			if i, err := strconv.Atoi(path[0]); err == nil {
				list, path = list[min(i, len(list)):min(i+1, len(list))], path[1:]
			}
		}
		for _, item := range list {
			found = append(found, find(item, path)...)
		}
		return found
	}
	switch {
	case value == nil:
		return nil
	case len(path) == 0:
		return []any{value}
	}
	mapping, _ := value.(map[string]any)
	return find(mapping[path[0]], path[1:])
}

// YAML returns the text of an object, from which [Parse] makes a copy.
func YAML(o Object) string {
	text, err := yaml.Marshal(o)
	if err != nil {
		panic(err) // it came from YAML
	}
	return string(text)
}
