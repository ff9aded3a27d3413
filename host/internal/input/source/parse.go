package source

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
	"go.yaml.in/yaml/v4/plugin/loaderlimits"

	"github.com/capigen/capigen/sdk/unstable/tree"

	"github.com/capigen/capigen/sdk/unstable/text"
)

// The codes of an [Error].
const (
	CodeSyntax    = "syntax"
	CodeLimit     = "limit-exceeded"
	CodeWrongType = "wrong-type"
)

// A File is one parsed document.
type File struct {
	// Root is of kind Null for a file with no content.
	Root *Node
	// NoBreakLine is the first line on which a no-break space was read as a space, or 0.
	NoBreakLine int

	text     string
	stream   bool
	notUTF8  bool
	lines    []string
	segments map[int][]segment
	quoted   map[int]*maskedLine
}

// An Error is why a file could not be parsed. It holds nothing of a secret.
type Error struct {
	Position
	Code    string
	Summary string
	Hint    string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.Summary
	}
	return fmt.Sprintf("line %d: %s", e.Line, e.Summary)
}

// Parse reads a file. It returns the File even with an error, so that the line
// can be quoted; Root is then nil.
func Parse(data []byte, limits Limits) (*File, *Error) { return (&File{}).parse(data, limits) }

// ParseMapping is [Parse] for a file that is a mapping, or empty. Any other may be a secret that
// somebody has named in its place, so it has no Root and none of it can be quoted.
func ParseMapping(data []byte, limits Limits) (*File, *Error) {
	f, err := Parse(data, limits)
	if err != nil || f.Root.Kind == Map || f.Root.Kind == Null {
		return f, err
	}
	return &File{}, &Error{
		Position: f.Root.Position(), Code: CodeWrongType, Summary: `the file must be a YAML mapping, with lines such as "key: value"`,
	}
}

// ParseStream is [Parse] for any number of YAML documents or JSON values. Root lists those that are not empty.
func ParseStream(data []byte, limits Limits) (*File, *Error) {
	return (&File{stream: true}).parse(data, limits)
}

func (f *File) parse(data []byte, limits Limits) (*File, *Error) {
	if len(data) > limits.Bytes {
		return f, limits.tooLarge()
	}
	decoded := text.Decode(data)
	// A comment may be in any encoding. Values are checked as they are read.
	f.notUTF8 = !utf8.Valid(decoded)
	f.text = strings.TrimRight(strings.ToValidUTF8(string(decoded), "\uFFFD"), "\x1a")

	if err := checkCharacters(f.text); err != nil {
		return f, err
	}
	if f.stream {
		f.text = joinValues(f.text)
	}
	f.text, f.NoBreakLine = replaceNoBreakSpaces(joinSurrogates(f.text), f.stream, limits)
	document, err := f.load(limits)
	if err != nil {
		return f, f.blameTemplate(err)
	}
	if err := limits.checkExpansion(document); err != nil {
		return f, err
	}
	root, err := f.build(document)
	if err != nil {
		return f, f.blameTemplate(err)
	}
	f.Root = root
	return f, nil
}

// EndsAt reports whether the file has nothing after the line.
func (f *File) EndsAt(line int) bool { return line > strings.Count(strings.TrimSpace(f.text), "\n") }

// EndsInLine reports whether the file's last line has no end.
func (f *File) EndsInLine() bool { return !strings.HasSuffix(f.text, "\n") }

func checkCharacters(s string) *Error {
	i := strings.IndexFunc(s, func(r rune) bool {
		return r < ' ' && r != '\n' && r != '\t' || 0x7f <= r && r <= 0x9f || r == 0xfffe || r == 0xffff
	})
	if i < 0 {
		return nil
	}
	r, _ := utf8.DecodeRuneInString(s[i:])
	lineStart := strings.LastIndexByte(s[:i], '\n') + 1
	err := &Error{
		Position: Position{1 + strings.Count(s[:i], "\n"), 1 + utf8.RuneCountInString(s[lineStart:i])},
		Code:     CodeSyntax,
		Summary:  fmt.Sprintf("YAML does not allow the control character %U", r),
	}
	if r == 0 {
		err.Hint = "save the file as UTF-8"
	}
	return err
}

