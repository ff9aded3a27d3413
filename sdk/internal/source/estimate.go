package source

import "strings"

// estimateNodes counts the keys and values of a YAML text from its punctuation,
// without building any. It skips comments, quoted text and block scalars, so it
// is near the true count for any ordinary file; the exact count comes after parsing.
func estimateNodes(s string) int {
	var (
		nodes     int
		brackets  []byte // those that are open
		lineStart int
		inPlain   bool // inside unquoted text, where most signs mean nothing
	)
	for i := 0; i < len(s); i++ {
		c, inFlow := s[i], len(brackets) > 0
		beforeSpace := i+1 == len(s) || s[i+1] == ' ' || s[i+1] == '\n' || s[i+1] == '\t'
		switch {
		case c == '\n':
			lineStart, inPlain = i+1, false
		case c == ' ' || c == '\t':
		case c == '#' && (i == lineStart || s[i-1] == ' ' || s[i-1] == '\t'):
			i = lineEnd(s, i) - 1
		case c == ':' && (beforeSpace || inFlow && !inPlain):
			if !inFlow || brackets[len(brackets)-1] == '[' {
				nodes += 2
			}
			inPlain = false
		case inFlow && (c == ']' || c == '}'):
			brackets, inPlain = brackets[:len(brackets)-1], false
		case inFlow && c == ',', (inFlow || !inPlain) && (c == '[' || c == '{'):
			if c != ',' {
				brackets = append(brackets, c)
			}
			nodes += entryNodes(brackets[len(brackets)-1], s[i+1:])
			inPlain = false
		case inPlain:
		case (c == '-' || c == '?') && beforeSpace:
			nodes++
		case c == '"' || c == '\'':
			i = quoteEnd(s, i)
		case c == '&' || c == '!':
			for i+1 < len(s) && !strings.Contains(" \t\n,[]{}", s[i+1:i+2]) {
				i++
			}
		case !inFlow && (c == '|' || c == '>'):
			i = blockEnd(s, i, indentOf(s[lineStart:])) - 1
		default:
			inPlain = true
		}
	}
	return nodes
}

// entryNodes returns the nodes of the entry that rest starts with, if any.
func entryNodes(bracket byte, rest string) int {
	switch rest = strings.TrimLeft(rest, " \t\n"); {
	case rest == "" || rest[0] == ']' || rest[0] == '}':
		return 0
	case bracket == '{':
		return 2
	}
	return 1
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

// blockEnd returns the end of the block scalar whose header is at start, on a
// line with the given indentation.
func blockEnd(s string, start, parent int) int {
	end, least := lineEnd(s, start), -1
	for end < len(s) {
		next := lineEnd(s, end+1)
		if line := s[end+1 : next]; indentOf(line) < len(line) {
			if least < 0 {
				least = max(indentOf(line), parent+1)
			}
			if indentOf(line) < least {
				break
			}
		}
		end = next
	}
	return end
}
