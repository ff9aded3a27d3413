// Package reference documents the fields of install-config.yaml, facts.yaml and
// capigen.yaml, from the schemas that check them.
package reference

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/engine"
	"github.com/capigen/capigen/sdk/unstable/release"
)

// The keys that start the path of each field of facts.yaml and of capigen.yaml.
const (
	factsKey    = "facts"
	settingsKey = "capigen"
)

// Fields is a list of fields, each before those inside it.
type Fields []engine.Field

// New returns the common fields, and those of the providers.
func New(providers []*engine.Provider) Fields {
	var facts Fields
	for _, p := range providers {
		facts = append(facts, engine.Field{Path: p.Name(), Type: "object", Description: "What the cloud has, for platform " + p.Name() + "."})
		facts = append(facts, p.FactsFields()...)
	}
	return slices.Concat(engine.ConfigFields(providers...), file(factsKey, facts), file(settingsKey, engine.SettingsFields(providers...)))
}

// file puts the fields of the file key.yaml under that key.
func file(key string, fields Fields) Fields {
	for i := range fields {
		fields[i].Path = key + "." + fields[i].Path
	}
	return slices.Insert(fields, 0, engine.Field{Path: key, Type: "file", Description: "Not a field: stands for " + key + ".yaml."})
}

// Platforms returns the platform whose fields a path leads to, or none if the path ends
// where a platform's name belongs. It reports false for a path that needs no provider.
func Platforms(path string) (names []string, needed bool) {
	keys := keysOf(path)
	i := slices.IndexFunc(keys, func(key string) bool { return key == "platform" || key == factsKey })
	return keys[i+1 : min(i+2, len(keys))], i >= 0
}

// keysOf returns a path's keys in lowercase, without indexes and wildcards. A file may go by its whole name.
func keysOf(path string) (keys []string) {
	for part := range strings.SplitSeq(strings.ToLower(path), ".") {
		if key, _, _ := strings.Cut(part, "["); key != "" && key != "*" && (key != "yaml" || len(keys) != 1) {
			keys = append(keys, key)
		}
	}
	return keys
}

// resolve is [keysOf] for what a user has typed, who may leave out "capigen." before a field of that file.
func (fields Fields) resolve(typed string) []string {
	keys := keysOf(typed)
	if len(keys) > 0 && fields.inside([]string{settingsKey}).index(keys[0]) >= 0 {
		return slices.Insert(keys, 0, settingsKey)
	}
	return keys
}

func (fields Fields) index(key string) int {
	return slices.IndexFunc(fields, func(f engine.Field) bool { return strings.EqualFold(name(f), key) })
}

// inside returns the fields directly inside the one with these keys.
func (fields Fields) inside(keys []string) Fields {
	return slices.DeleteFunc(slices.Clone(fields), func(f engine.Field) bool {
		own := keysOf(f.Path)
		return len(own) != len(keys)+1 || !slices.Equal(own[:len(keys)], keys)
	})
}

func name(f engine.Field) string { return f.Path[strings.LastIndexByte(f.Path, '.')+1:] }

// Complete returns the paths that go one key further than the one typed.
func (fields Fields) Complete(typed string) (paths []string) {
	for _, f := range fields.inside(fields.resolve(typed)) {
		paths = append(paths, strings.TrimPrefix(typed+"."+diag.Printable(name(f)), "."))
	}
	return paths
}

// At returns the fields and values that a release has, or all if it is unknown.
func (fields Fields) At(at release.Version) Fields {
	if at.IsZero() {
		return fields
	}
	var kept Fields
	for _, f := range fields {
		if f, ok := f.At(at); ok {
			kept = append(kept, f)
		}
	}
	return kept
}

// find returns the field at a path. The empty path has the zero one.
func (fields Fields) find(path string) (field engine.Field, err error) {
	keys := fields.resolve(path)
	for i, key := range keys {
		siblings := fields.inside(keys[:i])
		j := siblings.index(key)
		if j < 0 {
			return field, noSuchField(path, field, siblings)
		}
		field = siblings[j]
	}
	return field, nil
}

// Explain describes the field at a path, and lists those inside it, as of a release unless that is unknown.
func (fields Fields) Explain(path string, at release.Version) (string, error) {
	field, err := fields.find(path)
	if err != nil {
		return "", err
	}
	if !at.IsZero() {
		var exists bool
		if field, exists = field.At(at); !exists {
			return "", fmt.Errorf("OpenShift %s has no field %s: it exists %s", at, field.Path, lifetime(field))
		}
	}

	var b strings.Builder
	table := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	if field.Path != "" {
		for _, row := range [][2]string{
			{"Field", field.Path}, {"Type", typeAndMarks(field)}, {"Default", field.Default},
			{"Values", values(field, "%s")}, {"Limits", field.Limits},
		} {
			if row[1] != "" {
				fmt.Fprintf(table, "%s:\t%s\n", row[0], diag.Printable(row[1]))
			}
		}
		fmt.Fprintf(table, "\n%s\n\n", diag.Printable(field.Description))
	}
	for _, f := range fields.At(at).inside(keysOf(field.Path)) {
		fmt.Fprintf(table, "  %s\t%s\t%s\n", diag.Printable(name(f)), diag.Printable(typeAndMarks(f)), diag.Printable(f.Description))
	}
	_ = table.Flush() // a Builder does not fail
	return strings.TrimRight(b.String(), "\n") + "\n", nil
}

func noSuchField(path string, parent engine.Field, siblings Fields) error {
	if len(siblings) == 0 {
		return fmt.Errorf("there is no field %s: %s has no fields inside it", path, parent.Path)
	}
	names := make([]string, len(siblings))
	for i, f := range siblings {
		names[i] = name(f)
	}
	return fmt.Errorf("there is no field %s; the fields there are %s", path, strings.Join(names, ", "))
}

func typeAndMarks(f engine.Field) string {
	words := []string{f.Type}
	for _, mark := range []struct {
		set  bool
		word string
	}{{f.Required, "required"}, {f.Secret, "secret"}, {f.Deprecated, "deprecated"}, {lifetime(f) != "", lifetime(f)}} {
		if mark.set {
			words = append(words, mark.word)
		}
	}
	return strings.Join(words, ", ")
}

// lifetime says which releases have the field, or is "" if all do.
func lifetime(f engine.Field) string {
	switch {
	case !f.Since.IsZero() && !f.Until.IsZero():
		return fmt.Sprintf("from %s to %s", f.Since, f.Until)
	case !f.Since.IsZero():
		return "from " + f.Since.String()
	case !f.Until.IsZero():
		return "up to " + f.Until.String()
	}
	return ""
}

// values lists the allowed values, each in the format, and with its first release if it is newer than the field.
func values(f engine.Field, format string) string {
	words := make([]string, len(f.Values))
	for i, value := range f.Values {
		words[i] = fmt.Sprintf(format, value)
		if since := f.ValuesSince[value]; !since.IsZero() {
			words[i] += " (from " + since.String() + ")"
		}
	}
	return strings.Join(words, ", ")
}
