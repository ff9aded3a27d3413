package conformance

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/engine"
)

// badInput writes one odd value at a time into each config, in every field that the
// schemas know. The host reads the result as it would a user's file, so the provider
// meets values that fit the schema but make no sense, and gaps where one was dropped.
// It may accept or refuse each, as long as its reply is a valid one.
func (r *run) badInput(ctx context.Context, s *session) error {
	p, err := s.describe(ctx)
	if err != nil {
		return err
	}
	for _, first := range r.accepted() {
		// The request has the config as JSON, which is also YAML.
		config := first.Config
		config.InstallConfig.Data, config.Facts.Data = first.input.GetInstallConfig(), first.input.GetFacts()
		try := func(file *engine.File, fields []engine.Field) error {
			original := file.Data
			defer func() { file.Data = original }()
			for _, field := range fields {
				for _, value := range oddValues(field) {
					file.Data = withValue(original, field.Path, value)
					if _, err := s.generate(ctx, config, first.options); err != nil {
						return about(fmt.Sprintf("%s%s with %s set to %s", file.Name, first.atRelease(), field.Path, value), err)
					}
				}
			}
			return nil
		}
		if err := try(&config.InstallConfig, engine.ConfigFields(p)); err != nil {
			return err
		}
		if err := try(&config.Facts, append(p.FactsFields(), engine.Field{Path: p.Name()})); err != nil {
			return err
		}
	}
	return nil
}

// oddValues returns JSON: no value, one of a wrong type, and some of the right type.
func oddValues(field engine.Field) []string {
	values := []string{`null`, `[[true]]`}
	itemType, isList := strings.CutPrefix(field.Type, "list of ")
	if isList {
		values = append(values, `[]`)
	}
	for _, value := range valuesOfType(itemType, field.Values) {
		if isList {
			value = "[" + value + "," + value + "]"
		}
		values = append(values, value)
	}
	return values
}

func valuesOfType(name string, allowed []string) (values []string) {
	for _, word := range allowed {
		quoted, _ := json.Marshal(word) // every string can be encoded
		values = append(values, string(quoted))
	}
	switch {
	case values != nil:
		return values
	case name == "string":
		return []string{`""`, `"x"`, `"../No such thing: é%s"`}
	case name == "integer", name == "number":
		return []string{`-1`, `0`, `1`, `1000`}
	case name == "boolean":
		return []string{`true`, `false`}
	case name == "CIDR":
		return []string{`"192.0.2.1/32"`, `"0.0.0.0/0"`, `"2001:db8::/64"`}
	}
	return []string{`{}`, `{"x":"x"}`}
}

// withValue returns the JSON document with a value at the path of a [engine.Field].
func withValue(document []byte, path, value string) []byte {
	var root any
	_ = json.Unmarshal(document, &root) // the engine wrote it
	changed, _ := json.Marshal(set(root, strings.Split(strings.ReplaceAll(path, "[]", ".[]"), "."), json.RawMessage(value)))
	return changed
}

// set follows the steps from node, and makes what is not there. "[]" is the first
// item of a list, and "*" the first key of a map.
func set(node any, steps []string, value any) any {
	if len(steps) == 0 {
		return value
	}
	key := steps[0]
	if key == "[]" {
		list, _ := node.([]any)
		if len(list) == 0 {
			list = []any{nil}
		}
		list[0] = set(list[0], steps[1:], value)
		return list
	}
	object, ok := node.(map[string]any)
	if !ok {
		object = map[string]any{}
	}
	if key == "*" && len(object) > 0 {
		key = slices.Min(slices.Collect(maps.Keys(object)))
	}
	object[key] = set(object[key], steps[1:], value)
	return object
}
