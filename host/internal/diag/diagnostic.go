package diag

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Severity says whether a diagnostic stops the run.
type Severity string

// The severities.
const (
	SeverityError   Severity = "error"
	SeverityWarning Severity = "warning"
)

// Consent is the part that the user's acceptance has in a diagnostic.
type Consent int

// The zero Consent is that of an error that nothing excuses, and of an ordinary warning.
const (
	// Acceptable is an error that --accept or acceptWarnings lets pass.
	Acceptable Consent = iota + 1
	// AcceptableByFlag is like Acceptable, but is best not accepted in a file: there is none yet, or it would hide the next one too.
	AcceptableByFlag
	// AcceptableOnceMended is like AcceptableByFlag, for an error that stays when the user has followed its hint.
	AcceptableOnceMended
	// Accepted is a warning that --accept has let pass. It fails no strict run.
	Accepted
)

// A Diagnostic is an error or a warning, at the place where the user wrote its cause. It holds
// no secret, but its text is the user's or a provider's: see [Printable].
type Diagnostic struct {
	Severity Severity `json:"severity"`
	Code     string   `json:"code"`
	Summary  string   `json:"summary"`
	// Path is the field path as the user spelled it. It is empty for the whole file.
	Path string `json:"path,omitempty"`
	Hint string `json:"hint,omitempty"`

	File string `json:"file,omitempty"`
	// Line and Column start at 1. They are 0 for the whole file.
	Line   int `json:"line,omitempty"`
	Column int `json:"column,omitempty"`
	// Source is that line, with anything that may be secret masked.
	Source string `json:"source,omitempty"`
	// Caret is the offset of Column in Source.
	Caret int `json:"-"`

	// NamedPath is Path with a name in place of an index that may move, as in pools[batch].platform.
	// It is empty if there is no such name.
	NamedPath string `json:"-"`
	// Consent is what the user can do, or has done, to go on in spite of it.
	Consent Consent `json:"-"`
}

// IsError reports whether d stops the run, unless it is accepted.
func (d Diagnostic) IsError() bool { return d.Severity == SeverityError }

// CanBeAccepted reports whether d is a warning, or an error that the user may accept.
func (d Diagnostic) CanBeAccepted() bool { return !d.IsError() || d.Consent != 0 }

// String returns the diagnostic for a terminal, in one or more whole lines:
//
//	install-config.yaml:14:7: error: controlPlane.replica: unknown field [unknown-field]
//	   14 |       replica: 3
//	      |       ^ did you mean "replicas"?
func (d Diagnostic) String() string {
	return d.Render(func(s Severity) string { return string(s) })
}

// Render is [Diagnostic.String] with the severity in a style, such as a color.
func (d Diagnostic) Render(style func(Severity) string) string {
	var b strings.Builder
	switch {
	case d.Line > 0:
		fmt.Fprintf(&b, "%s:%d:%d: ", Printable(d.File), d.Line, d.Column)
	case d.File != "":
		b.WriteString(Printable(d.File) + ": ")
	}
	b.WriteString(style(d.Severity) + ": ")
	if d.Path != "" {
		b.WriteString(Printable(d.Path) + ": ")
	}
	fmt.Fprintf(&b, "%s [%s]\n", Printable(d.Summary), d.Code)

	number := fmt.Sprintf("%5d", d.Line)
	margin, mark := strings.Repeat(" ", len(number))+" | ", ""
	if source := []rune(d.Source); len(source) > 0 {
		fmt.Fprintf(&b, "%s | %s\n", number, Printable(d.Source))
		before := Printable(string(source[:min(d.Caret, len(source))]))
		margin, mark = margin+strings.Repeat(" ", utf8.RuneCountInString(before)), "^ "
	} else if d.Hint == "" {
		return b.String()
	}
	for line := range strings.SplitSeq(d.Hint, "\n") {
		b.WriteString(strings.TrimRight(margin+mark+Printable(line), " ") + "\n")
		mark = strings.Repeat(" ", len(mark))
	}
	return b.String()
}

// Printable returns s as one line that cannot control a terminal or hide its own
// text: each control or invisible character is written as its Go escape.
func Printable(s string) string {
	if utf8.ValidString(s) && !strings.ContainsFunc(s, func(r rune) bool { return !unicode.IsPrint(r) }) {
		return s
	}
	var b strings.Builder
	for _, r := range s {
		if unicode.IsPrint(r) {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return b.String()
}
