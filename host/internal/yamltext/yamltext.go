// Package yamltext writes a tree as YAML in block style, laid out as kubectl does. YAML 1.1
// and 1.2 parsers both read back exactly the same data.
//
// It is written by hand because a library's emitter costs several times as much
// as all the rest of a cluster's generation.
package yamltext

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/capigen/capigen/sdk/unstable/tree"
)

// maxSimpleKey is the longest key, in bytes, written as "key: value". YAML
// parsers look no further than 1024 characters for the colon.
const maxSimpleKey = 1000

// Of returns the text of n.
func Of(n *tree.Node) []byte { return Append(nil, n) }

// Append appends the text of n.
func Append(b []byte, n *tree.Node) []byte { return appendBlock(b, n, 0) }

// appendBlock writes n from the cursor, which stands at column indent.
func appendBlock(b []byte, n *tree.Node, indent int) []byte {
	if len(n.Children) == 0 {
		return append(appendLeaf(b, n), '\n')
	}
	for i, child := range n.Children {
		if i > 0 {
			b = appendIndent(b, indent)
		}
		if n.Kind == tree.List {
			b = appendBlock(append(b, "- "...), child, indent+2)
			continue
		}
		b = append(appendKey(b, child.Key, indent), ':')
		switch {
		case len(child.Children) == 0:
			b = appendBlock(append(b, ' '), child, indent)
		case child.Kind == tree.List:
			b = appendBlock(appendIndent(append(b, '\n'), indent), child, indent)
		default:
			b = appendBlock(appendIndent(append(b, '\n'), indent+2), child, indent+2)
		}
	}
	return b
}

func appendIndent(b []byte, indent int) []byte {
	for range indent {
		b = append(b, ' ')
	}
	return b
}

func appendKey(b []byte, key string, indent int) []byte {
	start := len(b)
	if b = appendString(b, key); len(b)-start <= maxSimpleKey {
		return b
	}
	b = slices.Insert(b, start, '?', ' ')
	return appendIndent(append(b, '\n'), indent)
}

func appendLeaf(b []byte, n *tree.Node) []byte {
	switch n.Kind {
	case tree.Null:
		return append(b, "null"...)
	case tree.Bool:
		return append(b, n.Text...)
	case tree.Number:
		return appendNumber(b, n.Text)
	case tree.String:
		return appendString(b, n.Text)
	case tree.List:
		return append(b, "[]"...)
	}
	return append(b, "{}"...)
}

// appendNumber gives an exponent the dot and the sign without which YAML 1.1
// takes it for text.
func appendNumber(b []byte, number string) []byte {
	e := strings.IndexAny(number, "eE")
	if e < 0 {
		return append(b, number...)
	}
	mantissa, exponent := number[:e], number[e+1:]
	if b = append(b, mantissa...); !strings.Contains(mantissa, ".") {
		b = append(b, ".0"...)
	}
	if b = append(b, 'e'); exponent[0] != '+' && exponent[0] != '-' {
		b = append(b, '+')
	}
	return append(b, exponent...)
}

func appendString(b []byte, s string) []byte {
	if isPlain(s) {
		return append(b, s...)
	}
	b = append(b, '"')
	for _, r := range s {
		switch {
		case r == '"' || r == '\\':
			b = append(b, '\\', byte(r))
		case r == '\n':
			b = append(b, `\n`...)
		case unicode.IsPrint(r):
			b = append(b, string(r)...)
		case r <= 0xffff:
			b = fmt.Appendf(b, `\u%04X`, r)
		default:
			b = fmt.Appendf(b, `\U%08X`, r)
		}
	}
	return append(b, '"')
}

// isPlain reports whether every parser reads s, unquoted, as that same text.
// It errs towards quotes.
func isPlain(s string) bool {
	if s == "" || s[len(s)-1] == ' ' || s[len(s)-1] == ':' {
		return false
	}
	for i := range len(s) {
		if c := s[i]; c < ' ' || c > '~' || c == '#' || c == ':' && s[i+1] == ' ' {
			return false
		}
	}
	switch c := s[0]; {
	case '0' <= c && c <= '9':
		return isAddress(s)
	case 'a' <= c && c <= 'z', 'A' <= c && c <= 'Z':
		return len(s) > len("false") || !isKeyword(s)
	default:
		return c == '/'
	}
}

func isKeyword(s string) bool {
	switch strings.ToLower(s) {
	case "y", "n", "yes", "no", "on", "off", "true", "false", "null":
		return true
	}
	return false
}

// isAddress reports whether text that starts with a digit is an IPv4 address or
// a network, which no parser takes for a number or a timestamp.
func isAddress(s string) bool {
	address, _, isNetwork := strings.Cut(s, "/")
	if isNetwork {
		return true
	}
	parts := 0
	for part := range strings.SplitSeq(address, ".") {
		if _, err := strconv.ParseUint(part, 10, 8); err != nil {
			return false
		}
		parts++
	}
	return parts == 4
}
