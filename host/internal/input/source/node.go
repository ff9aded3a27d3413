// Package source reads a user's YAML or JSON file. It keeps where each value was
// written and how, expands aliases within limits, and quotes lines without their secrets.
package source

import (
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/capigen/capigen/sdk/unstable/fieldpath"
)

// Kind is the shape of a value. What a scalar means is for a schema to say.
type Kind uint8

// The kinds of node.
const (
	Null Kind = iota
	Scalar
	List
	Map
)

// A Position is a line and a column, both from 1. The column counts characters.
type Position struct{ Line, Column int }

// A Node is a value as it was written. Each use of an alias has nodes of its own.
type Node struct {
	Kind Kind
	// Plain is set for a scalar without quotes, which may be a number or a boolean.
	Plain bool
	// Merged is set for a value that "<<" brought into its map. It follows the map's own.
	Merged bool
	// Key is the value's key, as typed, if its parent is a Map.
	Key string
	// Text is a scalar, as typed.
	Text     string
	Children []*Node

	keyShown, shown, secret bool

	parent     *Node
	index      int
	key, value *yaml.Node // value may be an alias
}

// Path returns the node's field path as the user spelled it.
func (n *Node) Path() string {
	switch {
	case n.parent == nil:
		return ""
	case n.parent.Kind == List:
		return fieldpath.Index(n.parent.Path(), n.index)
	}
	return fieldpath.Key(n.parent.Path(), n.Key)
}

// Root returns the top of the node's file.
func (n *Node) Root() *Node {
	for n.parent != nil {
		n = n.parent
	}
	return n
}

// Position returns where to point for a diagnostic about the value: at a scalar on
// its key's line, and otherwise at the key.
func (n *Node) Position() Position {
	if n.key != nil && (n.Kind != Scalar || n.value.Line != n.key.Line) {
		return n.KeyPosition()
	}
	return positionOf(n.value)
}

// KeyPosition returns where the node's key is, or the node if it has none.
func (n *Node) KeyPosition() Position {
	if n.key == nil {
		return positionOf(n.value)
	}
	return positionOf(n.key)
}

// InBrackets reports whether the node is a collection written in { } or [ ].
func (n *Node) InBrackets() bool { return target(n.value).Style&yaml.FlowStyle != 0 }

// PlainKey reports whether the node has a key, and that has no quotes.
func (n *Node) PlainKey() bool { return n.key != nil && n.key.Style == 0 }

// Find follows keys, in any letter case, through nested mappings. It returns nil if one is missing, or n is nil.
func (n *Node) Find(keys ...string) *Node {
	for _, key := range keys {
		n = n.child(key)
	}
	return n
}

// Str returns the text of a node that may be absent.
func (n *Node) Str() string {
	if n == nil {
		return ""
	}
	return n.Text
}

func (n *Node) child(key string) *Node {
	if n != nil && n.Kind == Map {
		for _, child := range n.Children {
			if strings.EqualFold(child.Key, key) {
				return child
			}
		}
	}
	return nil
}

// ShowKey lets [File.Quote] show the node's key. Keys and values are masked unless
// the schema marks them as safe.
func (n *Node) ShowKey() { n.keyShown = true }

// Show lets [File.Quote] show the node, but not yet its children.
func (n *Node) Show() { n.keyShown, n.shown = true, true }

// ShowLike shows a repeated key, and its value too if the first one's may be shown.
func (n *Node) ShowLike(first *Node) {
	n.keyShown, n.shown = true, n.Kind == Scalar && first.Kind == Scalar && first.shown && !first.secret
}

// Hide marks the node's value as a secret, which no other use of it may show.
func (n *Node) Hide() {
	n.secret = true
	for _, child := range n.Children {
		child.Hide()
	}
}

func positionOf(n *yaml.Node) Position { return Position{max(n.Line, 1), max(n.Column, 1)} }

func target(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

func (n *Node) isAlias() bool { return n.value.Kind == yaml.AliasNode }

// yamlValue returns the parser's node of a value that may be absent.
func (n *Node) yamlValue() *yaml.Node {
	if n == nil {
		return nil
	}
	return n.value
}

// ownValues returns the values that are written in a collection, that of "<<" too.
func (n *Node) ownValues() (values []*yaml.Node) {
	for i, y := range n.value.Content {
		if n.Kind == List || i%2 == 1 {
			values = append(values, y)
		}
	}
	return values
}

func (n *Node) lastValue() *yaml.Node { return n.value.Content[len(n.value.Content)-1] }

// SaysNull reports whether the value is written as null or ~, and not just left out after its key.
func (n *Node) SaysNull() bool { return n.Kind == Null && n.value != nil && n.value.Value != "" }
