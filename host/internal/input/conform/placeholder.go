package conform

import (
	"fmt"
	"strings"

	"github.com/capigen/capigen/host/internal/input/source"
)

// An unfilled is a placeholder in a key or a value.
type unfilled struct {
	Diagnostic
	text string
	// doubtful is set for part of a secret, which may have that form by chance. It is
	// reported only if the value is invalid.
	doubtful bool
	inSecret bool
}

// notePlaceholder records a placeholder in text, which is n's key or its value.
func (r *Reader) notePlaceholder(n *source.Node, text string, at source.Position) {
	found := source.Placeholder(text)
	if found == "" {
		return
	}
	summary := fmt.Sprintf("%.60s is a placeholder", found)
	if r.inSecret {
		summary = "has a placeholder"
	}
	d := At(n, source.CodePlaceholder, summary, "put the real value in its place, or render the template").AsWarning()
	d.Position = at
	r.placeholders = append(r.placeholders, unfilled{d, found, r.inSecret && found != strings.TrimSpace(text), r.inSecret})
}

// NamePlaceholders reports each placeholder once, in place of the diagnostics that it has
// caused: those at its position, and those that quote it. It is an error if one of them is.
// Call it when all diagnostics are in. isWritten reports whether the value at a path would reach an object.
func (r *Reader) NamePlaceholders(isWritten func(path string, isSecret bool) bool) {
	byPosition, byText := map[source.Position]*unfilled{}, map[string]*unfilled{}
	for i := range r.placeholders {
		p := &r.placeholders[i]
		byPosition[p.Position], byText[p.text] = p, p
	}
	var kept []Diagnostic
	for _, d := range r.Diagnostics {
		cause := byPosition[d.Position]
		if cause == nil {
			cause = byText[source.Placeholder(d.Summary)]
		}
		if cause == nil || cause.doubtful && !d.IsError() {
			kept = append(kept, d)
		} else if d.IsError() {
			cause.Warning = false
		}
	}
	for _, p := range r.placeholders {
		if !p.doubtful || p.IsError() {
			p.Harmless = !isWritten(p.Path, p.inSecret)
			kept = append(kept, p.Diagnostic)
		}
	}
	r.Diagnostics, r.placeholders = kept, nil
}
