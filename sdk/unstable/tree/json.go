package tree

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

// MaxDepth is the deepest nesting that capigen reads, in JSON or YAML.
const MaxDepth = 100

var (
	errSyntax  = errors.New("not valid JSON")
	errTooDeep = fmt.Errorf("nested more than %d levels deep", MaxDepth)
)

// ParseJSON reads one JSON value. It is written by hand for speed: a fleet
// spends much of its time here.
func ParseJSON(data []byte) (*Node, error) {
	p := jsonParser{rest: string(data)}
	root := p.value(0)
	if p.skipSpace(); p.rest != "" {
		p.fail(errSyntax)
	}
	if p.err != nil {
		return nil, p.err
	}
	if !utf8.Valid(data) {
		return nil, errors.New("not valid UTF-8")
	}
	return root, nil
}

// A jsonParser reads the structure, and leaves numbers and escapes to encoding/json.
type jsonParser struct {
	rest  string
	spare []Node  // allocated in batches
	open  []*Node // the children of every collection that is not closed yet
	err   error
}

// fail records the first error, and ends the input.
func (p *jsonParser) fail(err error) {
	p.err, p.rest = cmp.Or(p.err, err), ""
}

func (p *jsonParser) value(depth int) *Node {
	if len(p.spare) == 0 {
		p.spare = make([]Node, min(len(p.rest)/24+1, 256))
	}
	n := &p.spare[0]
	p.spare = p.spare[1:]

	switch {
	case p.take('"'):
		n.Kind, n.Text = String, p.str()
	case p.take('{'):
		n.Kind, n.Children = Map, p.children('}', depth)
	case p.take('['):
		n.Kind, n.Children = List, p.children(']', depth)
	default:
		n.Kind, n.Text = p.literal()
	}
	return n
}

// children reads up to the bracket that closes a collection.
func (p *jsonParser) children(closing byte, depth int) []*Node {
	if depth >= MaxDepth {
		p.fail(errTooDeep)
	}
	first := len(p.open)
	for p.err == nil && !p.take(closing) {
		if len(p.open) > first {
			p.expect(',')
		}
		var key string
		if closing == '}' {
			p.expect('"')
			key = p.str()
			p.expect(':')
		}
		child := p.value(depth + 1)
		child.Key = key
		p.open = append(p.open, child)
	}
	children := append([]*Node(nil), p.open[first:]...)
	p.open = p.open[:first]
	return children
}

func (p *jsonParser) literal() (Kind, string) {
	end := strings.IndexAny(p.rest, ",]} \t\r\n")
	if end < 0 {
		end = len(p.rest)
	}
	text := p.rest[:end]
	p.rest = p.rest[end:]
	switch text {
	case "null":
		return Null, ""
	case "true", "false":
		return Bool, text
	}
	if !json.Valid([]byte(text)) {
		p.fail(errSyntax)
	}
	return Number, text
}

// str reads a string, after its opening quote.
func (p *jsonParser) str() string {
	end, plain := 0, true
	for ; end < len(p.rest) && p.rest[end] != '"'; end++ {
		if c := p.rest[end]; c == '\\' {
			plain = false
			end++
		} else if c < ' ' {
			plain = false
		}
	}
	if end >= len(p.rest) {
		p.fail(errSyntax)
		return ""
	}
	text := p.rest[:end]
	p.rest = p.rest[end+1:]
	if plain {
		return text
	}
	var decoded string
	if json.Unmarshal([]byte(`"`+text+`"`), &decoded) != nil {
		p.fail(errSyntax)
	}
	return decoded
}

// take reads the byte, if it is the next after any white space.
func (p *jsonParser) take(c byte) bool {
	if p.skipSpace(); p.rest == "" || p.rest[0] != c {
		return false
	}
	p.rest = p.rest[1:]
	return true
}

func (p *jsonParser) expect(c byte) {
	if !p.take(c) {
		p.fail(errSyntax)
	}
}

func (p *jsonParser) skipSpace() {
	if p.rest != "" && p.rest[0] <= ' ' {
		p.rest = strings.TrimLeft(p.rest, " \t\r\n")
	}
}

// AppendJSON appends the node as compact JSON.
func (n *Node) AppendJSON(b []byte) []byte {
	switch n.Kind {
	case Null:
		return append(b, "null"...)
	case Bool, Number:
		return append(b, n.Text...)
	case String:
		return appendJSONString(b, n.Text)
	}
	brackets := "[]"
	if n.Kind == Map {
		brackets = "{}"
	}
	b = append(b, brackets[0])
	for i, child := range n.Children {
		if i > 0 {
			b = append(b, ',')
		}
		if n.Kind == Map {
			b = append(appendJSONString(b, child.Key), ':')
		}
		b = child.AppendJSON(b)
	}
	return append(b, brackets[1])
}

func appendJSONString(b []byte, s string) []byte {
	for i := range len(s) {
		if c := s[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			quoted, _ := json.Marshal(s) // every string can be encoded
			return append(b, quoted...)
		}
	}
	return append(append(append(b, '"'), s...), '"')
}
