package source

import (
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
)

// A span is a range of a file's text, in bytes.
type span struct{ start, end int }

// An entry is a key with its value, or an item with its dash.
type entry struct {
	span
	// slot is where a value on the entry's first line would start: after its colon or dash, and after any anchor or tag.
	slot int
}

// ranges has where each value of a file starts and ends. The parser tells only the start.
type ranges struct {
	text string
	// lines has the start of each of the parser's lines.
	lines []int
	// values leave out anchors and tags.
	values map[*yaml.Node]span
	// entries are by their values.
	entries map[*yaml.Node]entry
	// scalars are in order. A "#" outside them starts a comment.
	scalars []span
}

func newRanges(text string, root *yaml.Node) *ranges {
	r := &ranges{text: text, lines: []int{0}, values: map[*yaml.Node]span{}, entries: map[*yaml.Node]entry{}}
	for i, c := range text {
		if c == '\n' || c == '\u2028' || c == '\u2029' {
			r.lines = append(r.lines, i+utf8.RuneLen(c))
		}
	}
	start := r.offset(root)
	r.addEntry(root, start, start)
	return r
}

// offset returns where the parser saw a node start.
func (r *ranges) offset(y *yaml.Node) int {
	position := positionOf(y)
	at := r.lines[min(position.Line, len(r.lines))-1]
	for range position.Column - 1 {
		_, size := utf8.DecodeRuneInString(r.text[at:])
		at += size
	}
	return at
}

// addEntry records the entry that starts at start and whose value follows at slot. It returns its end.
func (r *ranges) addEntry(y *yaml.Node, start, slot int) int {
	if y.Kind != yaml.AliasNode {
		slot = r.skipProperties(y, slot)
	}
	value := span{slot, slot}
	if y.Kind != yaml.ScalarNode || y.Value != "" || y.Style&^yaml.TaggedStyle != 0 {
		value.start = r.skipBlanks(slot)
		value.end = r.valueEnd(y, value.start)
	}
	r.values[y] = value
	r.entries[y] = entry{span{start, value.end}, slot}
	return value.end
}

// skipProperties returns the end of a node's anchor and tag, which come in either order.
func (r *ranges) skipProperties(y *yaml.Node, at int) int {
	anchor, tag := y.Anchor != "", y.Style&yaml.TaggedStyle != 0
	for {
		next := r.skipBlanks(at)
		switch {
		case anchor && r.has(next, "&"):
			anchor = false
			at = min(next+len("&"+y.Anchor), len(r.text))
		case tag && r.has(next, "!"):
			tag = false
			at = r.findAny(next, " \t\n")
		default:
			return at
		}
	}
}

func (r *ranges) valueEnd(y *yaml.Node, start int) int {
	switch y.Kind {
	case yaml.AliasNode:
		return min(start+len("*"+y.Value), len(r.text))
	case yaml.ScalarNode:
		end := r.scalarEnd(y, start)
		r.scalars = append(r.scalars, span{start, end})
		return end
	}
	bracketed := y.Style&yaml.FlowStyle != 0 && (y.Kind == yaml.SequenceNode || r.has(start, "{"))
	at := start
	if bracketed {
		at = r.skip(at, "[{")
	}
	for i := 0; i < len(y.Content); i++ {
		if bracketed {
			at = r.skip(at, ",")
		}
		entryStart := r.skipBlanks(at)
		switch {
		case y.Kind == yaml.MappingNode:
			keyEnd := r.addEntry(y.Content[i], entryStart, r.skipIndicator(entryStart, "?"))
			i++
			at = r.addEntry(y.Content[i], entryStart, r.skip(keyEnd, ":"))
		case bracketed:
			at = r.addEntry(y.Content[i], entryStart, entryStart)
		default:
			at = r.addEntry(y.Content[i], entryStart, r.skip(entryStart, "-"))
		}
	}
	if bracketed {
		return r.skip(r.skip(at, ","), "]}")
	}
	return at
}

func (r *ranges) scalarEnd(y *yaml.Node, at int) int {
	if y.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 {
		return r.quotedEnd(at, y.Style&yaml.DoubleQuotedStyle != 0)
	}
	if y.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
		at = r.lineEnd(at)
	}
	// Only the white space of such a scalar differs from what was typed.
	for word := range strings.FieldsSeq(y.Value) {
		if i := strings.Index(r.text[at:], word); i >= 0 {
			at += i + len(word)
		}
	}
	return at
}

func (r *ranges) quotedEnd(start int, double bool) int {
	quote, escape := "'", "''"
	if double {
		quote, escape = `"`, `\`
	}
	for at := start + 1; at < len(r.text); at++ {
		if r.has(at, escape) {
			at++
		} else if r.has(at, quote) {
			return at + 1
		}
	}
	return len(r.text)
}

func (r *ranges) has(at int, prefix string) bool { return strings.HasPrefix(r.text[at:], prefix) }

// skipBlanks passes white space and comments.
func (r *ranges) skipBlanks(at int) int {
	for {
		at = len(r.text) - len(strings.TrimLeft(r.text[at:], " \t\n\u2028\u2029"))
		if !r.has(at, "#") {
			return at
		}
		at = r.findAny(at, "\n\u2028\u2029")
	}
}

// skip passes one of the marks, if it comes next.
func (r *ranges) skip(at int, marks string) int {
	if next := r.skipBlanks(at); next < len(r.text) && strings.Contains(marks, r.text[next:next+1]) {
		return next + 1
	}
	return at
}

// skipIndicator passes a mark that is one only before white space.
func (r *ranges) skipIndicator(at int, mark string) int {
	if r.has(at, mark+" ") || r.has(at, mark+"\n") {
		return at + len(mark)
	}
	return at
}

// findAny returns the place of the next of the characters, or else the end of the text.
func (r *ranges) findAny(at int, characters string) int {
	if i := strings.IndexAny(r.text[at:], characters); i >= 0 {
		return at + i
	}
	return len(r.text)
}

func (r *ranges) lineStart(at int) int { return strings.LastIndexByte(r.text[:at], '\n') + 1 }

func (r *ranges) lineEnd(at int) int { return r.findAny(at, "\n") }

// indentation returns as many spaces as there are characters before a place on its line.
func (r *ranges) indentation(at int) string {
	return strings.Repeat(" ", utf8.RuneCountInString(r.text[r.lineStart(at):at]))
}

// comment returns where the comment in a part of a line starts, or -1.
func (r *ranges) comment(part span) int {
	for at := part.start; at < part.end; at++ {
		if r.text[at] != '#' {
			continue
		}
		i, _ := slices.BinarySearchFunc(r.scalars, at+1, func(s span, end int) int { return s.end - end })
		if i == len(r.scalars) || r.scalars[i].start > at {
			return at
		}
	}
	return -1
}
