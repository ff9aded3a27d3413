package sdktest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
)

// A Result is what the user would get.
type Result struct {
	// Diagnostics are the host's and the provider's, in the order of their lines. An error that
	// a user can accept is a warning here, as the provider has reported it.
	Diagnostics []Diagnostic
	// InfraID, Objects and the rest are empty if the cluster was refused.
	InfraID string
	Objects []*Object
	// Notes are advice that is about no one line.
	Notes []string
	// OmittedSecrets counts the Secrets that [Options.OmitSecrets] has dropped.
	OmittedSecrets int
	// AccountSource is where the cloud account came from, if that was this machine.
	AccountSource string

	// NewFacts is the content of facts.yaml after [Harness.Discover], and FactsPatch how that has changed.
	NewFacts   []byte
	FactsPatch string
}

// A Diagnostic is an error or a warning.
type Diagnostic struct {
	// Severity is "error" or "warning".
	Severity, Code, Path, Summary, Hint, File string
	Line                                      int
	// Text is all of it, as capigen prints it.
	Text string
}

// newResult reads the JSON of generate, validate or discover.
func newResult(tb testing.TB, data []byte) Result {
	tb.Helper()
	var document struct {
		Diagnostics []Diagnostic
		Clusters    []struct {
			Result
			Facts, Patch string
		}
	}
	must(tb, json.Unmarshal(data, &document))
	var r Result
	for _, cluster := range document.Clusters {
		r = cluster.Result
		r.NewFacts, r.FactsPatch = []byte(cluster.Facts), cluster.Patch
	}
	// That warning is about where the objects go, and not about what the provider has done.
	r.Diagnostics = slices.DeleteFunc(document.Diagnostics, func(d Diagnostic) bool { return d.Code == "secret-in-object" })
	return r
}

// Refused reports whether any diagnostic is an error.
func (r Result) Refused() bool {
	return slices.ContainsFunc(r.Diagnostics, func(d Diagnostic) bool { return d.Severity == "error" })
}

// Stdout returns the objects as `capigen generate` prints them.
func (r Result) Stdout() string {
	var b strings.Builder
	for _, o := range r.Objects {
		fmt.Fprintf(&b, "---\n# Source: %s\n%s", o.Path, o.YAML())
	}
	return b.String()
}

// Stderr returns the diagnostics as `capigen generate` prints them.
func (r Result) Stderr() string {
	var b strings.Builder
	for _, d := range r.Diagnostics {
		b.WriteString(d.Text)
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
		got = append(got, d.Severity+" "+d.Path+" "+d.Code)
	}
	slices.Sort(got)
	if want = slices.Sorted(slices.Values(want)); !slices.Equal(got, want) {
		tb.Errorf("got the diagnostics\n\t%s\nwant\n\t%s\nin full:\n%s",
			strings.Join(got, "\n\t"), strings.Join(want, "\n\t"), r.Stderr())
	}
}

// Object returns the one object of that kind whose path contains the text. It ends
// the test if there is not exactly one.
func (r Result) Object(tb testing.TB, kind, inPath string) *Object {
	tb.Helper()
	found := slices.DeleteFunc(slices.Clone(r.Objects), func(o *Object) bool {
		return o.Kind != kind || !strings.Contains(o.Path, inPath)
	})
	if len(found) != 1 {
		tb.Fatalf("found %d objects of kind %s with %q in their paths, want 1\n%s", len(found), kind, inPath, r.Stderr())
	}
	return found[0]
}

// WantField fails the test unless the object has that JSON at the field path.
// An empty want means that it has no such field.
func WantField(tb testing.TB, o *Object, path, want string) {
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
