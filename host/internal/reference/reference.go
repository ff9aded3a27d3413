// Package reference documents the fields of install-config.yaml and facts.yaml,
// from the schemas that check them.
package reference

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/capigen/capigen/sdk/driver"
)

// FactsKey starts the path of each field of facts.yaml.
const FactsKey = "facts"

// Fields is a list of fields, each before those inside it.
type Fields []driver.Field

// New returns the common fields, and those of the providers.
func New(providers []*driver.Provider) Fields {
	fields := append(driver.ConfigFields(providers...), driver.Field{Path: FactsKey, Type: "file", Description: "Not a field: stands for facts.yaml."})
	for _, p := range providers {
		fields = append(fields, driver.Field{Path: FactsKey + "." + p.Name(), Type: "object", Description: "What the cloud has, for platform " + p.Name() + "."})
		for _, f := range p.FactsFields() {
			f.Path = FactsKey + "." + f.Path
			fields = append(fields, f)
		}
	}
	return fields
}

// Keys returns a path's keys in lowercase, without indexes and wildcards.
func Keys(path string) (keys []string) {
	for part := range strings.SplitSeq(strings.ToLower(path), ".") {
		if key, _, _ := strings.Cut(part, "["); key != "" && key != "*" {
			keys = append(keys, key)
		}
	}
	return keys
}

// inside returns the fields directly inside the one with these keys.
func (fields Fields) inside(keys []string) Fields {
	return slices.DeleteFunc(slices.Clone(fields), func(f driver.Field) bool {
		own := Keys(f.Path)
		return len(own) != len(keys)+1 || !slices.Equal(own[:len(keys)], keys)
	})
}

func name(f driver.Field) string { return f.Path[strings.LastIndexByte(f.Path, '.')+1:] }

// Complete returns the paths that go one key further than the one typed.
func (fields Fields) Complete(typed string) (paths []string) {
	for _, f := range fields.inside(Keys(typed)) {
		paths = append(paths, strings.TrimPrefix(typed+"."+driver.Printable(name(f)), "."))
	}
	return paths
}

// Explain describes the field at a path, and lists those inside it.
func (fields Fields) Explain(path string) (string, error) {
	keys := Keys(path)
	var field driver.Field
	for i, key := range keys {
		siblings := fields.inside(keys[:i])
		j := slices.IndexFunc(siblings, func(f driver.Field) bool { return strings.EqualFold(name(f), key) })
		if j < 0 {
			return "", noSuchField(path, field, siblings)
		}
		field = siblings[j]
	}

	var b strings.Builder
	table := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	if field.Path != "" {
		for _, row := range [][2]string{{"Field", field.Path}, {"Type", typeAndMarks(field)}, {"Default", field.Default}, {"Values", strings.Join(field.Values, ", ")}} {
			if row[1] != "" {
				fmt.Fprintf(table, "%s:\t%s\n", row[0], driver.Printable(row[1]))
			}
		}
		fmt.Fprintf(table, "\n%s\n\n", driver.Printable(field.Description))
	}
	for _, f := range fields.inside(keys) {
		fmt.Fprintf(table, "  %s\t%s\t%s\n", driver.Printable(name(f)), driver.Printable(typeAndMarks(f)), driver.Printable(f.Description))
	}
	_ = table.Flush() // a Builder does not fail
	return strings.TrimRight(b.String(), "\n") + "\n", nil
}

func noSuchField(path string, parent driver.Field, siblings Fields) error {
	if len(siblings) == 0 {
		return fmt.Errorf("there is no field %s: %s has no fields inside it", path, parent.Path)
	}
	names := make([]string, len(siblings))
	for i, f := range siblings {
		names[i] = name(f)
	}
	return fmt.Errorf("there is no field %s; the fields there are %s", path, strings.Join(names, ", "))
}

func typeAndMarks(f driver.Field) string {
	words := []string{f.Type}
	for _, mark := range []struct {
		set  bool
		word string
	}{{f.Required, "required"}, {f.Secret, "secret"}, {f.Deprecated, "deprecated"}} {
		if mark.set {
			words = append(words, mark.word)
		}
	}
	return strings.Join(words, ", ")
}
