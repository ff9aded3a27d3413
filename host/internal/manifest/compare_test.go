package manifest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/capigen/capigen/host/internal/manifest"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

func TestCompare(t *testing.T) {
	t.Parallel()
	show := func(n *tree.Node) []byte {
		if n == nil {
			return nil
		}
		return n.AppendJSON(nil)
	}
	for _, c := range []struct{ before, after, want string }{
		{`{"a":1,"b":[2]}`, `{"b":[2],"a":1}`, ""},
		{`{"b":1,"a":"1"}`, `{"a":1,"b":2}`, `a "1">1; b 1>2`},
		{`{"a":{"x/y":1,"z":{}}}`, `{}`, `a["x/y"] 1>; a.z {}>`},
		{`{"a":{}}`, `{"a":{"b":null}}`, "a.b >null"},
		{`{"a":[1]}`, `{"a":[2,{"b":3}]}`, "a[0] 1>2; a[1].b >3"},
		{`{"a":[1]}`, `{"a":{"b":1}}`, `a [1]>{"b":1}`},
	} {
		var got []string
		for _, d := range manifest.Compare(parse(t, c.before), parse(t, c.after)) {
			got = append(got, fmt.Sprintf("%s %s>%s", d.Path, show(d.Before), show(d.After)))
		}
		if strings.Join(got, "; ") != c.want {
			t.Errorf("%s against %s: got %q, want %q", c.before, c.after, got, c.want)
		}
	}
}

func TestPatch(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ from, to, want string }{
		{`{"a":1,"b":2}`, `{"a":3,"b":2}`, `{"a":3}`},
		{`{"a":{"b":1,"c":2}}`, `{"a":{"c":2,"d":1.50}}`, `{"a":{"d":1.50,"b":null}}`},
		{`{"a":[1,2]}`, `{"a":[{"b":1},null]}`, `{"a":[{"b":1},null]}`},
		{`{"a":[1]}`, `{"a":{"b":{}}}`, `{"a":{"b":{}}}`},
		{`{"a":{"b":1}}`, `{"a":"text"}`, `{"a":"text"}`},
	} {
		if got := manifest.Patch(parse(t, c.from), parse(t, c.to)).AppendJSON(nil); string(got) != c.want {
			t.Errorf("from %s to %s: got %s, want %s", c.from, c.to, got, c.want)
		}
	}
}

func parse(t *testing.T, text string) *tree.Node {
	t.Helper()
	n, err := tree.ParseJSON([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return n
}
