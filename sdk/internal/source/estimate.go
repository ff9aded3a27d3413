package source

import "strings"

// estimateNodes counts the keys and values of a YAML text from its punctuation,
// without building any, and stops once they are more than limit. It is exact for
// ordinary files, before aliases are expanded; the true count comes after parsing.
func estimateNodes(text string, limit int) int {
	e := estimator{s: text, parent: -1}
	for ; e.i < len(e.s) && e.nodes <= limit; e.i++ {
		if !e.skipSpace() && !e.separator() && !e.inPlain {
			e.startValue()
		}
	}
	return e.nodes
}

// An estimator looks at the byte s[i], and leaves i at the last byte that it has dealt with.
type estimator struct {
	s         string
	i         int
	nodes     int
	brackets  []byte // those that are open
	lineStart int
	start     int  // the column of the latest scalar, which may turn out to be a key
	parent    int  // the column of the key or "-" whose value is being read
	inPlain   bool // inside unquoted text, where most signs mean nothing
}

func (e *estimator) inFlow() bool { return len(e.brackets) > 0 }

func (e *estimator) spaceAt(i int) bool {
	return i < 0 || i >= len(e.s) || e.s[i] == ' ' || e.s[i] == '\n' || e.s[i] == '\t'
}

// skipSpace deals with white space, comments and the marks between documents.
func (e *estimator) skipSpace() bool {
	switch c := e.s[e.i]; {
	case c == '\n':
		e.lineStart = e.i + 1
		// Unquoted text goes on in any line that is indented under its key.
		next := e.s[e.lineStart:]
		indent := indentOf(next)
		e.inPlain = e.inPlain && (e.inFlow() || indent > e.parent || e.spaceAt(e.lineStart+indent))
	case c == '#' && (!e.inPlain || e.spaceAt(e.i-1)):
		e.i, e.inPlain = lineEnd(e.s, e.i)-1, false
	case e.i == e.lineStart && e.spaceAt(e.i+3) && (strings.HasPrefix(e.s[e.i:], "---") || strings.HasPrefix(e.s[e.i:], "...")):
		if c == '-' {
			e.nodes++ // the document's root
		}
		e.i, e.inPlain, e.parent = e.i+2, false, -1
	default:
		return c == ' ' || c == '\t'
	}
	return true
}

// separator deals with the signs that end unquoted text.
func (e *estimator) separator() bool {
	switch c := e.s[e.i]; {
	case c == ':' && !e.inFlow() && e.spaceAt(e.i+1):
		e.nodes, e.parent = e.nodes+2, e.start
	case !e.inFlow():
		return false
	case c == ':' && (e.spaceAt(e.i+1) || !e.inPlain):
		if e.brackets[len(e.brackets)-1] == '[' {
			e.nodes += 2
		}
	case c == ']' || c == '}':
		e.brackets = e.brackets[:len(e.brackets)-1]
	case c == ',':
		e.startEntry()
	default:
		return false
	}
	e.inPlain = false
	return true
}

func (e *estimator) startValue() {
	column := e.i - e.lineStart
	switch c := e.s[e.i]; {
	case c == '[' || c == '{':
		e.brackets = append(e.brackets, c)
		e.startEntry()
	case (c == '-' || c == '?') && e.spaceAt(e.i+1):
		if !e.inFlow() {
			e.nodes, e.parent = e.nodes+1, column
		}
	case c == '&' || c == '!':
		for !e.spaceAt(e.i+1) && !strings.ContainsRune(",[]{}", rune(e.s[e.i+1])) {
			e.i++
		}
	case c == '|' || c == '>':
		e.i = blockEnd(e.s, e.i, e.parent) - 1
	case c == '"' || c == '\'':
		e.start, e.i = column, quoteEnd(e.s, e.i)
	default:
		e.start, e.inPlain = column, true
	}
}

// startEntry counts the entry, if any, that follows a bracket or a comma.
func (e *estimator) startEntry() {
	switch rest := strings.TrimLeft(e.s[e.i+1:], " \t\n"); {
	case rest == "" || rest[0] == ']' || rest[0] == '}':
	case e.brackets[len(e.brackets)-1] == '{':
		e.nodes += 2
	default:
		e.nodes++
	}
}

func lineEnd(s string, i int) int {
	if n := strings.IndexByte(s[i:], '\n'); n >= 0 {
		return i + n
	}
	return len(s)
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

// quoteEnd returns the index of the quote that closes the one at start.
func quoteEnd(s string, start int) int {
	i := start + 1
	for ; i < len(s) && s[i] != s[start]; i++ {
		if s[i] == '\\' && s[start] == '"' {
			i++
		}
	}
	return i
}

// blockEnd returns the end of the block scalar whose header is at start: that of
// the last line that is blank, or indented further than its parent.
func blockEnd(s string, start, parent int) int {
	end := lineEnd(s, start)
	for end < len(s) {
		next := lineEnd(s, end+1)
		if line := s[end+1 : next]; indentOf(line) < len(line) && indentOf(line) <= parent {
			break
		}
		end = next
	}
	return end
}
