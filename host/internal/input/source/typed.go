package source

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/capigen/capigen/sdk/unstable/text"
)

// A replacement is new text for a span of the parsed text.
type replacement struct {
	span
	text string
}

// A typedText is a file as it was saved: with its marks, its line ends and any bytes that are not UTF-8.
// It has the lines of the parsed text, and up to a line's comment the same number of characters.
type typedText struct {
	encoding encoding.Encoding
	data     []byte
	// lines leave out the line ends.
	lines   []span
	lineEnd string
}

var lineEnds = text.Pattern(`\r\n|\r|\n`)

func newTypedText(data []byte) *typedText {
	t := &typedText{encoding: encoding.Nop, lineEnd: "\n"}
	if bytes.HasPrefix(data, []byte("\xff\xfe")) {
		t.encoding = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	} else if bytes.HasPrefix(data, []byte("\xfe\xff")) {
		t.encoding = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	t.data, _ = t.encoding.NewDecoder().Bytes(data) // it writes U+FFFD for what it cannot read

	start := len(t.data) - len(bytes.TrimLeft(t.data, "\ufeff"))
	for _, end := range lineEnds().FindAllIndex(t.data, -1) {
		t.lines = append(t.lines, span{start, end[0]})
		t.lineEnd = string(t.data[end[0]:end[1]])
		start = end[1]
	}
	t.lines = append(t.lines, span{start, max(start, len(bytes.TrimRight(t.data, "\x1a")))})
	return t
}

// replace returns the file with the replacements, which do not overlap, made in the parsed text.
func (t *typedText) replace(parsed string, all []replacement) []byte {
	slices.SortStableFunc(all, func(a, b replacement) int { return cmp.Or(a.start-b.start, a.end-b.end) })
	var out []byte
	done := 0
	for _, r := range all {
		out = append(out, t.data[done:max(done, t.offset(parsed, r.start))]...)
		out = append(out, strings.ReplaceAll(r.text, "\n", t.lineEnd)...)
		done = max(done, t.offset(parsed, r.end))
	}
	out = append(out, t.data[done:]...)
	out, _ = t.encoding.NewEncoder().Bytes(out) // UTF-16 has every character
	return out
}

// offset returns the place in the file for one in the parsed text.
func (t *typedText) offset(parsed string, at int) int {
	before := parsed[:at]
	line := t.lines[strings.Count(before, "\n")]
	if at == len(parsed) || parsed[at] == '\n' {
		return line.end
	}
	offset := line.start
	for range before[strings.LastIndexByte(before, '\n')+1:] {
		_, size := utf8.DecodeRune(t.data[offset:line.end])
		offset += size
	}
	return offset
}
