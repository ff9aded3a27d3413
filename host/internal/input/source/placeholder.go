package source

import (
	"strings"

	"github.com/capigen/capigen/sdk/unstable/text"
)

// CodePlaceholder is the code of a diagnostic about a template that was not filled in.
const CodePlaceholder = "placeholder"

const placeholderSyntax = `\$\{[^{}\n]+\}|\{\{[^\n]*?\}\}|\{%[^\n]*?%\}|<[A-Za-z][-\w .:/]*>`

var (
	placeholder = text.Pattern(placeholderSyntax)
	// A line that has nothing but a placeholder stands for other lines. The parser
	// often notices only later.
	placeholderLine = text.Pattern(`(?m)^[ \t]*(?:` + placeholderSyntax + `)[ \t]*$`)
)

// Placeholder returns the first ${NAME}, {{ name }}, {% tag %} or <name> in text, or "".
func Placeholder(text string) string {
	if !strings.ContainsAny(text, "{<") {
		return ""
	}
	return placeholder().FindString(text)
}

// blameTemplate replaces a syntax error with its cause, if that is a placeholder: one
// on the error's line, or one that is a line of its own just above it.
func (f *File) blameTemplate(err *Error) *Error {
	if err.Code != CodeSyntax {
		return err
	}
	for _, number := range []int{err.Line, err.Line - 1} {
		line := f.line(number)
		if number == err.Line && Placeholder(line) != "" || placeholderLine().MatchString(line) {
			return &Error{
				Position: Position{number, 1}, Code: CodePlaceholder,
				Summary: "not valid YAML: this line has a template's placeholder", Hint: "render the template, and give capigen the result",
			}
		}
	}
	return err
}
