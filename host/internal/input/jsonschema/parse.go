// Package jsonschema reads the schemas that a provider announces, and says what one allows at a release.
package jsonschema

import (
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/capigen/capigen/sdk/unstable/mergepatch"
	"github.com/capigen/capigen/sdk/unstable/release"
	"github.com/capigen/capigen/sdk/unstable/schema"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// Parse reads a provider's schema, and ignores the keywords that capigen does
// not act on. No bytes are the schema that accepts anything. unfollowed has the
// places of the references and choices whose schemas it has left out.
func Parse(data []byte) (s *schema.Schema, unfollowed []string, err error) {
	if len(data) == 0 {
		return &schema.Schema{}, nil, nil
	}
	root, err := tree.ParseJSON(data)
	if err != nil {
		return nil, nil, err
	}
	p := parser{root: root, following: []*tree.Node{root}}
	s, err = p.read(root)
	return s, p.unfollowed, err
}

// A few references can stand for a schema of any size. They are followed up to these limits.
const (
	maxSchemas   = 50_000
	maxFollowing = 32
)

type parser struct {
	root *tree.Node
	// keys lead to the schema that is being read, through the references that are being followed.
	keys      []string
	following []*tree.Node
	schemas   int

	unfollowed []string
}

func (p *parser) read(n *tree.Node) (*schema.Schema, error) {
	p.keys = append(p.keys, n.Key)
	defer func() { p.keys = p.keys[:len(p.keys)-1] }()
	s := &schema.Schema{}
	return s, p.fill(s, n)
}

// fill puts into s the keywords of the schemas that n stands for, and then its own.
func (p *parser) fill(s *schema.Schema, n *tree.Node) error {
	p.schemas++
	if n.Kind == tree.Bool {
		return nil
	}
	if n.Kind != tree.Map {
		return fmt.Errorf("a schema is an object or a boolean, and %q is neither", n.Key)
	}
	for _, keyword := range n.Children {
		isLink := slices.Contains([]string{"$ref", "$dynamicRef", "allOf", "anyOf", "oneOf"}, keyword.Key)
		if isLink && !p.follow(s, p.target(keyword)) {
			p.unfollowed = append(p.unfollowed, strings.Join(p.keys, "/")+"/"+keyword.Key)
		}
	}
	for _, keyword := range n.Children {
		if err := p.set(s, keyword); err != nil {
			return err
		}
	}
	return nil
}

// target returns the one schema that a reference or a list of schemas stands for, or nil.
func (p *parser) target(keyword *tree.Node) *tree.Node {
	if keyword.Kind == tree.List { // generators write an optional field as a choice with null
		others := slices.DeleteFunc(slices.Clone(keyword.Children), func(n *tree.Node) bool { return n.Get("type").Str() == "null" })
		if len(others) != 1 {
			return nil
		}
		return others[0]
	}
	pointer, err := url.PathUnescape(keyword.Str())
	if err != nil || keyword.Key != "$ref" || !strings.HasPrefix(pointer, "#/") {
		return nil
	}
	return mergepatch.Find(p.root, pointer[1:])
}

// follow fills s from the target, and reports whether it could. A schema that contains
// itself ends, as any value, where it would repeat.
func (p *parser) follow(s *schema.Schema, target *tree.Node) bool {
	if target == nil || slices.Contains(p.following, target) || len(p.following) > maxFollowing || p.schemas > maxSchemas {
		return false
	}
	p.following = append(p.following, target)
	defer func() { p.following = p.following[:len(p.following)-1] }()
	if p.fill(s, target) != nil {
		*s = schema.Schema{}
		return false
	}
	return true
}

func (p *parser) set(s *schema.Schema, keyword *tree.Node) (err error) {
	switch keyword.Key {
	case "type":
		// A null always counts as absent, so ["string", "null"] is just a string.
		types := slices.DeleteFunc(texts(keyword), func(t string) bool { return t == "null" })
		if len(types) == 1 {
			s.Type = types[0]
		}
	case "description":
		s.Description = keyword.Str()
	case "format":
		s.Format = keyword.Str()
	case "enum":
		s.Enum = texts(keyword)
	case "default":
		s.Default = keyword.AppendJSON(nil)
	case "minimum":
		s.Minimum = schema.ParseBound(keyword.Text)
	case "maximum":
		s.Maximum = schema.ParseBound(keyword.Text)
	case "pattern":
		s.Pattern = keyword.Str()
	case "minLength":
		s.MinLength = schema.ParseBound(keyword.Text)
	case "maxLength":
		s.MaxLength = schema.ParseBound(keyword.Text)
	case "deprecated":
		s.Deprecated = isTrue(keyword)
	case "writeOnly":
		s.WriteOnly = s.WriteOnly || isTrue(keyword)
	case "required":
		s.Required = append(s.Required, slices.DeleteFunc(texts(keyword), func(name string) bool { return slices.Contains(s.Required, name) })...)
	case "items":
		s.Items, err = p.read(keyword)
	case "additionalProperties":
		if keyword.Kind != tree.Bool {
			s.Additional, err = p.read(keyword)
		} else if !isTrue(keyword) {
			s.Additional = false
		}
	case "properties":
		err = p.setProperties(s, keyword)
	default:
		err = setLifetime(&s.Lifetime, keyword)
	}
	return err
}

func (p *parser) setProperties(s *schema.Schema, keyword *tree.Node) (err error) {
	p.keys = append(p.keys, keyword.Key)
	defer func() { p.keys = p.keys[:len(p.keys)-1] }()
	if s.Properties == nil {
		s.Properties = make(map[string]*schema.Schema, len(keyword.Children))
	}
	for _, property := range keyword.Children {
		if s.Properties[property.Key], err = p.read(property); err != nil {
			return err
		}
	}
	return nil
}

func isTrue(n *tree.Node) bool { return n.Kind == tree.Bool && n.Text == "true" }

// texts returns a string, or the strings in a list.
func texts(n *tree.Node) []string {
	if n.Kind == tree.String {
		return []string{n.Text}
	}
	var out []string
	for _, item := range n.Children {
		if item.Kind == tree.String {
			out = append(out, item.Text)
		}
	}
	return out
}

func setLifetime(l *schema.Lifetime, keyword *tree.Node) (err error) {
	switch keyword.Key {
	case "x-since":
		l.Since, err = release.Parse(keyword.Text)
	case "x-until":
		l.Until, err = release.Parse(keyword.Text)
	case "x-allowEmpty":
		l.AllowEmpty = isTrue(keyword)
	case "x-noEffect":
		l.NoEffect = isTrue(keyword)
	case "x-enumSince":
		err = json.Unmarshal(keyword.AppendJSON(nil), &l.EnumSince)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", keyword.Key, err)
	}
	return nil
}
