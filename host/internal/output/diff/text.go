package diff

import (
	"fmt"
	"strings"

	"github.com/capigen/capigen/host/internal/diag"
)

// Text returns the changes as patches, each under a line that names the object. It
// leaves out the result's own notes, and so is empty if nothing differs.
func (r Result) Text() string {
	var b strings.Builder
	head := func(action Action, what string, dangers []Danger, notes []string) {
		fmt.Fprintf(&b, "# %s: %s\n", action, diag.Printable(what))
		for _, danger := range dangers {
			fmt.Fprintf(&b, "# DANGER: %s\n", diag.Printable(danger.Message))
		}
		for _, note := range notes {
			fmt.Fprintf(&b, "# %s\n", diag.Printable(note))
		}
	}
	if len(r.Dangers) > 0 {
		head(r.Action, "cluster "+r.Cluster, r.Dangers, nil)
	}
	for _, c := range r.Changes {
		head(c.Action, c.Object, c.Dangers, c.Notes)
		b.WriteString(c.Patch)
	}
	return b.String()
}
