// Package text deals with text as people save and type it.
package text

import (
	"bytes"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// Decode returns a file's text as UTF-8 with LF line ends and no byte order
// mark. It reads UTF-16 and UTF-32 in either byte order, with or without a mark.
// Anything else is taken for UTF-8, and is not checked.
func Decode(data []byte) []byte {
	if enc := wideEncoding(data); enc != nil {
		// These decoders do not fail: they write U+FFFD for what they cannot read.
		data, _ = enc.NewDecoder().Bytes(data)
	}
	data = bytes.TrimLeft(data, "\ufeff")
	if bytes.IndexByte(data, '\r') >= 0 {
		data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
		data = bytes.ReplaceAll(data, []byte("\r"), []byte("\n"))
	}
	return data
}

// wideEncoding follows YAML 1.2, section 5.2: without a mark, the zero bytes of
// a first ASCII character tell the encoding.
func wideEncoding(data []byte) encoding.Encoding {
	if len(data) < 2 {
		return nil
	}
	little := data[0] == 0xff && data[1] == 0xfe || data[0] != 0 && data[1] == 0
	switch {
	case len(data) >= 4 && data[0] == 0 && data[1] == 0:
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case len(data) >= 4 && little && data[2] == 0 && data[3] == 0:
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case little:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case data[0] == 0xfe && data[1] == 0xff || data[0] == 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}
