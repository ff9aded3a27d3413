package tree

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

// MaxDepth is the deepest nesting that capigen reads, in JSON or YAML.
const MaxDepth = 100

// ParseJSON reads one JSON value. It is written by hand for speed: a fleet
// spends much of its time here.
func ParseJSON(data []byte) (*Node, error) {
	if !json.Valid(data) {
		return nil, errors.New("not valid JSON")
	}
	if !utf8.Valid(data) {
		return nil, errors.New("not valid UTF-8")
	}
	p := jsonParser{rest: string(data)}
	root := p.value(0)
	if p.tooDeep {
		return nil, fmt.Errorf("nested more than %d levels deep", MaxDepth)
	}
	return root, nil
}

// jsonParser reads text that is known to be valid, so it checks nothing.
type jsonParser struct {
	rest    string
	spare   []Node  // allocated in batches
	open    []*Node // the children of every collection that is not closed yet
	tooDeep bool
}

func (p *jsonParser) value(depth int) *Node {
	if len(p.spare) == 0 {
		p.spare = make([]Node, min(len(p.rest)/24+1, 256))
	}
	n := &p.spare[0]
	p.spare = p.spare[1:]

	switch c := p.peek(); c {
	case '{', '[':
		p.tooDeep = p.tooDeep || depth >= MaxDepth
		p.collection(n, c == '{', depth)
	case '"':
		n.Kind, n.Text = String, p.str()
	default:
		end := strings.IndexAny(p.rest, ",]} \t\r\n")
		if end < 0 {
			end = len(p.rest)
		}
		n.Text, p.rest = p.rest[:end], p.rest[end:]
		switch c {
		case 'n':
			n.Text = ""
		case 't', 'f':
			n.Kind = Bool
		default:
			n.Kind = Number
		}
	}
	return n
}

func (p *jsonParser) collection(n *Node, isMap bool, depth int) {
	n.Kind = List
	if isMap {
		n.Kind = Map
	}
	first := len(p.open)
	for p.rest = p.rest[1:]; p.peek() != '}' && p.rest[0] != ']'; {
		var key string
		if isMap {
			key = p.str()
		}
		child := p.value(depth + 1)
		child.Key = key
		p.open = append(p.open, child)
	}
	p.rest = p.rest[1:]
	n.Children = append([]*Node(nil), p.open[first:]...)
	p.open = p.open[:first]
}

// peek skips white space and separators, and returns the next byte.
func (p *jsonParser) peek() byte {
	for {
		if c := p.rest[0]; c > ' ' && c != ',' && c != ':' {
			return c
		}
		p.rest = p.rest[1:]
	}
}

func (p *jsonParser) str() string {
	end, escaped := 1, false
	for ; p.rest[end] != '"'; end++ {
		if p.rest[end] == '\\' {
			escaped = true
			end++
		}
	}
	quoted := p.rest[:end+1]
	p.rest = p.rest[end+1:]
	if !escaped {
		return quoted[1:end]
	}
	var s string
	_ = json.Unmarshal([]byte(quoted), &s) // valid, as part of a valid document
	return s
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
