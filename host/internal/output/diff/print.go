package diff

import (
	"fmt"
	"io"

	"github.com/capigen/capigen/host/internal/report"
)

// A Printer prints a run's results, which come one cluster at a time.
type Printer = report.Listing[Result, Totals]

// NewJSON returns a printer of one document.
func NewJSON(out io.Writer) Printer { return report.NewJSONListing[Result, Totals](out, "clusters") }

// Totals adds up results. All but Dangerous count objects.
type Totals struct {
	Added     int `json:"added"`
	Changed   int `json:"changed"`
	Removed   int `json:"removed"`
	Unchanged int `json:"unchanged"`
	// Dangerous counts the objects that have a danger, and the clusters that are removed.
	Dangerous int `json:"dangerous"`
}

// Add counts a result in.
func (t *Totals) Add(r Result) {
	t.Unchanged += r.Unchanged
	t.Dangerous += len(r.Dangers)
	counters := map[Action]*int{Added: &t.Added, Changed: &t.Changed, Removed: &t.Removed}
	for _, c := range r.Changes {
		*counters[c.Action]++
		if len(c.Dangers) > 0 {
			t.Dangerous++
		}
	}
}

// Differs reports whether there is any change.
func (t *Totals) Differs() bool { return t.Added+t.Changed+t.Removed+t.Dangerous > 0 }

// String returns the one-line summary.
func (t *Totals) String() string {
	s := fmt.Sprintf("%d added, %d changed, %d removed, %d unchanged", t.Added, t.Changed, t.Removed, t.Unchanged)
	if t.Dangerous > 0 {
		s += fmt.Sprintf("; %d dangerous", t.Dangerous)
	}
	return s
}
