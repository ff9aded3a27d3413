package mergepatch_test

import (
	"testing"

	"github.com/capigen/capigen/sdk/unstable/mergepatch"
	"github.com/capigen/capigen/sdk/unstable/tree"
)

func parse(t *testing.T, text string) *tree.Node {
	t.Helper()
	n, err := tree.ParseJSON([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func TestApply(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ target, patch, want string }{
		{`{"a":1,"b":2}`, `{"a":3}`, `{"a":3,"b":2}`},
		{`{"a":1,"b":2}`, `{"a":null,"c":null}`, `{"b":2}`},
		{`{"a":{"b":1,"c":2}}`, `{"a":{"b":null,"d":1.50}}`, `{"a":{"c":2,"d":1.50}}`},
		{`{"a":[1,2]}`, `{"a":[{"b":1,"c":null},null]}`, `{"a":[{"b":1},null]}`},
		{`{"a":[1]}`, `{"a":{"b":{"c":null}}}`, `{"a":{"b":{}}}`},
		{`{"a":{"b":1}}`, `{"a":"text"}`, `{"a":"text"}`},
	} {
		target := parse(t, c.target)
		if got := mergepatch.Apply(target, parse(t, c.patch)); !got.Equal(parse(t, c.want)) || !target.Equal(parse(t, c.target)) {
			t.Errorf("%s on %s gives %s, and leaves %s", c.patch, c.target, got.AppendJSON(nil), target.AppendJSON(nil))
		}
	}
}

func TestCarry(t *testing.T) {
	t.Parallel()
	// The Go type knows every key but x, and writes z even when it is zero.
	for _, c := range []struct{ data, before, after, want string }{
		{`{"a":1,"x":2}`, `{"a":1,"z":0}`, `{"a":3,"z":0}`, `{"a":3,"x":2}`},
		{`{"a":1.0,"b":1}`, `{"a":1,"b":1}`, `{"a":1}`, `{"a":1.0}`},
		{`{"l":[{"a":1,"x":2}]}`, `{"l":[{"a":1}]}`, `{"l":[{"a":5}]}`, `{"l":[{"a":5,"x":2}]}`},
		{`{"l":[{"a":1,"x":2}]}`, `{"l":[{"a":1}]}`, `{"l":[{"a":5},{"a":1}]}`, `{"l":[{"a":5},{"a":1,"x":2}]}`},
	} {
		if got := mergepatch.Carry(parse(t, c.data), parse(t, c.before), parse(t, c.after)); !got.Equal(parse(t, c.want)) {
			t.Errorf("%s from %s to %s gives %s, want %s", c.data, c.before, c.after, got.AppendJSON(nil), c.want)
		}
	}
}
