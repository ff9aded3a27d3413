package diff

import (
	"fmt"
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
