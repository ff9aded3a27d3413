// Package tree holds JSON data as ordered nodes, and reads and writes it.
package tree

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/capigen/capigen/sdk/unstable/fieldpath"
)

// Kind is one of JSON's types.
type Kind uint8

// The kinds of node.
const (
	Null Kind = iota
	Bool
	Number
	String
	List
	Map
)

// A Node is one value. The methods that read accept a nil node as an absent value.
type Node struct {
	Kind Kind
	// Key is the node's key in its parent, if that is a Map.
	Key string
	// Text is a String's value, or the JSON spelling of a Bool or a Number.
	Text string
	// Children are a List's items or a Map's values.
	Children []*Node
	// Origin is where the user wrote the value. It is nil for any other value.
	Origin Origin
}

// An Origin is a place in a user's file.
type Origin interface {
	// Path is the field path as the user spelled it.
	Path() string
}

// NewString returns a String.
func NewString(s string) *Node { return &Node{Kind: String, Text: s} }

// NewInt returns a Number.
func NewInt(i int) *Node { return &Node{Kind: Number, Text: strconv.Itoa(i)} }

// NewList returns a List of the items.
func NewList(items ...*Node) *Node { return &Node{Kind: List, Children: items} }

// NewMap returns an empty Map.
func NewMap() *Node { return &Node{Kind: Map} }

// Get follows keys through nested maps. It returns nil if one is missing.
func (n *Node) Get(keys ...string) *Node {
	for _, key := range keys {
		n = n.Step(fieldpath.Step{Key: key})
	}
	return n
}

// Step returns the child that s leads to, or nil.
func (n *Node) Step(s fieldpath.Step) *Node {
	switch {
	case n == nil:
		return nil
	case s.IsIndex && n.Kind == List && s.Index < len(n.Children):
		return n.Children[s.Index]
	case !s.IsIndex && n.Kind == Map:
		if i := n.index(s.Key); i >= 0 {
			return n.Children[i]
		}
	}
	return nil
}

// Follow returns the node that the steps lead to, or nil.
func (n *Node) Follow(steps []fieldpath.Step) *Node {
	for _, step := range steps {
		n = n.Step(step)
	}
	return n
}

// StepTo returns the step that leads to child i.
func (n *Node) StepTo(i int) fieldpath.Step {
	return fieldpath.Step{Key: n.Children[i].Key, Index: i, IsIndex: n.Kind == List}
}

// Items returns the children of a node that may be absent.
func (n *Node) Items() []*Node {
	if n == nil {
		return nil
	}
	return n.Children
}

// Str returns a String's value, and "" for any other node.
func (n *Node) Str() string {
	if n == nil || n.Kind != String {
		return ""
	}
	return n.Text
}

// Int returns a Number's value, and 0 for what is not a whole number. It is cut to 32 bits.
func (n *Node) Int() int {
	if n == nil {
		return 0
	}
	i, _ := strconv.ParseInt(n.Text, 10, 32)
	return int(i)
}

// Set puts value under key, in place of any other, and returns n.
func (n *Node) Set(key string, value *Node) *Node {
	value.Key = key
	if i := n.index(key); i >= 0 {
		n.Children[i] = value
	} else {
		n.Children = append(n.Children, value)
	}
	return n
}

// Default puts value under key unless there is one, and returns the one in force.
func (n *Node) Default(key string, value *Node) *Node {
	if old := n.Get(key); old != nil {
		return old
	}
	n.Set(key, value)
	return value
}

// MapAt returns the mapping that the keys lead to, and makes it if it is not there.
func (n *Node) MapAt(keys ...string) *Node {
	for _, key := range keys {
		if child := n.Get(key); child == nil || child.Kind != Map {
			n.Set(key, NewMap())
		}
		n = n.Get(key)
	}
	return n
}

// Take removes the value under key and returns it, or nil.
func (n *Node) Take(key string) *Node {
	value := n.Get(key)
	if value != nil {
		i := n.index(key)
		n.Children = slices.Delete(n.Children, i, i+1)
	}
	return value
}

// Clone returns a copy that shares no node with n.
func (n *Node) Clone() *Node {
	clone := *n
	clone.Children = make([]*Node, len(n.Children))
	for i, child := range n.Children {
		clone.Children[i] = child.Clone()
	}
	return &clone
}

// Equal reports whether two values, which may be absent, are the same data. The order of keys does not count.
func (n *Node) Equal(other *Node) bool {
	if n == nil || other == nil {
		return n == other
	}
	if n.Kind != other.Kind || n.Text != other.Text || len(n.Children) != len(other.Children) {
		return false
	}
	var twins Index // most mappings have their keys in the same order, and need none
	for i, child := range n.Children {
		twin := other.Children[i]
		if n.Kind == Map && twin.Key != child.Key {
			if twins.node == nil {
				twins = other.Index()
			}
			twin = twins.Get(child.Key)
		}
		if !child.Equal(twin) {
			return false
		}
	}
	return true
}

func (n *Node) index(key string) int {
	return slices.IndexFunc(n.Children, func(c *Node) bool { return c.Key == key })
}

// At returns the node at a field path below n, or nil. The empty path gives n.
func (n *Node) At(path string) *Node {
	steps, err := fieldpath.Parse(path)
	if err != nil {
		return nil
	}
	return n.Follow(steps)
}

// An Index finds a node's children at once, where [Node.Get] searches them. A loop over the
// keys of a user's mapping needs one, or it takes quadratic time. It does not follow later changes.
type Index struct {
	node  *Node
	byKey map[string]*Node
}

// Index returns the index of a node that may be absent.
func (n *Node) Index() Index {
	x := Index{node: n}
	if n != nil && n.Kind == Map {
		x.byKey = make(map[string]*Node, len(n.Children))
		for _, child := range n.Children {
			x.byKey[child.Key] = child
		}
	}
	return x
}

// Get returns the value under a key, or nil.
func (x Index) Get(key string) *Node { return x.byKey[key] }

// Step is like [Node.Step].
func (x Index) Step(s fieldpath.Step) *Node {
	if s.IsIndex {
		return x.node.Step(s)
	}
	return x.Get(s.Key)
}

// Indexes follows many paths through a tree that no longer changes, and indexes each mapping on the way once.
type Indexes map[*Node]Index

// Step is like [Node.Step].
func (all Indexes) Step(n *Node, s fieldpath.Step) *Node {
	if _, known := all[n]; !known {
		all[n] = n.Index()
	}
	return all[n].Step(s)
}

// Sort orders the keys of every map by their bytes. It reports the first key
// that a map has twice, which YAML could not express.
func (n *Node) Sort() error {
	if n.Kind == Map {
		slices.SortFunc(n.Children, func(a, b *Node) int { return strings.Compare(a.Key, b.Key) })
	}
	for i, child := range n.Children {
		if n.Kind == Map && i > 0 && child.Key == n.Children[i-1].Key {
			return fmt.Errorf("the key %q is repeated", child.Key)
		}
		if err := child.Sort(); err != nil {
			return err
		}
	}
	return nil
}
