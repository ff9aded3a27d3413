package sdk

import (
	"regexp"

	"github.com/capigen/capigen/sdk/unstable/text"
)

// A Format is a rule for text. Unlike the tag `pattern`, it tells the user the rule in words.
type Format struct {
	pattern func() *regexp.Regexp
	words   string
}

// NewFormat returns the Format of a regular expression, which is compiled when it is first used.
// The words complete "must be", as in "1 to 63 lowercase letters".
func NewFormat(pattern, words string) Format { return Format{text.Pattern(pattern), words} }

// Matches reports whether s follows the rule.
func (f Format) Matches(s string) bool { return f.pattern().MatchString(s) }

// Check reports an error unless s follows the rule.
func (f Format) Check(out *Diagnostics, at Path, s string) {
	if !f.Matches(s) {
		out.Error(at, CodeInvalid, "must be %s", f.words)
	}
}
