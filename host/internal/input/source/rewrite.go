package source

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/capigen/capigen/sdk/unstable/text"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

// Rewrite returns the file, which was parsed from data, with the fewest changes that make
// it hold want. have is what it holds now, with each node's Origin. Comments, layout and line ends
// stay, which a YAML emitter would not do. An alias follows its anchor, so read the result back.
func (f *File) Rewrite(data []byte, have, want *tree.Node) []byte {
	w := &rewriter{text: f.text, starts: []int{0}}
	if f.EndsInLine() {
		w.text += "\n"
	}
	for line := range strings.Lines(w.text) {
		w.starts = append(w.starts, w.starts[len(w.starts)-1]+len(line))
	}
	w.change(have, want)
	if len(w.edits) == 0 {
		return data
	}
	slices.SortStableFunc(w.edits, func(a, b edit) int { return a.start - b.start })
	var out []byte
	if bom := "\ufeff"; bytes.HasPrefix(data, []byte(bom)) {
		out = []byte(bom)
	}
	done := 0
	for _, e := range w.edits {
		out, done = append(append(out, w.text[done:max(done, e.start)]...), e.text...), max(done, e.end)
	}
	out = append(out, w.text[done:]...)
	if bytes.Contains(data, []byte("\r\n")) {
		return bytes.ReplaceAll(out, []byte("\n"), []byte("\r\n"))
	}
	return out
}

type edit struct {
	start, end int
	text       string
}

type rewriter struct {
	text   string
	starts []int // of each line, and of the end
	edits  []edit
}

func (w *rewriter) change(have, want *tree.Node) {
	n := have.Origin.(*Node)
	inPlace := have.Kind == want.Kind && len(have.Children) > 0 && len(want.Children) > 0 && n.value.Kind != yaml.AliasNode
	switch {
	case have.Equal(want):
		return
	case inPlace && have.Kind == tree.List && len(have.Children) == len(want.Children):
		for i, item := range have.Children {
			w.change(item, want.Children[i])
		}
	case inPlace && have.Kind == tree.Map && w.canRemove(have, want):
		w.changeMap(n, have, want)
	default:
		w.replace(n, want)
	}
}

// canRemove reports whether each key that is to go has lines of its own.
func (w *rewriter) canRemove(have, want *tree.Node) bool {
	return !slices.ContainsFunc(have.Children, func(child *tree.Node) bool {
		n := child.Origin.(*Node)
		return want.Get(child.Key) == nil &&
			(n.Merged || n.parent.InBrackets() || strings.TrimSpace(w.text[w.starts[n.key.Line-1]:w.offset(n.key)]) != "")
	})
}

func (w *rewriter) changeMap(n *Node, have, want *tree.Node) {
	added := tree.NewMap()
	for _, child := range want.Children {
		if old := have.Get(child.Key); old != nil && !old.Origin.(*Node).Merged {
			w.change(old, child)
		} else if !child.Equal(old) {
			added.Children = append(added.Children, child)
		}
	}
	for _, child := range have.Children {
		if gone := child.Origin.(*Node); want.Get(child.Key) == nil {
			w.edits = append(w.edits, edit{w.starts[gone.key.Line-1], w.nextLine(w.end(gone.value)), ""})
		}
	}
	if len(added.Children) == 0 {
		return
	}
	end := w.end(n.value.Content[len(n.value.Content)-1])
	if n.InBrackets() {
		entries := inline(added, n.value.Content[0].Style)
		w.edits = append(w.edits, edit{end, end, ", " + entries[1:len(entries)-1]})
		return
	}
	var lines strings.Builder
	for line := range strings.Lines(string(added.AppendYAML(nil))) {
		lines.WriteString(strings.Repeat(" ", n.value.Content[0].Column-1) + line)
	}
	w.edits = append(w.edits, edit{w.nextLine(end), w.nextLine(end), lines.String()})
}

func (w *rewriter) replace(n *Node, want *tree.Node) {
	e := edit{w.start(n.value), w.end(n.value), inline(want, n.value.Style)}
	if isBlock := len(n.value.Content) > 0 && !n.InBrackets(); n.key != nil && (isBlock || e.start == e.end) {
		e.start, e.text = w.end(n.key), ": "+e.text
	}
	w.edits = append(w.edits, e)
}

var plainInline = text.Pattern(`^[\w./-]+$`)

// inline writes a value on one line. Its text is quoted as in the style, if that has quotes.
func inline(n *tree.Node, style yaml.Style) string {
	var parts []string
	for _, child := range n.Children {
		if n.Kind == tree.Map {
			parts = append(parts, inline(tree.NewString(child.Key), style)+": "+inline(child, style))
		} else {
			parts = append(parts, inline(child, style))
		}
	}
	simple := n.Kind == tree.String && plainInline().MatchString(n.Text)
	switch {
	case n.Kind == tree.Map:
		return "{" + strings.Join(parts, ", ") + "}"
	case n.Kind == tree.List:
		return "[" + strings.Join(parts, ", ") + "]"
	case simple && style&yaml.SingleQuotedStyle != 0:
		return "'" + n.Text + "'"
	case n.Kind != tree.String || simple && style&yaml.DoubleQuotedStyle == 0:
		return strings.TrimSpace(string(n.AppendYAML(nil)))
	}
	return string(n.AppendJSON(nil))
}

func (w *rewriter) offset(y *yaml.Node) int {
	at := w.starts[min(y.Line, len(w.starts))-1]
	for range y.Column - 1 {
		_, size := utf8.DecodeRuneInString(w.text[at:])
		at += size
	}
	return at
}

// These match at the start of a text.
var (
	properties = text.Pattern(`^([&!]\S*\s+)*`)
	quoted     = text.Pattern(`(?s)^("([^"\\]|\\.)*"|'([^']|'')*')`)
	closing    = text.Pattern(`^([\s,:]|#.*)*[\]}]`)
)

// start returns where a value starts, after any anchor and tag.
func (w *rewriter) start(y *yaml.Node) int {
	at := w.offset(y)
	return at + len(properties().FindString(w.text[at:]))
}

// end returns where a value ends, which the parser does not tell.
func (w *rewriter) end(y *yaml.Node) int {
	at := w.start(y)
	switch {
	case y.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0:
		return at + len(quoted().FindString(w.text[at:]))
	case y.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		at = w.nextLine(at) - 1
	case len(y.Content) > 0:
		at = w.end(y.Content[len(y.Content)-1])
	case y.Style&yaml.FlowStyle != 0:
		at++
	}
	if y.Style&yaml.FlowStyle != 0 {
		return at + len(closing().FindString(w.text[at:]))
	}
	for word := range strings.FieldsSeq(y.Value) {
		if i := strings.Index(w.text[at:], word); i >= 0 {
			at += i + len(word)
		}
	}
	return at
}

func (w *rewriter) nextLine(at int) int { return at + strings.IndexByte(w.text[at:], '\n') + 1 }
