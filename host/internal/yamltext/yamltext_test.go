package yamltext_test

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	yaml12 "go.yaml.in/yaml/v4"
	yaml11 "sigs.k8s.io/yaml"

	"github.com/capigen/capigen/host/internal/yamltext"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

func TestLayout(t *testing.T) {
	t.Parallel()
	root := parse(t, `{"z":{"list":[{"b":1,"a":[[1,2],[]]},"x",null],"empty":{}},"a":true,"n":1e3,
		"plain":["10.0.0.0/16","192.0.2.1","/dc/vm","a:b","VM Network"],
		"quoted":["no","1","1:20","2024-01-01","a: b","a #b",""," x","é\n\u001b"]}`)
	if err := root.Sort(); err != nil {
		t.Fatal(err)
	}
	want := `a: true
"n": 1.0e+3
plain:
- 10.0.0.0/16
- 192.0.2.1
- /dc/vm
- a:b
- VM Network
quoted:
- "no"
- "1"
- "1:20"
- "2024-01-01"
- "a: b"
- "a #b"
- ""
- " x"
- "é\n\u001B"
z:
  empty: {}
  list:
  - a:
    - - 1
      - 2
    - []
    b: 1
  - x
  - null
`
	if diff := cmp.Diff(want, string(yamltext.Of(root))); diff != "" {
		t.Error(diff)
	}
}

// The pieces of which troublesome text is made.
var pieces = []string{
	"y", "N", "no", "On", "null", "~", "true", "False", "0", "1", "07", "0x1F", "0o7", "0b1", "1_0", ".", "e3", ".inf", ".NaN",
	"2001-12-14", "T21:59:43Z",
	":", ": ", "-", "- ", "?", "#", " ", "\t", "\n", "\r", "'", `"`, `\`, "<<", "=", "&", "*", "!", "|", ">", "%", "@", "`", ",", "[", "]",
	"{", "}", "/",
	"---", "...", "a", "é", "\u0085", "\u00a0", "\u2028", "\ufeff", "\x00", "\x7f", "\U0001F600", "\U000E0001", strings.Repeat("k", 600),
}

func randomText(r *rand.Rand) string {
	var b strings.Builder
	for range r.IntN(5) {
		b.WriteString(pieces[r.IntN(len(pieces))])
	}
	return b.String()
}

func randomValue(r *rand.Rand, depth int) any {
	switch kind := r.IntN(8); {
	case kind == 0 && depth < 4:
		list := []any{}
		for range r.IntN(4) {
			list = append(list, randomValue(r, depth+1))
		}
		return list
	case kind <= 2 && depth < 4:
		m := map[string]any{}
		for range r.IntN(4) {
			m[randomText(r)] = randomValue(r, depth+1)
		}
		return m
	case kind == 3:
		return []any{nil, true, false, 0, -7, 1 << 40, 1.5, 1e21, -2.5e-9}[r.IntN(9)]
	}
	return randomText(r)
}

func TestReadsBackAsTheJSON(t *testing.T) {
	t.Parallel()
	r := rand.New(rand.NewPCG(1, 2))
	for range 10_000 {
		checkRoundTrip(t, map[string]any{randomText(r): randomValue(r, 0)})
	}
}

func FuzzYAMLText(f *testing.F) {
	for _, piece := range pieces {
		f.Add(piece)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if utf8.ValidString(text) {
			checkRoundTrip(t, map[string]any{text: []any{text, map[string]any{text: text}}})
		}
	})
}

// checkRoundTrip asks a YAML 1.1 parser, the one that Kubernetes uses, and a YAML 1.2 one.
func checkRoundTrip(t *testing.T, value any) {
	t.Helper()
	data, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	text := yamltext.Of(parse(t, string(data)))

	via11, err := yaml11.YAMLToJSONStrict(text)
	if err != nil {
		t.Fatalf("YAML 1.1: %v in\n%s", err, text)
	}
	var loaded any
	if err := yaml12.Load(text, &loaded); err != nil {
		t.Fatalf("YAML 1.2: %v in\n%s", err, text)
	}
	via12, err := json.Marshal(loaded)
	if err != nil {
		t.Fatalf("YAML 1.2: %v in\n%s", err, text)
	}
	for _, got := range [][]byte{via11, via12} {
		if diff := cmp.Diff(decode(t, data), decode(t, got)); diff != "" {
			t.Fatalf("%s\nin\n%s", diff, text)
		}
	}
}

// BenchmarkOf runs beside the library that the package stands in for.
func BenchmarkOf(b *testing.B) {
	const machine = `{"kind":"Machine","metadata":{"name":"demo-abcde-master-0","labels":{"example.com/role":"master"}},
		"spec":{"disks":[{"encrypted":true,"size":120,"type":"fast"}],"network":"10.0.0.0/16","zone":"1"}}`
	root, value := parse(b, machine), decode(b, []byte(machine))
	b.Run("tree", func(b *testing.B) {
		for b.Loop() {
			yamltext.Of(root)
		}
	})
	b.Run("library", func(b *testing.B) {
		for b.Loop() {
			if _, err := yaml12.Dump(value); err != nil {
				b.Fatal(err)
			}
		}
	})
}

func parse(tb testing.TB, text string) *tree.Node {
	tb.Helper()
	root, err := tree.ParseJSON([]byte(text))
	if err != nil {
		tb.Fatal(err)
	}
	return root
}

func decode(tb testing.TB, data []byte) (value any) {
	tb.Helper()
	if err := json.Unmarshal(data, &value); err != nil {
		tb.Fatal(err)
	}
	return value
}
