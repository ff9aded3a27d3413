package e2e

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// markers are made-up secrets that can be recognized in any output, by the name of the input that holds each.
type markers map[string]string

// of returns a new marker for an input. Those that it had before are still looked for.
func (m markers) of(input string) string {
	for m[input] != "" {
		input += "'"
	}
	sum := sha256.Sum256([]byte(input))
	m[input] = "zq" + hex.EncodeToString(sum[:6])
	return m[input]
}

var placeholder = regexp.MustCompile(`<[a-z-]+>`)

// fill replaces each <input> in a text with a new marker.
func (m markers) fill(text string) string {
	return placeholder.ReplaceAllStringFunc(text, func(p string) string { return m.of(strings.Trim(p, "<>")) })
}

// in returns the inputs whose markers are in a text, as they are or in base64.
func (m markers) in(text string) (inputs []string) {
	for input, marker := range m {
		// In base64, a marker has one of three forms, by how many bytes come before it.
		forms := []string{marker}
		for skip := range 3 {
			forms = append(forms, base64.StdEncoding.EncodeToString([]byte(marker[skip:skip+12])))
		}
		if slices.ContainsFunc(forms, func(form string) bool { return strings.Contains(text, form) }) {
			inputs = append(inputs, input)
		}
	}
	slices.Sort(inputs)
	return inputs
}

// wantNone fails the test for each line of the text that gives a marker away.
func (m markers) wantNone(t *testing.T, where, text string) {
	t.Helper()
	heading := ""
	for line := range strings.Lines(text) {
		if !strings.HasPrefix(line, " ") {
			heading = line
		}
		if inputs := m.in(line); len(inputs) > 0 {
			t.Errorf("%s shows %q:\n%s", where, inputs, strings.Join(slices.Compact([]string{heading, line}), ""))
		}
	}
}

func TestMarkersAreFoundInAnyForm(t *testing.T) {
	t.Parallel()
	m := markers{}
	secret := m.fill("<password>")
	m.of("password")
	wantEqual(t, "in plain text", m.in("a"+secret+"b"), []string{"password"})
	for _, before := range []string{"", "u", "us", "user:"} {
		wantEqual(t, "in base64 after "+before, m.in(base64.StdEncoding.EncodeToString([]byte(before+secret+"\n"))), []string{"password"})
	}
}
