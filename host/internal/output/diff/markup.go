package diff

import (
	"fmt"
	"strings"

	"github.com/capigen/capigen/host/internal/diag"
)

// A budget is the bytes that are left for a part of a comment.
type budget int

// take reports whether the text fits, and if so pays for it.
func (b *budget) take(text string) bool {
	if len(text) > int(*b) {
		return false
	}
	*b -= budget(len(text))
	return true
}

// fitting returns the texts up to the first that does not fit.
func (b *budget) fitting(texts []string) []string {
	for i, text := range texts {
		if !b.take(text) {
			return texts[:i]
		}
	}
	return texts
}

// section returns as many of a list's items as fit in size bytes, under a heading, or "" if there are none.
func section(heading string, items []string, size budget) string {
	if len(items) == 0 {
		return ""
	}
	shown := size.fitting(items)
	text := heading + "\n\n" + strings.Join(shown, "")
	if len(shown) < len(items) {
		text += fmt.Sprintf("- and %d more\n", len(items)-len(shown))
	}
	return text + "\n"
}

// list names as many as fit in size bytes, and counts the rest.
func list(names []string, size budget) string {
	var b strings.Builder
	for i, name := range names {
		item := codeSpan(name)
		if i > 0 {
			item = ", " + item
		}
		if !size.take(item) {
			return strings.TrimSpace(fmt.Sprintf("%s and %d more", &b, len(names)-i))
		}
		b.WriteString(item)
	}
	return b.String()
}

// codeSpan returns the text as code on one line. It leaves out the middle of a very long one.
func codeSpan(text string) string {
	const half = 200
	text = diag.Printable(text)
	if runes := []rune(text); len(runes) > 2*half {
		text = string(runes[:half]) + "…" + string(runes[len(runes)-half:])
	}
	if strings.Contains(text, "`") {
		text = " " + text + " "
	}
	ticks := backticks(text, 1)
	return ticks + text + ticks
}

// backticks returns a run of them, of at least that length, that the text cannot close.
func backticks(text string, least int) string {
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return r != '`' }) {
		least = max(least, len(run)+1)
	}
	return strings.Repeat("`", least)
}

// caution returns a list in an alert, or "" if there are no items.
func caution(items []string) string {
	if len(items) == 0 {
		return ""
	}
	return "> [!CAUTION]\n> - " + strings.Join(items, "\n> - ") + "\n\n"
}

// tableRow escapes "|", which ends a cell even inside code. Renderers disagree on one
// that follows a backslash, so that one is spelled by its number.
func tableRow(cells ...string) string {
	escape := strings.NewReplacer(`\|`, `\\x7c`, "|", `\|`)
	var b strings.Builder
	for _, cell := range cells {
		b.WriteString("| " + escape.Replace(cell) + " ")
	}
	return b.String() + "|\n"
}
