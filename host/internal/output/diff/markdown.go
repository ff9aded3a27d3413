package diff

import (
	"fmt"
	"html"
	"strings"

	"github.com/capigen/capigen/sdk/driver"
)

// A Comment renders results as one pull-request comment. Whatever a user or a
// provider wrote is inside code, where it can neither format nor mention.
type Comment struct {
	size, leftOut int
}

// detailsLimit leaves room for many dangers in the 65,536 characters that GitHub takes.
const detailsLimit = 45_000

// Section returns one cluster's part: its dangers, and the diffs that there is room for.
func (m *Comment) Section(cluster string, r Result) string {
	var totals Totals
	totals.Add(r)
	if len(r.Changes) == 0 || m.size > detailsLimit && totals.dangers == 0 {
		m.leftOut += len(r.Changes)
		return ""
	}
	var b strings.Builder
	fmt.Fprintf(&b, "### %s: %s\n\n", codeSpan(cluster), &totals)
	if totals.dangers > 0 {
		b.WriteString(caution(r.Changes))
	}
	for _, c := range r.Changes {
		if text := details(c); m.size+b.Len()+len(text) <= detailsLimit {
			b.WriteString(text)
		} else {
			m.leftOut++
		}
	}
	m.size += b.Len()
	return b.String()
}

// End returns the comment's last lines.
func (m *Comment) End(totals *Totals) string {
	end := fmt.Sprintf("**In all:** %s.\n", totals)
	if m.leftOut > 0 {
		end += fmt.Sprintf("\nThe diffs of %d objects would not fit in a comment. `capigen diff` without `--format` shows all.\n", m.leftOut)
	}
	return end
}

// caution names each danger once, with its objects.
func caution(changes []Change) string {
	var dangers []string
	objects := map[string][]string{}
	for _, c := range changes {
		if c.Danger != "" && objects[c.Danger] == nil {
			dangers = append(dangers, c.Danger)
		}
		objects[c.Danger] = append(objects[c.Danger], codeSpan(c.Object))
	}
	var b strings.Builder
	b.WriteString("> [!CAUTION]\n")
	for _, danger := range dangers {
		fmt.Fprintf(&b, "> - %s: %s\n", codeSpan(danger), strings.Join(objects[danger], ", "))
	}
	return b.String() + "\n"
}

func details(c Change) string {
	text := fmt.Sprintf("<details><summary>%s <code>%s</code></summary>\n\n", c.Action, html.EscapeString(driver.Printable(c.Object)))
	if c.Note != "" {
		text += codeSpan(c.Note) + "\n\n"
	}
	if c.Patch != "" {
		fence := backticks(c.Patch, 3)
		text += fence + "diff\n" + c.Patch + fence + "\n\n"
	}
	return text + "</details>\n\n"
}

func codeSpan(text string) string {
	text = driver.Printable(text)
	if strings.Contains(text, "`") {
		text = " " + text + " "
	}
	ticks := backticks(text, 1)
	return ticks + text + ticks
}

// backticks returns a run of them, of at least that length, that the text cannot close.
func backticks(text string, least int) string {
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return r != '`' }) {
		least = max(least, len(run)+1)
	}
	return strings.Repeat("`", least)
}
