package source

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/capigen/capigen/sdk/unstable/tree"
)

// ErrUneditable means that a file cannot be changed in place, as when a value that is to go has an anchor in use.
var ErrUneditable = errors.New("the file cannot be edited in place")

// Edit returns the file with the fewest changes after which it holds what change makes of its content. Every other byte
// stays, and so does every comment. read says what a file holds, with each node's Origin; what it leaves out is left alone.
//
// It works in rounds, and reads the file again after each. So an alias is touched only if it still
// differs once its anchor has changed, and the result is known to be right.
func Edit(data []byte, limits Limits, read func(root *Node) *tree.Node, change func(content *tree.Node)) ([]byte, error) {
	file, problem := Parse(data, limits)
	if problem != nil {
		return nil, problem
	}
	content := func() *tree.Node { return cmp.Or(read(file.Root), tree.NewMap()) }
	want := content()
	change(want)
	// No file has more values than bytes, and no value takes more than a few rounds.
	for range 4 * (len(data) + len(want.AppendJSON(nil))) {
		have := content()
		if have.Equal(want) {
			return data, nil
		}
		replacements := nextRound(file, have, want)
		if len(replacements) == 0 {
			break
		}
		data = newTypedText(data).replace(file.text, replacements)
		file, problem = Parse(data, limits)
		if problem != nil {
			break
		}
	}
	return nil, ErrUneditable
}

func nextRound(file *File, have, want *tree.Node) []replacement {
	e := &editor{ranges: newRanges(file.text, file.Root.value)}
	if have.Origin == nil {
		e.fill(want)
	} else {
		e.change(have, want)
	}
	if len(e.replacements) == 0 {
		for _, change := range e.inherited {
			change()
		}
	}
	return e.replacements
}

// An editor finds the replacements of one round, in which each collection gains or loses one entry at most.
type editor struct {
	*ranges
	replacements []replacement
	// inherited are the changes that a change of an anchor may make needless.
	inherited []func()
}

func written(n *tree.Node) *Node { return n.Origin.(*Node) }

func (e *editor) change(have, want *tree.Node) {
	n := written(have)
	switch {
	case have.Equal(want):
	case n.isAlias():
		e.inherited = append(e.inherited, func() { e.changeAlias(have, want) })
	case n.Kind == Map && want.Kind == tree.Map:
		e.changeMap(have, want)
	case n.Kind == List && want.Kind == tree.List:
		e.changeList(have, want)
	default:
		e.setValue(n, inline(want, n.value.Style))
	}
}

// changeAlias keeps the alias of a mapping that only needs more keys, or other values. Later rounds add those.
func (e *editor) changeAlias(have, want *tree.Node) {
	n := written(have)
	if have.Kind == tree.Map && want.Kind == tree.Map && firstRemoved(have, want) == nil {
		e.setValue(n, "{<<: *"+n.value.Value+"}")
	} else {
		e.setValue(n, inline(want, 0))
	}
}

func firstRemoved(have, want *tree.Node) *tree.Node {
	wanted := want.Index()
	for _, child := range have.Children {
		if wanted.Get(child.Key) == nil {
			return child
		}
	}
	return nil
}

func (e *editor) changeMap(have, want *tree.Node) {
	n, olds, wanted := written(have), have.Index(), want.Index()
	// Keys are added first, so that a mapping whose keys all change keeps its style.
	var previous *Node
	for _, child := range want.Children {
		old := olds.Get(child.Key)
		if old == nil {
			e.addKey(have, previous, child)
			return
		}
		if !written(old).Merged {
			previous = written(old)
		}
	}
	if gone := firstRemoved(have, want); gone != nil {
		if written(gone).Merged { // "<<" cannot leave a key out
			e.inherited = append(e.inherited, func() { e.setValue(n, inline(want, 0)) })
		} else {
			e.remove(written(gone))
		}
		return
	}
	overridden := false
	for _, old := range have.Children {
		child := wanted.Get(old.Key)
		if !written(old).Merged {
			e.change(old, child)
		} else if !overridden && !old.Equal(child) {
			overridden = true
			e.inherited = append(e.inherited, func() { e.insert(n, n.lastValue(), pair(child)) })
		}
	}
}

// addKey writes a key after another, or first. It takes over a line that has the key and no value.
func (e *editor) addKey(have *tree.Node, previous *Node, child *tree.Node) {
	n := written(have)
	for _, old := range n.Children {
		isRead := func(read *tree.Node) bool { return written(read) == old }
		if !old.Merged && strings.EqualFold(old.Key, child.Key) && !slices.ContainsFunc(have.Children, isRead) {
			e.setValue(old, inline(child, 0))
			return
		}
	}
	e.insert(n, previous.yamlValue(), pair(child))
}

func pair(child *tree.Node) *tree.Node {
	return &tree.Node{Kind: tree.Map, Children: []*tree.Node{child}}
}

func (e *editor) changeList(have, want *tree.Node) {
	olds, news := have.Children, want.Children
	var previous *Node
	for i := range max(len(olds), len(news)) {
		if i == len(news) || isMoved(news[i], olds[i:]) {
			e.remove(written(olds[i]))
			return
		}
		if i == len(olds) || isMoved(olds[i], news[i:]) {
			e.insert(written(have), previous.yamlValue(), tree.NewList(news[i]))
			return
		}
		previous = written(olds[i])
	}
	for i, old := range olds {
		e.change(old, news[i])
	}
}

// isMoved reports whether the first of the others is not the item, but a later one is.
func isMoved(item *tree.Node, others []*tree.Node) bool {
	return slices.IndexFunc(others, func(other *tree.Node) bool { return isSameItem(item, other) }) > 0
}

// isSameItem reports whether two items of lists stand for one thing.
func isSameItem(a, b *tree.Node) bool {
	if name := a.Get("name"); name != nil {
		return name.Equal(b.Get("name"))
	}
	return a.Equal(b)
}
