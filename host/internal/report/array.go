package report

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf16"
)

// An Array prints a JSON array an item at a time, each on a line that is safe for a terminal.
type Array struct {
	Out io.Writer
	// Before is the text of the document up to the array.
	Before  string
	started bool
}

// Add prints an item.
func (a *Array) Add(item any) error {
	data, err := json.Marshal(item)
	if err != nil {
		return err
	}
	lead := ","
	if !a.started {
		lead, a.started = a.Before+"[", true
	}
	_, err = fmt.Fprintf(a.Out, "%s\n  %s", lead, escapeUnprintable(string(data)))
	return err
}

// Close ends the array, and the document with the text after it.
func (a *Array) Close(after string) error {
	lead := "\n"
	if !a.started {
		lead = a.Before + "["
	}
	_, err := fmt.Fprintf(a.Out, "%s]%s\n", lead, after)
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
