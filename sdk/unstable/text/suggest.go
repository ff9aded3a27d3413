package text

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// Closest returns the candidate that word is most likely a typo of, or "" if
// none is near. Letter case does not count, and the first of equals wins.
func Closest(word string, candidates []string) string {
	word = strings.ToLower(word)
	best, bestDistance := "", min(max(2, len(word)/3), len(word)-1, 5)+1
	for _, candidate := range candidates {
		if gap := len(word) - len(candidate); max(gap, -gap) >= bestDistance {
			continue
		}
		if d := levenshtein.ComputeDistance(word, strings.ToLower(candidate)); d < bestDistance {
			best, bestDistance = candidate, d
		}
	}
	return best
}

// Or lists words as "a, b or c".
func Or[S ~string](words []S) string {
	var b strings.Builder
	for i, word := range words {
		if i > 0 && i == len(words)-1 {
			b.WriteString(" or ")
		} else if i > 0 {
			b.WriteString(", ")
		}
		b.WriteString(string(word))
	}
	return b.String()
}
