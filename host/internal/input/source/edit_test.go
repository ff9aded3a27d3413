package source_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/capigen/capigen/host/internal/input/conform"
	"github.com/capigen/capigen/host/internal/input/source"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

func read(root *source.Node) *tree.Node { return new(conform.Reader).Value(root, nil, "") }

func edit(text string, want *tree.Node) ([]byte, error) {
	return source.Edit([]byte(text), source.SmallFile, read, func(content *tree.Node) { *content = *want })
}

// holds returns what a text holds, or nil if it has a mistake.
func holds(text string) *tree.Node {
	file, err := source.Parse([]byte(text), source.SmallFile)
	if err != nil {
		return nil
	}
	var r conform.Reader
	value := r.Value(file.Root, nil, "")
	if slices.ContainsFunc(r.Diagnostics, func(d conform.Diagnostic) bool { return !d.Warning }) {
		return nil
	}
	return value
}

func utf16(text string) string {
	encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

// Each file is edited until it holds what the other does, and must then be the other.
var edits = map[string][2]string{
	"a value":                  {"a:   1  # one\nb: 2\n", "a:   30  # one\nb: 2\n"},
	"quotes":                   {"a: 'x'\nb: \"x\\\"\"\nc: x\n", "a: 'y z'\nb: \"y\"\nc: \"no\"\n"},
	"a value of several lines": {"a: one\n  two\nb: |\n  # text\n  more\nc: 1\n", "a: x\nb: z\nc: 1\n"},
	"no value":                 {"a: # none\nb: {c, d: 1}\n", "a: 1 # none\nb: {c: 2, d: 1}\n"},
	"a key in its place":       {"# top\na: 1 # one\n\n# pools\nz: []\n", "# top\na: 1 # one\nb:\n  c: 2\n\n# pools\nz: []\n"},
	"a first key":              {"- b: 1\n", "- a: 0\n  b: 1\n"},
	"no last line end":         {"a: 1", "a: 1\nb: 2"},
	"a removed key":            {"a:\n  b: 1 # why\n  # and\n  c: 2\nd: 3\n", "# why\n  # and\nd: 3\n"},
	"the last key of all":      {"a: &x # why\n  b: 1\nc: 2\n", "a: &x {} # why\nc: 2\n"},
	"the last item":            {"a:\n- 1 # one\nb: 2\n", "a: []\n# one\nb: 2\n"},
	"other keys":               {"a:\n  b: 1\n", "a:\n  c: 2\n"},
	"items":                    {"a:\n  - x # X\n  - w\n  - z # Z\n", "a:\n  - v\n  - x # X\n  - z # Z\n"},
	"items by name":            {"- name: a\n  k: 1\n- name: b # B\n  k: 2\n", "- name: b # B\n  k: 3\n"},
	"brackets":                 {"a: [x, w, z]\nb: {c: 1, d: 2}\ne: {}\n", "a: [x, z, v]\nb: {c: 1}\ne: {f: [1]}\n"},
	"brackets on many lines":   {"a: [\n  x, # X\n  w # W\n]\n", "a: [\n  x # X\n  # W\n]\n"},
	"JSON":                     {"{\n  \"a\": 1,\n  \"b\": 2\n}\n", "{\n  \"a\": 1, \"c\": \"x\"\n}\n"},
	"an anchor and its alias":  {"a: &n 1\nb: *n\n", "a: &n 2\nb: *n\n"},
	"only an anchor":           {"a: &n 1\nb: *n\n", "a: &n 2\nb: 1\n"},
	"only an alias":            {"a: &m {x: 1, z: 2}\nb: *m\n", "a: &m {x: 1, z: 2}\nb: {<<: *m, z: 3}\n"},
	"a merged key":             {"a: &m {x: 1}\nb:\n  <<: *m\n", "a: &m {x: 1}\nb:\n  <<: *m\n  x: 2\n"},
	"a merged key that goes":   {"a: &m {x: 1, z: 2}\nb:\n  <<: *m\n", "a: &m {x: 1, z: 2}\nb: {z: 2}\n"},
	"only comments":            {"# nothing", "# nothing\na: 1\n"},
	"mixed line ends":          {"\ufeffa: 1\nb: 2\r\n", "\ufeffa: 3\nb: 2\r\nc: 4\r\n"},
	"Latin-1":                  {"a: 1 # gr\xfc\xdfe\nb: 2 # \xe9\n", "a: 3 # gr\xfc\xdfe\n# \xe9\n"},
	"UTF-16":                   {utf16("é: 1 # ü\r\n"), utf16("é: 2 # ü\r\nb: 3\r\n")},
	"no-break spaces":          {"a:\n\u00a0\u00a0b:\u00a01\n", "a:\n\u00a0\u00a0b:\u00a02\n"},
}

func TestEdit(t *testing.T) {
	t.Parallel()
	for name, texts := range edits {
		got, err := edit(texts[0], holds(texts[1]))
		if err != nil || string(got) != texts[1] {
			t.Errorf("%s: got %q (%v), want %q", name, got, err, texts[1])
		}
	}
}

func TestEditKeepsAnAnchorThatIsInUse(t *testing.T) {
	t.Parallel()
	_, err := edit("a: &n 1\nb: *n\n", holds("b: 1"))
	if !errors.Is(err, source.ErrUneditable) {
		t.Errorf("got %v", err)
	}
}

// randomYAML writes a value in any style, with numbered comments.
type randomYAML struct {
	*rand.Rand
	comments int
}

func (r *randomYAML) lineEnd(indent string) string {
	if r.IntN(3) > 0 {
		return "\n" + indent
	}
	r.comments++
	return fmt.Sprintf(" # note %d.\n%s", r.comments, indent)
}

func (r *randomYAML) value(depth int, indent string, flow bool) string {
	if depth == 0 || indent != "" && r.IntN(3) == 0 {
		return []string{"1", "x", "a b", "'# q'", `"\"#"`, "true", `""`, "[]", "{}"}[r.IntN(9)]
	}
	flow = flow || r.IntN(4) == 0
	isMap := indent == "" || r.IntN(2) == 0
	var entries []string
	for _, key := range r.Perm(5)[:1+r.IntN(3)] {
		entry := r.value(depth-1, indent+"  ", flow)
		if isMap {
			entry = fmt.Sprintf("k%d: %s", key, entry)
		} else if !flow {
			entry = "- " + entry
		}
		if !flow {
			entry = r.lineEnd(indent) + entry
		} else if r.IntN(4) == 0 {
			entry = r.lineEnd(indent+" ") + entry
		}
		entries = append(entries, entry)
	}
	switch {
	case !flow:
		return strings.Join(entries, "")
	case isMap:
		return "{" + strings.Join(entries, ", ") + "}"
	}
	return "[" + strings.Join(entries, ", ") + "]"
}

func TestAnyEditKeepsTheComments(t *testing.T) {
	t.Parallel()
	notes := regexp.MustCompile(`# note \d+\.`)
	for seed := range uint64(1500) {
		r := &randomYAML{Rand: rand.New(rand.NewPCG(seed, 0))}
		before, want := r.value(3, "", false), holds(r.value(3, "", false))
		got, err := edit(before, want)
		if err != nil || !holds(string(got)).Equal(want) {
			t.Fatalf("seed %d: %v\n%s\nis to hold %s, and became\n%s", seed, err, before, want.AppendJSON(nil), got)
		}
		had, has := notes.FindAllString(before, -1), notes.FindAllString(string(got), -1)
		if !slices.Equal(had, has) {
			t.Fatalf("seed %d: comments are lost from\n%s\nin\n%s", seed, before, got)
		}
	}
}

// Edit may give up on an odd file, but never gives a wrong one.
func FuzzEdit(f *testing.F) {
	for _, texts := range edits {
		f.Add(texts[0], texts[1])
	}
	f.Fuzz(func(t *testing.T, before, after string) {
		have, want := holds(before), holds(after)
		if have == nil || want == nil {
			return
		}
		got, err := edit(before, want)
		if err != nil {
			return
		}
		file, problem := source.Parse(got, source.SmallFile)
		if problem != nil || !read(file.Root).Equal(want) || have.Equal(want) && string(got) != before {
			t.Errorf("%q became %q (%v)", before, got, problem)
		}
	})
}
