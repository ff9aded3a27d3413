package source

import (
	"errors"
	"fmt"
	"strings"

	"go.yaml.in/yaml/v4"
)

// explain turns the parser's error into one for people. Where the parser would
// repeat the user's text, which may be a password, it says something else.
func (f *File) explain(err error) *Error {
	var load *yaml.LoadError
	if !errors.As(err, &load) {
		return &Error{Position: Position{1, 1}, Code: CodeSyntax, Summary: "not valid YAML"}
	}
	at, context := markPosition(load.Mark), markPosition(load.ContextMark)
	e := &Error{Position: at, Code: CodeSyntax, Summary: "not valid YAML: " + load.Message}
	has := func(part string) bool { return strings.Contains(load.Message, part) }
	indent := func(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t-"))] }

	switch {
	case has("exceeded max depth"):
		return tooDeep(at)
	case has("anchor"):
		e.Summary, e.Hint = "not valid YAML: an alias names no earlier anchor", `put quotes around a value that starts with "*"`
	case load.Stage != yaml.ScannerStage && load.Stage != yaml.ParserStage:
		e.Summary, e.Hint = "not valid YAML: a value does not fit its tag", `put quotes around a value that starts with "!"`
	case strings.Contains(indent(f.line(at.Line)), "\t"):
		e.Summary, e.Hint = "not valid YAML: a tab is used to indent", "indent with spaces"
	case strings.HasPrefix(f.line(at.Line), "```"):
		e.Summary, e.Hint = "not valid YAML: this is a Markdown code fence", "remove the lines that start with ```"
	case strings.Contains(f.text, "\n=======\n"):
		e.Summary, e.Hint = "not valid YAML: the file has merge conflict markers", "finish the merge"
	case strings.Contains(load.ContextMsg, "quoted scalar") && (has("end of stream") || has("document indicator")):
		e.Position, e.Summary = context, "not valid YAML: this quote is never closed"
	case has("unknown escape"):
		e.Hint = `between double quotes a backslash starts an escape: use single quotes`
	case has("could not find expected ':'"):
		e.Position, e.Hint = context, `a key needs ": " after it, and the further lines of a value must be indented`
	case has("mapping values are not allowed"):
		e.Hint = `check the indentation here and the ":" on the line above, and put quotes around a value that has ": " in it`
	case has("cannot start any token"):
		e.Hint = "put quotes around a value that starts with a character such as @, % or `"
	case load.ContextMsg != "" && context.Line != at.Line:
		what := strings.TrimPrefix(strings.TrimPrefix(load.ContextMsg, "while parsing "), "while scanning ")
		e.Hint = fmt.Sprintf("this is in %s that starts on line %d: check its indentation, quotes and brackets", what, context.Line)
	}
	return e
}

func markPosition(m yaml.Mark) Position { return Position{max(m.Line, 1), max(m.Column, 1)} }
