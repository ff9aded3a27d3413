package tree_test

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/capigen/capigen/sdk/unstable/tree"
)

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
