package source

import (
	"encoding/json"
	"regexp"
	"strings"
)

const noBreakSpace = "\u00a0"

// replaceNoBreakSpaces mends text that was pasted from a web page: no-break spaces
// that indent a line, follow its key or end it. Those inside a value stay. It also
// returns the first line that it changed, or 0.
func replaceNoBreakSpaces(s string) (repaired string, firstLine int) {
	if !strings.Contains(s, noBreakSpace) {
		return s, 0
	}
	layout := regexp.MustCompile(`(?m)^[ \x{a0}-]*("?[\w./-]+"?:[ \x{a0}]+)?|[ \x{a0}]+$`)
	repaired = layout.ReplaceAllStringFunc(s, func(part string) string { return strings.ReplaceAll(part, noBreakSpace, " ") })
	for i := range len(repaired) {
		if repaired[i] != s[i] {
			return repaired, 1 + strings.Count(s[:i], "\n")
		}
	}
	return s, 0
}

// joinSurrogates rewrites the one piece of JSON that is not YAML: a character
// escaped as two halves, "\ud83d\ude00".
func joinSurrogates(s string) string {
	if !strings.Contains(s, `\ud`) && !strings.Contains(s, `\uD`) || !json.Valid([]byte(s)) {
		return s
	}
	escapes := regexp.MustCompile(`\\\\|\\u[dD][89abAB]..\\u[dD][c-fC-F]..`)
	return escapes.ReplaceAllStringFunc(s, func(escape string) string {
		var character string
		if escape == `\\` || json.Unmarshal([]byte(`"`+escape+`"`), &character) != nil {
			return escape
		}
		return character
	})
}
