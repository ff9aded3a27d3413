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

// joinValues makes a list of JSON objects that follow one another, as jq prints them.
// Every line keeps its number. It returns any other text as it is.
func joinValues(s string) string {
	if !strings.HasPrefix(strings.TrimSpace(s), "{") {
		return s
	}
	var values []string
	start := 0
	for decoder := json.NewDecoder(strings.NewReader(s)); decoder.More(); {
		if decoder.Decode(new(json.RawMessage)) != nil {
			return s
		}
		end := int(decoder.InputOffset())
		values, start = append(values, s[start:end]), end
	}
	if len(values) < 2 {
		return s
	}
	return "[" + strings.Join(values, ",") + "]" + s[start:]
}
