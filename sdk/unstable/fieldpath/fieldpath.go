// Package fieldpath writes and reads the protocol's field paths, such as
// compute[0].platform.acme.tags["example.com/team"].
package fieldpath

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
)

// A Step goes from a mapping to one of its values, or from a list to an item.
type Step struct {
	Key     string
	Index   int
	IsIndex bool
}

// From returns the path that the step leads to from parent.
func (s Step) From(parent string) string {
	if s.IsIndex {
		return Index(parent, s.Index)
	}
	return Key(parent, s.Key)
}

// Join returns the path that the steps lead to from parent.
func Join(parent string, steps []Step) string {
	for _, step := range steps {
		parent = step.From(parent)
	}
	return parent
}

// Key returns the path of a key in the mapping at parent.
func Key(parent, key string) string {
	switch {
	case key == "" || bareLen(key) < len(key):
		var quoted strings.Builder
		enc := json.NewEncoder(&quoted)
		enc.SetEscapeHTML(false)
		_ = enc.Encode(key) // every string can be encoded
		return parent + "[" + strings.TrimSuffix(quoted.String(), "\n") + "]"
	case parent == "":
		return key
	}
	return parent + "." + key
}

// Index returns the path of an item in the list at parent.
func Index(parent string, i int) string {
	return parent + "[" + strconv.Itoa(i) + "]"
}

// Within reports whether path is ancestor or lies below it.
func Within(path, ancestor string) bool {
	rest, ok := strings.CutPrefix(path, ancestor)
	return ok && (rest == "" || ancestor == "" || rest[0] == '.' || rest[0] == '[')
}

// Parse splits a path into its steps. The empty path has none.
func Parse(path string) ([]Step, error) {
	var steps []Step
	for rest := path; rest != ""; {
		step, n := next(rest, len(steps) == 0)
		if n == 0 {
			return nil, fmt.Errorf("%q is not a field path", path)
		}
		steps, rest = append(steps, step), rest[n:]
	}
	return steps, nil
}

// FromPointer returns the steps of a JSON pointer (RFC 6901). It takes digits for an index.
func FromPointer(pointer string) (steps []Step) {
	for _, token := range strings.Split(pointer, "/")[1:] {
		key := strings.ReplaceAll(strings.ReplaceAll(token, "~1", "/"), "~0", "~")
		i, err := strconv.ParseUint(token, 10, 31)
		steps = append(steps, Step{Key: key, Index: int(i), IsIndex: err == nil})
	}
	return steps
}

// next reads the step at the start of s. Its length is 0 if there is none.
func next(s string, first bool) (step Step, length int) {
	switch {
	case strings.HasPrefix(s, `["`):
		dec := json.NewDecoder(strings.NewReader(s[1:]))
		if dec.Decode(&step.Key) != nil {
			return Step{}, 0
		}
		if end := 1 + int(dec.InputOffset()); strings.HasPrefix(s[end:], "]") {
			return step, end + 1
		}
	case s[0] == '[':
		digits, _, closed := strings.Cut(s[1:], "]")
		if i, err := strconv.ParseUint(digits, 10, 31); closed && err == nil {
			return Step{Index: int(i), IsIndex: true}, len(digits) + 2
		}
	case first:
		n := bareLen(s)
		return Step{Key: s[:n]}, n
	case s[0] == '.':
		if n := bareLen(s[1:]); n > 0 {
			return Step{Key: s[1 : 1+n]}, 1 + n
		}
	}
	return Step{}, 0
}

// bareLen returns how much of the start of s can stand in a path without quotes.
func bareLen(s string) int {
	for i := range len(s) {
		c := s[i]
		if bare := 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '_' || c == '-'; !bare {
			return i
		}
	}
	return len(s)
}
