package diff

import (
	"fmt"
	"html"
	"strings"

	"github.com/capigen/capigen/sdk/driver"
)

// Totals adds up results.
type Totals struct {
	actions            map[Action]int
	unchanged, dangers int
}

// Add counts a result in.
func (t *Totals) Add(r Result) {
	if t.actions == nil {
		t.actions = map[Action]int{}
	}
	t.unchanged += r.Unchanged
	for _, c := range r.Changes {
		t.actions[c.Action]++
		if c.Danger != "" {
			t.dangers++
		}
	}
}

// String returns the one-line summary.
func (t *Totals) String() string {
	s := fmt.Sprintf("%d added, %d changed, %d removed, %d unchanged", t.actions[Added], t.actions[Changed], t.actions[Removed], t.unchanged)
	if t.dangers > 0 {
		s += fmt.Sprintf("; %d dangerous", t.dangers)
	}
	return s
}

// Text returns the changes as unified diffs, each under a line that names the object.
func (r Result) Text() string {
	var b strings.Builder
	for _, c := range r.Changes {
		fmt.Fprintf(&b, "# %s: %s\n", c.Action, driver.Printable(c.Object))
		if c.Danger != "" {
			fmt.Fprintf(&b, "# DANGER: %s\n", driver.Printable(c.Danger))
		}
		if c.Note != "" {
			fmt.Fprintf(&b, "# %s\n", driver.Printable(c.Note))
		}
		b.WriteString(c.Patch)
	}
	return b.String()
}

// Markdown returns the changes as a pull-request comment, dangers first. Whatever a
// user or a provider wrote is inside code, where it can neither format nor mention.
func (r Result) Markdown(cluster string) string {
	if len(r.Changes) == 0 {
		return ""
	}
	var b strings.Builder
	var totals Totals
	totals.Add(r)
	fmt.Fprintf(&b, "### %s: %s\n\n", codeSpan(cluster), &totals)

	if totals.dangers > 0 {
		b.WriteString("> [!CAUTION]\n")
		for _, c := range r.Changes {
			if c.Danger != "" {
				fmt.Fprintf(&b, "> - %s: %s\n", codeSpan(c.Object), codeSpan(c.Danger))
			}
		}
		b.WriteString("\n")
	}
	for _, c := range r.Changes {
		fmt.Fprintf(&b, "<details><summary>%s <code>%s</code></summary>\n\n", c.Action, html.EscapeString(driver.Printable(c.Object)))
		if c.Note != "" {
			b.WriteString(codeSpan(c.Note) + "\n\n")
		}
		if c.Patch != "" {
			fence := backticks(c.Patch, 3)
			b.WriteString(fence + "diff\n" + c.Patch + fence + "\n\n")
		}
		b.WriteString("</details>\n\n")
	}
	return b.String()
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
	run := 0
	for _, r := range text {
		if run++; r != '`' {
			run = 0
		}
		least = max(least, run+1)
	}
	return strings.Repeat("`", least)
}
