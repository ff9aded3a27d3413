package clouds

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

// Whatever is read from a file must be read again, unchanged, from the Secret.
// The provider's tests cover the rest of this package, from the user's side.
func FuzzEntrySurvivesTheSecret(f *testing.F) {
	f.Add("clouds: {a: {verify: off, regions: [1, {name: b, values: {key: k}}], auth: {password: 0123, x: y}}}")
	f.Add(
		"b: &b {password: \"\\t'\\\" #\\n\\x7f\\u2028\"}\nclouds:\n  a:\n    auth:\n      <<: *b\n      token: |\n        two\n        lines\n",
	)
	read := func(data []byte) (settings, *Problem) {
		var r reader
		entry := r.entry(new(r.entries(data, "clouds")["a"]))
		return entry, r.problem
	}
	f.Fuzz(func(t *testing.T, file string) {
		entry, problem := read([]byte(file))
		if problem != nil {
			return
		}
		written, err := (&Cloud{entry: entry}).YAML("a", "")
		if err != nil {
			t.Fatal(err)
		}
		again, problem := read(written)
		if diff := cmp.Diff(entry, again); problem != nil || diff != "" {
			t.Errorf("%v (-read +read again):\n%s\nfrom:\n%s", problem, diff, written)
		}
	})
}
