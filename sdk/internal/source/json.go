package source

import (
	"encoding/json"
	"regexp"
	"strings"
)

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
