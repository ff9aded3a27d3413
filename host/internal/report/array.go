package report

import (
	"encoding/json"
	"fmt"
	"io"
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
