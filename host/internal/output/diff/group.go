package diff

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"html"
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/diag"
)

// A group is clusters that have the same change. It shows that of the first.
type group struct {
	clusters []string
	action   Action
	totals   Totals
	warnings []warning
	// details has the first of the changes, the dangerous ones before the others,
	// and shown those that the comment has room for.
	details, shown []string
	changes        int
}

// A warning is a danger, with the objects that have it.
type warning struct {
	Danger
	objects []string
}

// newGroup keeps about size bytes of the result's patches.
func newGroup(r Result, size budget) *group {
	g := &group{action: r.Action, changes: len(r.Changes)}
	g.totals.Add(r)
	for _, danger := range r.Dangers {
		g.warnings = append(g.warnings, warning{Danger: danger})
	}
	index := map[Danger]int{}
	for _, c := range r.Changes {
		for _, danger := range c.Dangers {
			if _, known := index[danger]; !known {
				index[danger] = len(g.warnings)
				g.warnings = append(g.warnings, warning{Danger: danger})
			}
			w := &g.warnings[index[danger]]
			w.objects = append(w.objects, c.Object)
		}
	}
	for _, c := range dangerousFirst(r.Changes, func(c Change) bool { return len(c.Dangers) > 0 }) {
		text := details(c)
		if size.take(text) {
			g.details = append(g.details, text)
		}
	}
	return g
}

func dangerousFirst[T any](items []T, isDangerous func(T) bool) []T {
	isRoutine := func(item T) bool { return !isDangerous(item) }
	return append(slices.DeleteFunc(slices.Clone(items), isRoutine), slices.DeleteFunc(slices.Clone(items), isDangerous)...)
}

// signature is the same for results whose objects change in the same fields, from and
// to the same values, with the same dangers. The infra ID does not count, nor what stays.
func (r Result) signature() [sha256.Size]byte {
	lines := []string{string(r.Action)}
	for _, c := range r.Changes {
		what := fmt.Sprintf("%s", c.Fields)
		if len(c.Fields) == 0 {
			_, what, _ = strings.Cut(c.Patch, "\n@@") // without the files' names
		}
		notes := strings.Replace(strings.Join(c.Notes, "\n"), movedFrom+r.prefix, movedFrom, 1)
		lines = append(lines, r.generalize(fmt.Sprintf("%s %q %q %q %q", c.Action, cmp.Or(c.peers, c.Object), c.Dangers, notes, what)))
	}
	slices.Sort(lines)
	return sha256.Sum256([]byte(strings.Join(lines, "\n")))
}

// generalize takes the infra ID out of a text.
func (r Result) generalize(text string) string {
	if r.InfraID == "" {
		return text
	}
	return strings.ReplaceAll(text, r.InfraID, "<infra ID>")
}

// head names the clusters, and their dangers.
func (g *group) head() string {
	what := g.totals.String()
	if g.action != Changed {
		what = string(g.action) + " as a whole; " + what
	}
	head := fmt.Sprintf("### %s: %s\n\n", codeSpan(g.clusters[0]), what)
	if others := g.clusters[1:]; len(others) > 0 {
		head = fmt.Sprintf("### %d clusters with the same change\n\nAs in %s (%s), so in %s.\n\n",
			len(g.clusters), codeSpan(g.clusters[0]), what, list(others, 4000))
	}
	return head + g.caution()
}

// caution has every kind of danger, each in its first few wordings.
func (g *group) caution() string {
	const most = 3
	var items []string
	seen, leftOut := map[string]int{}, 0
	for _, w := range g.warnings {
		seen[w.Code]++
		switch {
		case seen[w.Code] > most:
			leftOut++
		case len(w.objects) == 0:
			items = append(items, codeSpan(w.Message))
		default:
			items = append(items, codeSpan(w.Message)+": "+list(w.objects, 600))
		}
	}
	if leftOut > 0 {
		items = append(items, fmt.Sprintf("and %d more of these kinds", leftOut))
	}
	return caution(items)
}

func details(c Change) string {
	name := html.EscapeString(diag.Printable(c.Object))
	blocks := []string{fmt.Sprintf("<details><summary>%s <code>%s</code></summary>", c.Action, name)}
	for _, note := range c.Notes {
		blocks = append(blocks, codeSpan(note))
	}
	if c.Patch != "" {
		fence := backticks(c.Patch, 3)
		blocks = append(blocks, fence+"diff\n"+c.Patch+fence)
	}
	return strings.Join(blocks, "\n\n") + "\n\n</details>\n\n"
}
