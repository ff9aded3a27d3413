package fieldpath_test

import (
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/capigen/capigen/sdk/unstable/fieldpath"
)

func TestParse(t *testing.T) {
	t.Parallel()
	got, err := fieldpath.Parse(`compute[12].tags["a.b/\"c\"]"].x-y`)
	want := []fieldpath.Step{{Key: "compute"}, {Index: 12, IsIndex: true}, {Key: "tags"}, {Key: `a.b/"c"]`}, {Key: "x-y"}}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("error %v, difference:\n%s", err, diff)
	}
	for _, path := range []string{".a", "a.", "a..b", "a[", "a[]", "a[-1]", "a[x]", `a["b`, `a["b"`, "a b", "a[0]b", "a[99999999999]"} {
		if steps, err := fieldpath.Parse(path); err == nil {
			t.Errorf("Parse(%q) = %v, want an error", path, steps)
		}
	}
}

func TestWithin(t *testing.T) {
	t.Parallel()
	for pair, want := range map[[2]string]bool{
		{"a.b", "a"}: true, {"a[0]", "a"}: true, {"a", "a"}: true, {"a", ""}: true,
		{"ab", "a"}: false, {"a", "a.b"}: false, {"a[10]", "a[1]"}: false,
	} {
		if got := fieldpath.Within(pair[0], pair[1]); got != want {
			t.Errorf("Within(%q, %q) = %t", pair[0], pair[1], got)
		}
	}
}

// Any key survives being written into a path, and no text makes Parse panic.
func FuzzKey(f *testing.F) {
	for _, key := range []string{"", "plain", "a.b", `"]`, "0", "\n", "é<", `a["b"][0]`} {
		f.Add(key)
	}
	f.Fuzz(func(t *testing.T, key string) {
		_, _ = fieldpath.Parse(key)
		if !utf8.ValidString(key) {
			return
		}
		got, err := fieldpath.Parse(fieldpath.Key(fieldpath.Key("", key), key))
		if diff := cmp.Diff([]fieldpath.Step{{Key: key}, {Key: key}}, got); err != nil || diff != "" {
			t.Errorf("error %v, difference:\n%s", err, diff)
		}
	})
}

func TestSet(t *testing.T) {
	t.Parallel()
	set := fieldpath.NewSet([]string{"a.b[1]", `c["d"]`, "malformed."})
	for path, want := range map[string][2]bool{ // covers, touches
		"a.b[1]": {true, true}, "a.b[1].x": {true, true}, "c.d": {true, true}, "a.b": {false, true}, "": {false, true},
		"a.b[10]": {}, "ab": {}, "malformed": {},
	} {
		if got := [2]bool{set.Covers(path), set.Touches(path)}; got != want {
			t.Errorf("%q: got %v, want %v", path, got, want)
		}
	}
}
