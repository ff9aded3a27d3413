package diff

import (
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
)

// These are in bytes. GitHub takes 65,536 characters, which leaves a job room for lines of its own.
const (
	commentSize = 60_000
	tableSize   = 15_000
	notesSize   = 4_000
	// restSize is for the names of the clusters that get no section.
	restSize = 10_000
)

// Markdown prints results as one pull-request comment, of at most [commentSize] bytes.
// Whatever a user or a provider wrote is inside code, where it can neither format nor mention.
type Markdown struct {
	Out io.Writer

	table       table
	groups      []*group
	bySignature map[[sha256.Size]byte]*group
	notes       []string
	trouble     []string
}

// Print implements [Printer].
func (m *Markdown) Print(r Result) error {
	for _, note := range r.Notes {
		m.notes = append(m.notes, "- "+codeSpan(r.Cluster)+": "+codeSpan(note)+"\n")
	}
	if r.Action == Failed {
		m.trouble = append(m.trouble, troubleItem(r))
		return nil
	}
	if r.Action == Unchanged || r.Action == Skipped {
		return nil
	}
	m.table.add(r)
	if m.bySignature == nil {
		m.bySignature = map[[sha256.Size]byte]*group{}
	}
	signature := r.signature()
	g := m.bySignature[signature]
	if g == nil {
		// The more groups, the less room each can get, so memory hardly grows with the fleet.
		g = newGroup(r, budget(max(commentSize/(len(m.groups)+1), 4000)))
		m.groups = append(m.groups, g)
		m.bySignature[signature] = g
	}
	g.clusters = append(g.clusters, r.Cluster)
	return nil
}

// Close implements [Printer].
func (m *Markdown) Close(totals Totals, complete bool) error {
	last := fmt.Sprintf("**In all:** %s.\n", &totals)
	if !complete {
		last = "**capigen could not compare every cluster.** Its log says why.\n"
	}
	start := section("### Not compared", m.trouble, troubleSize) + m.table.render(tableSize)
	end := section("Notes, which are not differences:", m.notes, notesSize) + last
	_, err := io.WriteString(m.Out, start+m.sections(budget(commentSize-len(start)-len(end)))+end)
	return err
}

// sections spends the room on the groups' heads, the dangerous ones first, and then on patches.
func (m *Markdown) sections(room budget) string {
	const leftOutNote = "The diffs of %d objects would not fit in a comment. `capigen diff` without `--format` shows all.\n\n"
	groups := dangerousFirst(m.groups, func(g *group) bool { return len(g.warnings) > 0 })
	var heads []string
	for _, g := range groups {
		heads = append(heads, g.head())
	}
	room -= budget(len(leftOutNote) + 20)
	heads = new(room - restSize).fitting(heads)
	rest := renderRest(groups[len(heads):])
	room -= budget(len(strings.Join(heads, "")) + len(rest))
	share(groups[:len(heads)], room)

	var b strings.Builder
	leftOut := 0
	for i, g := range groups {
		if i < len(heads) {
			b.WriteString(heads[i] + strings.Join(g.shown, ""))
		}
		leftOut += (g.changes - len(g.shown)) * len(g.clusters)
	}
	b.WriteString(rest)
	if leftOut > 0 {
		fmt.Fprintf(&b, leftOutNote, leftOut)
	}
	return b.String()
}

// share lets the groups take turns at showing a patch, so that a large one cannot crowd out the others.
func share(groups []*group, room budget) {
	for turn := 0; len(groups) > 0; turn++ {
		groups = slices.DeleteFunc(slices.Clone(groups), func(g *group) bool { return turn >= len(g.details) })
		for _, g := range groups {
			if room.take(g.details[turn]) {
				g.shown = append(g.shown, g.details[turn])
			}
		}
	}
}

// renderRest sums up the groups that get no section, in at most restSize bytes. No kind of danger goes unsaid.
func renderRest(groups []*group) string {
	if len(groups) == 0 {
		return ""
	}
	var all []string
	byCode := map[string][]string{}
	for _, g := range groups {
		all = append(all, g.clusters...)
		for _, w := range g.warnings {
			byCode[w.Code] = append(byCode[w.Code], g.clusters...)
		}
	}
	room := budget(restSize/(len(byCode)+1) - 100)
	var dangers []string
	for _, code := range slices.Sorted(maps.Keys(byCode)) {
		dangers = append(dangers, codeSpan(code)+": "+list(slices.Compact(slices.Sorted(slices.Values(byCode[code]))), room))
	}
	return fmt.Sprintf("### %d more clusters\n\n%s\n\n", len(all), list(all, room)) + caution(dangers)
}
