package tree_test

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	yaml12 "go.yaml.in/yaml/v4"
	yaml11 "sigs.k8s.io/yaml"

	"github.com/capigen/capigen/sdk/unstable/tree"
)

func TestYAMLLayout(t *testing.T) {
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
	if diff := cmp.Diff(want, string(root.AppendYAML(nil))); diff != "" {
		t.Error(diff)
	}
}

func TestParseJSONRefuses(t *testing.T) {
	t.Parallel()
	nested := func(n int) string { return strings.Repeat("[", n) + strings.Repeat("]", n) }
	parse(t, nested(100))
	for text, want := range map[string]string{`{"a":}`: "not valid JSON", "\"\xff\"": "not valid UTF-8",
		nested(101): "nested more than 100 levels deep"} {
		if _, err := tree.ParseJSON([]byte(text)); err == nil || err.Error() != want {
			t.Errorf("%.20q: got %v, want %s", text, err, want)
		}
	}
	if err := parse(t, `{"a":{"b":1,"c":2,"b":3}}`).Sort(); err == nil || !strings.Contains(err.Error(), `"b" is repeated`) {
		t.Errorf("got %v for a repeated key", err)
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

func TestYAMLReadsBackAsTheJSON(t *testing.T) {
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
	text := parse(t, string(data)).AppendYAML(nil)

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

func FuzzParseJSON(f *testing.F) {
	for _, text := range []string{`{"a":[1,-2.5e3,true,null,"\u00e9\"\\"], "b" : {}}`, ` 7 `, `"\ud800"`, `[[],[{}]]`} {
		f.Add([]byte(text))
	}
	for text := range strings.SplitSeq(`|{|[1,]|[,1]|[1 2]|{"a" 1}|{"a":1,}|{a:1}|[1}|01|1.|tru|"a|"\|"\x"|1 1|"`+"\t\"", "|") {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		root, err := tree.ParseJSON(data)
		tooDeep := err != nil && strings.HasPrefix(err.Error(), "nested") && len(data) > tree.MaxDepth
		if valid := json.Valid(data) && utf8.Valid(data); valid != (err == nil) && !tooDeep {
			t.Fatalf("got %v for %q, whose validity is %t", err, data, valid)
		}
		var want any
		if err != nil || json.Unmarshal(data, &want) != nil {
			return
		}
		if diff := cmp.Diff(want, decode(t, root.AppendJSON(nil))); diff != "" {
			t.Error(diff)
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

func TestACloneSharesNothing(t *testing.T) {
	t.Parallel()
	const text = `{"own":{"list":[1,{"a":2}]},"last":4}`
	root := parse(t, text)
	clone := root.Clone()
	clone.Get("own", "list").Children[1].Set("a", tree.NewInt(5))
	clone.Get("own").Set("new", tree.NewInt(7))
	if got, want := string(clone.AppendJSON(nil)), `{"own":{"list":[1,{"a":5}],"new":7},"last":4}`; got != want {
		t.Errorf("the clone is %s, want %s", got, want)
	}
	if got := string(root.AppendJSON(nil)); got != text {
		t.Errorf("the original became %s", got)
	}
}
