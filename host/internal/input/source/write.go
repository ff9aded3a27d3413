package source

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/capigen/capigen/host/internal/yamltext"
	"github.com/capigen/capigen/sdk/unstable/text"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

func (e *editor) replace(start, end int, with string) {
	e.replacements = append(e.replacements, replacement{span{start, end}, with})
}

// fill writes the content of a file that has only comments.
func (e *editor) fill(want *tree.Node) {
	content := string(yamltext.Of(want))
	if e.text != "" && !strings.HasSuffix(e.text, "\n") {
		content = "\n" + content
	}
	e.replace(len(e.text), len(e.text), content)
}

// setValue replaces a value with text of one line.
func (e *editor) setValue(n *Node, with string) {
	value, slot := e.values[n.value], e.entries[n.value].slot
	isBlock := len(n.value.Content) > 0 && !n.InBrackets()
	switch {
	case value.start == value.end && n.key != nil && slot == e.values[n.key].end:
		e.replace(slot, slot, ": "+with) // as in {key}
	case value.start == value.end:
		e.replace(slot, slot, " "+with)
	case isBlock && e.lineEnd(slot) < value.start:
		e.replace(slot, slot, " "+with)
		e.cut(value)
	default:
		e.replace(value.start, value.start, with)
		e.cutRest(value)
	}
}

// insert writes the one entry of a collection into n, after a value of n or else first.
func (e *editor) insert(n *Node, after *yaml.Node, collection *tree.Node) {
	content := n.value.Content
	if n.InBrackets() {
		var style yaml.Style
		if len(content) > 0 {
			style = content[0].Style
		}
		entry := inline(collection, style)
		entry = entry[1 : len(entry)-1]
		first := e.values[n.value].start + 1
		switch {
		case after != nil:
			e.replace(e.entries[after].end, e.entries[after].end, ", "+entry)
		case len(content) > 0:
			e.replace(first, first, entry+", ")
		default:
			e.replace(first, first, entry)
		}
		return
	}
	first := e.entries[content[0]].start
	newLine := "\n" + e.indentation(first)
	entry := strings.ReplaceAll(strings.TrimSuffix(string(yamltext.Of(collection)), "\n"), "\n", newLine)
	if after == nil {
		e.replace(first, first, entry+newLine)
		return
	}
	end := e.lineEnd(e.entries[after].end)
	e.replace(end, end, newLine+entry)
}

// remove takes a value out of its collection.
func (e *editor) remove(n *Node) {
	siblings, gone := n.parent.ownValues(), e.entries[n.value].span
	if !n.parent.InBrackets() && len(siblings) == 1 {
		e.setValue(n.parent, map[Kind]string{Map: "{}", List: "[]"}[n.parent.Kind])
		return
	}
	if n.parent.InBrackets() {
		gone = e.withComma(gone, siblings[:slices.Index(siblings, n.value)])
	}
	e.cut(gone)
}

// withComma widens an entry in brackets to the comma after it. The last entry has none, and takes away the one before it.
func (e *editor) withComma(gone span, before []*yaml.Node) span {
	if end := e.skip(gone.end, ","); end > gone.end {
		if next := e.skipBlanks(end); next < e.lineEnd(end) {
			end = next
		}
		return span{gone.start, end}
	}
	if len(before) == 0 {
		return gone
	}
	comma := e.skipBlanks(e.entries[before[len(before)-1]].end)
	if gone.start < e.lineEnd(comma) {
		return span{comma, gone.end}
	}
	e.replace(comma, comma+1, "")
	return gone
}

// cut deletes a span but for its comments, and with it each line on which nothing is left.
func (e *editor) cut(gone span) {
	start := e.lineStart(gone.start)
	startsLine := strings.TrimSpace(e.text[start:gone.start]) == ""
	endsLine := e.skipBlanks(gone.end) >= e.lineEnd(gone.end)
	if !startsLine || !endsLine {
		e.cutRest(gone)
		return
	}
	for indentation := e.indentation(gone.start); start < gone.end; {
		end := e.lineEnd(start)
		switch comment := e.comment(span{start, end}); {
		case comment < 0 && end == len(e.text):
			e.replace(start, end, "")
		case comment < 0:
			e.replace(start, end+1, "")
		case strings.TrimSpace(e.text[start:comment]) != "":
			e.replace(start, comment, indentation)
		}
		start = end + 1
	}
}

// cutRest is cut for a span that shares its first line or its last with text that stays.
func (e *editor) cutRest(gone span) {
	between := ""
	for at := gone.start; at < gone.end; at = e.lineEnd(at) + 1 {
		comment := e.comment(span{at, min(e.lineEnd(at), gone.end)})
		if comment < 0 {
			continue
		}
		e.replace(gone.start, comment, between+" ")
		gone.start = e.lineEnd(comment)
		between = "\n" + e.indentation(comment)
	}
	e.replace(gone.start, gone.end, between)
}

var (
	simpleText = text.Pattern(`^[\w./ :-]*$`)
	simpleWord = text.Pattern(`^[\w./%-]+$`)
)

// inline writes a value on one line. Its text is quoted as in the style, if that has quotes.
func inline(n *tree.Node, style yaml.Style) string {
	var parts []string
	for _, child := range n.Children {
		part := inline(child, style)
		if n.Kind == tree.Map {
			part = inline(tree.NewString(child.Key), style) + ": " + part
		}
		parts = append(parts, part)
	}
	switch {
	case n.Kind == tree.Map:
		return "{" + strings.Join(parts, ", ") + "}"
	case n.Kind == tree.List:
		return "[" + strings.Join(parts, ", ") + "]"
	case n.Kind == tree.String && style&yaml.SingleQuotedStyle != 0 && simpleText().MatchString(n.Text):
		return "'" + n.Text + "'"
	}
	scalar := strings.TrimSuffix(string(yamltext.Of(n)), "\n")
	isBare := n.Kind == tree.String && !strings.HasPrefix(scalar, `"`)
	if isBare && (style&yaml.DoubleQuotedStyle != 0 || !simpleWord().MatchString(scalar)) {
		return string(n.AppendJSON(nil))
	}
	return scalar
}
