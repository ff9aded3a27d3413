package tree

import (
	"bytes"
	"slices"
)

// DeleteKey removes a key and its value from the top of a JSON object, in place and
// without parsing it. The JSON is as encoding/json writes it, and the key needs no escape.
func DeleteKey(object []byte, key string) []byte {
	member := []byte(`"` + key + `":`)
	depth, start := 0, -1
	for i := 0; i < len(object); i++ {
		switch c := object[i]; {
		case c == '"':
			if depth == 1 && bytes.HasPrefix(object[i:], member) {
				start = i
			}
			for i++; object[i] != '"'; i++ {
				if object[i] == '\\' {
					i++
				}
			}
		case c == '{' || c == '[':
			depth++
		case start >= 0 && depth == 1 && c == ',':
			return slices.Delete(object, start, i+1)
		case start >= 0 && depth == 1 && c == '}':
			return append(bytes.TrimSuffix(object[:start], []byte(",")), '}')
		case c == '}' || c == ']':
			depth--
		}
	}
	return object
}
