package clouds

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"go.yaml.in/yaml/v4"
)

// maxExpanded bounds a file once its aliases are expanded, in bytes or so.
const maxExpanded = 8 << 20

// A reader reads the known keys of one file. It continues after a problem, and
// remembers the first.
type reader struct {
	path    string
	problem *Problem
	dropped []string
}

// fail is never given the parser's message, which may quote a password.
func (r *reader) fail(line int, what string) {
	if r.problem != nil {
		return
	}
	r.problem = &Problem{Summary: r.path + ": " + what}
	if line > 0 {
		r.problem.Summary = fmt.Sprintf("%s, line %d: %s", r.path, line, what)
	}
}

// entries parses the file and returns what is under its top key.
func (r *reader) entries(data []byte, topKey string) map[string]yaml.Node {
	var document yaml.Node
	if err := yaml.Unmarshal(data, &document); err != nil {
		line := 0
		if load, ok := errors.AsType[*yaml.LoadError](err); ok {
			line = load.Mark.Line
		}
		r.fail(line, "not valid YAML")
		r.problem.Hint = "check the indentation, and put quotes around a password that has special characters"
		return nil
	}
	if len(document.Content) == 0 {
		return nil
	}
	if expandedSize(&document, maxExpanded) > maxExpanded {
		r.fail(0, "too large, with its aliases expanded")
		return nil
	}
	top := r.mapping(document.Content[0], "the file")[topKey]
	return r.mapping(&top, topKey)
}

// expandedSize stops counting once it passes the limit.
func expandedSize(n *yaml.Node, limit int) int {
	const perNode = 64
	n = target(n)
	size := perNode + len(n.Value)
	for _, child := range n.Content {
		if size > limit {
			break
		}
		size += expandedSize(child, limit-size)
	}
	return size
}

func (r *reader) entry(n *yaml.Node) settings {
	entry := settings{}
	fields := r.mapping(n, "a cloud")
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		switch value := new(fields[key]); key {
		case "auth":
			if auth := r.auth(value); len(auth) > 0 {
				entry[key] = auth
			}
		case "regions":
			if regions := r.regions(value); len(regions) > 0 {
				entry[key] = regions
			}
		case "verify":
			r.setBool(entry, key, value)
		case "auth_type", "region_name", "endpoint_type", "interface", "identity_api_version", "volume_api_version",
			"cacert", "cert", "key", "profile", "cloud":
			r.setText(entry, key, value)
		}
	}
	return entry
}

func (r *reader) auth(n *yaml.Node) settings {
	auth := settings{}
	fields := r.mapping(n, "auth")
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		switch value := new(fields[key]); key {
		case "allow_reauth":
			r.setBool(auth, key, value)
		case "auth_url", "username", "user_id", "password", "token",
			"application_credential_id", "application_credential_name", "application_credential_secret",
			"project_name", "project_id", "system_scope", "user_domain_name", "user_domain_id",
			"project_domain_name", "project_domain_id", "domain_name", "domain_id", "default_domain":
			r.setText(auth, key, value)
		default:
			name := fmt.Sprintf("the key %q", key)
			if isEmpty(value) { // in {password: ab,cd} it is the rest of the password
				name = "a key with no value"
			}
			r.dropped = append(r.dropped, fmt.Sprintf("%s under auth (%s, line %d)", name, r.path, value.Line))
		}
	}
	return auth
}

// regions reads a list whose items are a name, or a name and settings for that region.
func (r *reader) regions(n *yaml.Node) []any {
	if n = target(n); n.Kind != yaml.SequenceNode && !isEmpty(n) {
		r.fail(n.Line, "regions must be a list")
		return nil
	}
	var regions []any
	for _, item := range n.Content {
		if item = target(item); isEmpty(item) {
			continue
		}
		if item.Kind == yaml.ScalarNode {
			regions = append(regions, text(item.Value))
			continue
		}
		region, fields := settings{}, r.mapping(item, "a region")
		r.setText(region, "name", new(fields["name"]))
		if values := r.entry(new(fields["values"])); len(values) > 0 {
			region["values"] = values
		}
		regions = append(regions, region)
	}
	return regions
}

// mapping returns the values by their keys, with merge keys resolved.
func (r *reader) mapping(n *yaml.Node, what string) map[string]yaml.Node {
	if n = target(n); isEmpty(n) {
		return nil
	}
	var fields map[string]yaml.Node
	if n.Kind != yaml.MappingNode {
		r.fail(n.Line, what+" must be a mapping")
	} else if n.Decode(&fields) != nil {
		r.fail(n.Line, what+` has a key that is repeated or is not text, or a "<<" that is not given a mapping`)
		return nil
	}
	return fields
}

func (r *reader) setText(to settings, key string, n *yaml.Node) {
	switch n = target(n); {
	case n.Style&yaml.TaggedStyle != 0 && n.ShortTag() != "!!str":
		r.fail(n.Line, key+` starts with "!", and so needs quotes`)
	case n.Kind == yaml.MappingNode || n.Kind == yaml.SequenceNode:
		r.fail(n.Line, key+" must be text")
	case !isEmpty(n):
		to[key] = text(n.Value)
	}
}

func (r *reader) setBool(to settings, key string, n *yaml.Node) {
	if n = target(n); isEmpty(n) {
		return
	}
	var value bool
	if n.Decode(&value) != nil {
		r.fail(n.Line, key+" must be true or false")
	}
	to[key] = value
}

func target(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

// isEmpty reports whether a value is absent, null or "".
func isEmpty(n *yaml.Node) bool {
	n = target(n)
	return n.IsZero() || n.Kind == yaml.ScalarNode && (n.Value == "" || n.ShortTag() == "!!null")
}
