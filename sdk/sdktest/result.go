package sdktest

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/capigen/capigen/sdk/driver"
)

// A Result is what the user would get.
type Result struct {
	*driver.Result
}

// Stdout returns the objects as `capigen generate` prints them.
func (r Result) Stdout() string { return string(driver.Stream(r.Objects)) }

// Stderr returns the diagnostics as `capigen generate` prints them.
func (r Result) Stderr() string {
	var b strings.Builder
	for _, d := range r.Diagnostics {
		b.WriteString(d.String())
	}
	return b.String()
}

// WantFindings fails the test unless the diagnostics are exactly these, in any
// order. Each is written "severity path code", as in
//
//	"error platform.acme.region missing-field"
func (r Result) WantFindings(tb testing.TB, want ...string) {
	tb.Helper()
	var got []string
	for _, d := range r.Diagnostics {
		got = append(got, string(d.Severity)+" "+d.Path+" "+d.Code)
	}
	slices.Sort(got)
	if want = slices.Sorted(slices.Values(want)); !slices.Equal(got, want) {
		tb.Errorf("got the diagnostics\n\t%s\nwant\n\t%s\nin full:\n%s",
			strings.Join(got, "\n\t"), strings.Join(want, "\n\t"), r.Stderr())
	}
}

// Object returns the one object of that kind whose path contains the text. It ends
// the test if there is not exactly one.
func (r Result) Object(tb testing.TB, kind, inPath string) *driver.Object {
	tb.Helper()
	found := slices.DeleteFunc(slices.Clone(r.Objects), func(o *driver.Object) bool {
		return o.Kind != kind || !strings.Contains(o.Path, inPath)
	})
	if len(found) != 1 {
		tb.Fatalf("found %d objects of kind %s with %q in their paths, want 1\n%s", len(found), kind, inPath, r.Stderr())
	}
	return found[0]
}

// WantField fails the test unless the object has that JSON at the field path.
// An empty want means that it has no such field.
func WantField(tb testing.TB, o *driver.Object, path, want string) {
	tb.Helper()
	if got := o.Field(path); got != want {
		tb.Errorf("%s: %s is %s, want %s", o.Path, path, cmp.Or(got, "absent"), cmp.Or(want, "absent"))
	}
}

// WantText fails the test unless the text contains each of the parts.
func WantText(tb testing.TB, text string, parts ...string) {
	tb.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			tb.Errorf("want %q in:\n%s", part, text)
		}
	}
}