// load returns the one document that is not empty, or for a stream a list of them all.
func (f *File) load(limits Limits) (*yaml.Node, *Error) {
	if err := limits.checkMarks(f.text); err != nil {
		return nil, err
	}
	loader, err := yaml.NewLoader(strings.NewReader(f.text), yaml.WithPlugin(loaderlimits.New(loaderlimits.DepthValue(tree.MaxDepth+1))))
	var found []*yaml.Node
	for err == nil {
		var document yaml.Node
		if err = loader.Load(&document); err != nil || len(document.Content) == 0 || isNull(document.Content[0]) {
			continue
		}
		if found != nil && !f.stream {
			return nil, syntaxError(document.Content[0], "a second YAML document starts here",
				`the file holds one document: remove the "---" above, or what follows it`)
		}
		found = append(found, document.Content[0])
	}
	switch {
	case !errors.Is(err, io.EOF):
		return nil, f.explain(err)
	case f.stream:
		return &yaml.Node{Kind: yaml.SequenceNode, Content: found}, nil
	case found == nil:
		return &yaml.Node{Kind: yaml.ScalarNode}, nil
	}
	return found[0], nil
}

func (f *File) build(written *yaml.Node) (*Node, *Error) {
	y := target(written)
	n := &Node{value: written}
	if y.Style&yaml.TaggedStyle != 0 && !slices.Contains(knownTags, y.Tag) {
		return nil, syntaxError(y, "YAML tags are not supported", `put quotes around a value that starts with "!"`)
	}
	switch {
	case y.Kind == yaml.MappingNode:
		n.Kind = Map
		return n, f.buildMap(n, y)
	case y.Kind == yaml.SequenceNode:
		n.Kind, n.Children = List, make([]*Node, len(y.Content))
		for i, item := range y.Content {
			child, err := f.build(item)
			if err != nil {
				return nil, err
			}
			child.parent, child.index, n.Children[i] = n, i, child
		}
	case f.notUTF8 && strings.ContainsRune(y.Value, utf8.RuneError):
		return nil, syntaxError(y, "this text is not UTF-8", "save the file as UTF-8")
	case !isNull(y):
		n.Kind, n.Text = Scalar, y.Value
		n.Plain = y.Style == 0 || y.Style&yaml.TaggedStyle != 0 && y.Tag != "!!str"
	}
	return n, nil
}

var knownTags = []string{"!!str", "!!int", "!!float", "!!bool", "!!null", "!!seq", "!!map", "!!merge"}

func (f *File) buildMap(n *Node, y *yaml.Node) *Error {
	var merged []*Node
	n.Children = make([]*Node, 0, len(y.Content)/2)
	for i := 0; i+1 < len(y.Content); i += 2 {
		key := y.Content[i]
		name := target(key)
		if name.Kind != yaml.ScalarNode {
			return syntaxError(key, "a key must be plain text", `put quotes around a value that starts with "{" or "["`)
		}
		if f.notUTF8 && strings.ContainsRune(name.Value, utf8.RuneError) {
			return syntaxError(key, "this text is not UTF-8", "save the file as UTF-8")
		}
		child, err := f.build(y.Content[i+1])
		if err != nil {
			return err
		}
		if name.Value != "<<" || name.Style&^yaml.TaggedStyle != 0 {
			child.parent, child.key, child.Key = n, key, name.Value
			n.Children = append(n.Children, child)
			continue
		}
		sources := []*Node{child}
		if child.Kind == List {
			sources = child.Children
		}
		for _, source := range sources {
			if source.Kind != Map {
				return syntaxError(key, `"<<" takes a mapping, or a list of mappings`, "")
			}
			merged = append(merged, source.Children...)
		}
	}
	for _, child := range merged {
		child.parent, child.Merged = n, true
	}
	n.Children = append(n.Children, merged...)
	return nil
}

func isNull(y *yaml.Node) bool {
	if y.Kind != yaml.ScalarNode || y.Style != 0 {
		return y.Kind == yaml.ScalarNode && y.Style&yaml.TaggedStyle != 0 && y.Tag == "!!null"
	}
	switch y.Value {
	case "", "~", "null", "Null", "NULL":
		return true
	}
	return false
}

func syntaxError(at *yaml.Node, summary, hint string) *Error {
	return &Error{Position: positionOf(at), Code: CodeSyntax, Summary: summary, Hint: hint}
}

// ReadText returns the text under the keys in a YAML or JSON file, and whether the
// last key is there. The error quotes nothing from the file.
func ReadText(data []byte, keys ...string) (text string, found bool, err error) {
	file, problem := Parse(data, LargeFile)
	if problem != nil {
		return "", false, problem
	}
	n := file.Root.Find(keys...)
	return n.Str(), n != nil, nil
}
