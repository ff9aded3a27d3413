package source

import (
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"
)

const noBreakSpace = "\u00a0"

// replaceNoBreakSpaces returns the text with the no-break spaces of a web page read
// as spaces where they indent a line, follow its key or end it, and the first line
// on which that happened, or 0. Those in a quoted or block scalar stay as typed.
func replaceNoBreakSpaces(text string, stream bool, limits Limits) (replaced string, firstLine int) {
	if !strings.Contains(text, noBreakSpace) {
		return text, 0
	}
	layout := regexp.MustCompile(`(?m)^[ \x{a0}-]*("?[\w./-]+"?:[ \x{a0}]+)?|[ \x{a0}]+$`)
	replaced = layout.ReplaceAllStringFunc(text, func(part string) string { return strings.ReplaceAll(part, noBreakSpace, " ") })

	// Only the parser knows where the scalars are.
	if root, err := (&File{text: replaced, stream: stream}).load(limits); err == nil {
		p := newPastedText(text, replaced)
		p.restoreScalars(root, root)
		replaced = string(p.replaced)
	} else if _, err := (&File{text: text, stream: stream}).load(limits); err == nil {
		replaced = text
	}
	for i := range len(replaced) {
		if replaced[i] != text[i] {
			return replaced, 1 + strings.Count(text[:i], "\n")
		}
	}
	return text, 0
}

// A pastedText is a text before and after the replacement. Offsets count characters, so they fit both.
type pastedText struct {
	typed, replaced []rune
	// starts has the offset of each line, and of the end.
	starts []int
}

func newPastedText(typed, replaced string) pastedText {
	p := pastedText{typed: []rune(typed), replaced: []rune(replaced), starts: []int{0}}
	for i, r := range p.typed {
		if strings.ContainsRune("\n\u2028\u2029", r) { // the parser's line breaks
			p.starts = append(p.starts, i+1)
		}
	}
	p.starts = append(p.starts, len(p.typed))
	return p
}

// restoreScalars undoes the replacement in the quoted and block scalars of y, whose key is given.
func (p pastedText) restoreScalars(y, key *yaml.Node) {
	for i, child := range y.Content {
		if y.Kind == yaml.MappingNode {
			p.restoreScalars(child, y.Content[i-i%2])
		} else {
			p.restoreScalars(child, child)
		}
	}
	switch {
	case y.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0:
		p.restoreQuoted(y, key)
	case y.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		p.restoreBlock(y, key)
	}
}

func (p pastedText) restoreQuoted(y, key *yaml.Node) {
	i := p.starts[y.Line-1] + y.Column - 1
	for p.typed[i] != '"' && p.typed[i] != '\'' { // an anchor or a tag
		i++
	}
	quote, line := p.typed[i], y.Line
	for i++; i < len(p.typed); i++ {
		if i == p.starts[line] {
			line++
			i += p.indentation(line, key)
		}
		p.replaced[i] = p.typed[i]
		pair := string(p.typed[i:min(i+2, len(p.typed))])
		if quote == '"' && (pair == `\"` || pair == `\\`) || quote == '\'' && pair == "''" {
			i++
		} else if p.typed[i] == quote {
			return
		}
	}
}

func (p pastedText) restoreBlock(y, key *yaml.Node) {
	width := 0 // the first line with text sets the block's indentation
	for line := y.Line + 1; line < len(p.starts); line++ {
		start, end := p.starts[line-1], p.starts[line]
		if width == 0 {
			indentation := p.indentation(line, key)
			if isBlank(p.typed[start+indentation : end]) {
				continue
			}
			width = max(indentation, p.spaces(p.replaced, key.Line)+1)
		}
		if p.spaces(p.replaced, line) < width && !isBlank(p.replaced[start:end]) {
			return
		}
		start = min(start+width, end)
		copy(p.replaced[start:end], p.typed[start:])
	}
}

// indentation returns how much of a line of key's value is not part of that value:
// its plain spaces if they are enough, as in a file that was not pasted.
func (p pastedText) indentation(line int, key *yaml.Node) int {
	if plain := p.spaces(p.typed, line); plain > p.spaces(p.replaced, key.Line) {
		return plain
	}
	return p.spaces(p.replaced, line)
}

func (p pastedText) spaces(text []rune, line int) (n int) {
	for rest := text[p.starts[line-1]:]; n < len(rest) && rest[n] == ' '; {
		n++
	}
	return n
}

func isBlank(line []rune) bool { return strings.Trim(string(line), " \n") == "" }
