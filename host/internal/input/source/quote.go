package source

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/capigen/capigen/sdk/unstable/text"
)

const (
	// Mask stands for text that may be a secret.
	Mask = "***"

	// A longer line, such as a whole JSON file, is cut to this many characters.
	quoteWidth = 120
	// Masking takes 40 times a line's size, too much to spend on a file that did not parse.
	maxUnparsedLine = 1 << 20
)

// A segment is the part of a line from one key or value to the next.
type segment struct {
	column        int
	shown, secret bool
}

// looksSecret catches a secret in a place that should hold none, such as a comment.
var looksSecret = text.Pattern(`(?i)://\S*@|\w:[^\s/]\S*@|PRIVATE KEY|"auths?"|#.*(pass|pwd|secret|token|auth)`)

// Quote returns the line at a position, and the offset in characters of the
// position in it. Whatever is not marked as safe (see [Node.Show]) is masked.
// In a file that did not parse, isPublic says whether the value after a key is safe.
func (f *File) Quote(at Position, isPublic func(key string) bool) (line string, offset int) {
	if f.Root == nil && len(f.line(at.Line)) > maxUnparsedLine {
		return "", 0
	}
	if f.quoted == nil {
		f.quoted = map[int]*maskedLine{}
	}
	// A JSON file may be one line, with all its diagnostics on it.
	masked := f.quoted[at.Line]
	if masked == nil {
		runes := []rune(f.line(at.Line))
		if f.Root != nil {
			masked = mask(runes, f.segmentsOf(at.Line, runes))
		} else {
			masked = mask(runes, guessSegments(string(runes), isPublic))
		}
		f.quoted[at.Line] = masked
	}
	return window(masked.text, masked.offsets[min(at.Column, len(masked.offsets))-1])
}

// A maskedLine is a line that is safe to show.
type maskedLine struct {
	text []rune
	// offsets has the place in text of each character of the original, and of its end.
	offsets []int
}

func mask(runes []rune, segments []segment) *maskedLine {
	line := &maskedLine{}
	maskAt := -1 // where the mask is that the line ends in, if it does
	for i, s := range segments {
		start, end := min(s.column-1, len(runes)), len(runes)
		if i+1 < len(segments) {
			end = min(segments[i+1].column-1, end)
		}
		part := runes[start:end]
		shown := s.shown && !s.secret && !looksSecret().MatchString(string(part))
		for _, r := range part {
			switch {
			case shown:
				line.offsets, line.text, maskAt = append(line.offsets, len(line.text)), append(line.text, r), -1
				continue
			case maskAt < 0:
				maskAt, line.text = len(line.text), append(line.text, []rune(Mask+" ")...)
			}
			line.offsets = append(line.offsets, maskAt)
		}
	}
	line.offsets = append(line.offsets, len(line.text))
	return line
}

// window cuts a long line down to the part around the offset.
func window(line []rune, offset int) (string, int) {
	start := 0
	if len(line) > quoteWidth {
		start = max(offset-quoteWidth/2, 0)
	}
	part := slices.Clone(line[start:min(start+quoteWidth, len(line))])
	if start > 0 {
		part[0] = '…'
	}
	if start+len(part) < len(line) {
		part[len(part)-1] = '…'
	}
	return strings.TrimRight(strings.ReplaceAll(string(part), "\t", " "), " "), offset - start
}

func (f *File) line(number int) string {
	if f.lines == nil {
		f.lines = strings.Split(f.text, "\n")
	}
	if number < 1 || number > len(f.lines) {
		return ""
	}
	return f.lines[number-1]
}

func (f *File) segmentsOf(line int, runes []rune) []segment {
	if f.segments == nil {
		f.segments = map[int][]segment{}
		f.index(f.Root)
	}
	all := f.segments[line]
	slices.SortStableFunc(all, func(a, b segment) int { return cmp.Compare(a.column, b.column) })

	// What comes before the first node may be the end of a value from the line above.
	lead := runes
	if len(all) > 0 {
		lead = runes[:min(all[0].column-1, len(runes))]
	}
	segments := []segment{{column: 1, shown: strings.Trim(string(lead), " \t-?,[]{}") == ""}}
	for i, s := range all {
		// The uses of an anchor share its text: it is shown if one is safe and none is secret.
		if last := &segments[len(segments)-1]; i > 0 && last.column == s.column {
			last.shown, last.secret = last.shown || s.shown, last.secret || s.secret
		} else {
			segments = append(segments, s)
		}
	}
	return segments
}

func (f *File) index(n *Node) {
	add := func(y *yaml.Node, shown, secret bool) {
		f.segments[y.Line] = append(f.segments[y.Line], segment{max(y.Column, 1), shown, secret})
	}
	if n.key != nil {
		add(n.key, n.keyShown, false)
	}
	if y := target(n.value); y.Kind == yaml.ScalarNode || y.Style&yaml.FlowStyle != 0 {
		add(y, n.shown, n.secret)
	}
	for _, child := range n.Children {
		f.index(child)
	}
}

var leadingKey = text.Pattern(`^[\s-]*(?:"?([A-Za-z]{1,40})"?:(?:\s+|$))?`)

// guessSegments is for a file that did not parse, in which any value may be a
// secret. It shows a line's indentation and first key, and the rest only if the
// key is public and no other follows.
func guessSegments(line string, isPublic func(key string) bool) []segment {
	match := leadingKey().FindStringSubmatch(line)
	lead, key := match[0], match[1]
	shown := isPublic(key) && !strings.ContainsAny(line[len(lead):], ":=")
	return []segment{{column: 1, shown: true}, {column: 1 + utf8.RuneCountInString(lead), shown: shown}}
}
