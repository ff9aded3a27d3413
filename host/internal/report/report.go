// Package report prints diagnostics for people, for programs and for GitHub Actions.
package report

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/capigen/capigen/sdk/driver"
)

// A Printer prints a run's diagnostics as they come.
type Printer interface {
	Print(d driver.Diagnostic) error
	// Close ends the output. valid is whether the run had no error.
	Close(valid bool) error
}

// Text prints diagnostics for people.
type Text struct {
	Out   io.Writer
	Color bool
}

// Print implements [Printer].
func (t Text) Print(d driver.Diagnostic) error {
	style := func(s driver.Severity) string { return string(s) }
	if t.Color {
		style = colored
	}
	_, err := io.WriteString(t.Out, d.Render(style))
	return err
}

func colored(s driver.Severity) string {
	if s == driver.SeverityWarning {
		return "\x1b[1;33m" + string(s) + "\x1b[0m"
	}
	return "\x1b[1;31m" + string(s) + "\x1b[0m"
}

// Close implements [Printer].
func (Text) Close(bool) error { return nil }

// JSON prints one document: {"diagnostics": […], "valid": true}.
type JSON struct {
	Out     io.Writer
	started bool
}

const jsonStart = `{"diagnostics": [`

// Print implements [Printer].
func (j *JSON) Print(d driver.Diagnostic) error {
	data, err := json.Marshal(d)
	if err != nil {
		return err
	}
	lead := ","
	if !j.started {
		lead, j.started = jsonStart, true
	}
	_, err = fmt.Fprintf(j.Out, "%s\n  %s", lead, escapeUnprintable(string(data)))
	return err
}

// Close implements [Printer].
func (j *JSON) Close(valid bool) error {
	lead := "\n"
	if !j.started {
		lead = jsonStart
	}
	_, err := fmt.Fprintf(j.Out, "%s], \"valid\": %t}\n", lead, valid)
	return err
}

// escapeUnprintable escapes the control characters that JSON allows raw but a terminal obeys.
func escapeUnprintable(compactJSON string) string {
	var b strings.Builder
	for _, r := range compactJSON {
		if unicode.IsPrint(r) {
			b.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&b, `\u%04x`, unit)
		}
	}
	return b.String()
}

// GitHub prints workflow commands, which GitHub Actions shows as annotations.
type GitHub struct {
	Out io.Writer
}

// Print implements [Printer].
func (g GitHub) Print(d driver.Diagnostic) error {
	// These are the escapes of the Actions toolkit. Printable leaves no line break.
	message := strings.NewReplacer("%", "%25")
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")

	var properties []string
	if d.File != "" {
		properties = append(properties, "file="+property.Replace(driver.Printable(strings.TrimPrefix(d.File, "./"))))
	}
	if d.Line > 0 {
		properties = append(properties, fmt.Sprintf("line=%d,col=%d", d.Line, d.Column))
	}
	properties = append(properties, "title="+d.Code)

	lines := []string{d.Summary}
	if d.Path != "" {
		lines[0] = d.Path + ": " + d.Summary
	}
	if d.Hint != "" {
		lines = append(lines, strings.Split(d.Hint, "\n")...)
	}
	for i, line := range lines {
		lines[i] = message.Replace(driver.Printable(line))
	}
	_, err := fmt.Fprintf(g.Out, "::%s %s::%s\n", d.Severity, strings.Join(properties, ","), strings.Join(lines, "%0A"))
	return err
}

// Close implements [Printer].
func (GitHub) Close(bool) error { return nil }
