// Package text deals with text as people save and type it.
package text

import (
	"bytes"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns a file's text as UTF-8 with LF line ends and no byte order mark.
// A file with no UTF-16 mark is taken for UTF-8, and is not checked.
func Decode(data []byte) []byte {
	// The decoder does not fail: it writes U+FFFD for what it cannot read.
	data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	data = bytes.TrimLeft(data, "\ufeff") // a tool that adds a mark may add a second
	if bytes.ContainsRune(data, '\r') {
		data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
		data = bytes.ReplaceAll(data, []byte("\r"), []byte("\n"))
	}
	return data
}
