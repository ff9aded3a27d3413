package clouds

import (
	"maps"

	"go.yaml.in/yaml/v4"
)

// settings is a mapping of an entry. A value is a text, a bool, settings, or a list
// of those, and is never empty.
type settings map[string]any

// text is a value as it was typed.
type text string

// MarshalYAML always quotes, so that no reader, of whichever version of YAML, takes
// a password for a number, a date or a boolean.
func (t text) MarshalYAML() (any, error) {
	return &yaml.Node{Kind: yaml.ScalarNode, Style: yaml.DoubleQuotedStyle, Value: string(t)}, nil
}

func (s settings) text(key string) string {
	t, _ := s[key].(text)
	return string(t)
}

// under returns s with upper laid over it, key by key.
func (s settings) under(upper settings) settings {
	merged := settings{}
	maps.Copy(merged, s)
	for key, value := range upper {
		if inner, ok := value.(settings); ok {
			lower, _ := s[key].(settings)
			value = lower.under(inner)
		}
		merged[key] = value
	}
	return merged
}

// YAML returns a clouds.yaml that has this cloud alone, under another name, for a
// machine that has its CA file at caPath.
func (c *Cloud) YAML(name, caPath string) ([]byte, error) {
	entry := c.entry
	if c.CACert != nil {
		entry = entry.under(settings{"cacert": text(caPath)})
	}
	return yaml.Dump(settings{"clouds": settings{name: entry}}, yaml.WithLineWidth(-1))
}
