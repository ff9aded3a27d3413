package cli

import (
	"fmt"
	"maps"
	"slices"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/pipeline"
	"github.com/capigen/capigen/sdk/driver"
)

// A tally is what a run remembers of its clusters: little, since there may be thousands.
type tally struct {
	skipped int
	// These count the clusters that have an infra ID, a derived one, and that of an earlier cluster.
	identified, derived, sharedIDs int

	statuses map[pipeline.Status]int
	notes    map[string]int
	infraIDs map[string]string   // to the first config that had it
	accounts map[string][]string // to the configs that use it
}

func newTally() *tally {
	return &tally{
		statuses: map[pipeline.Status]int{}, notes: map[string]int{},
		infraIDs: map[string]string{}, accounts: map[string][]string{},
	}
}

// add counts a cluster that is done, and returns any warning about it and an earlier one.
func (t *tally) add(r pipeline.Report) []driver.Diagnostic {
	config := r.Config
	t.statuses[pipeline.Done]++
	for _, note := range r.Notes {
		t.notes[note]++
	}
	if r.InfraID.Derived {
		t.derived++
	}
	if r.AccountSource != "" && !r.Accepts(diag.SharedAccount) {
		t.accounts[r.AccountSource] = append(t.accounts[r.AccountSource], config)
	}
	id := r.InfraID.Value
	if id == "" {
		return nil
	}
	t.identified++
	first, taken := t.infraIDs[id]
	if !taken {
		t.infraIDs[id] = config
	}
	if !taken || r.Accepts(diag.SharedInfraID) {
		return nil
	}
	t.sharedIDs++
	return []driver.Diagnostic{diag.Warning(config, diag.SharedInfraID, fmt.Sprintf("has the infra ID %s, as %s has", id, first),
		"in one cloud account, their resources would have the same names")}
}

func (t *tally) worst() (worst pipeline.Status) {
	for status := range t.statuses {
		worst = max(worst, status)
	}
	return worst
}

// sharedAccounts warns of clusters that are all put in the account of whoever runs capigen.
func (t *tally) sharedAccounts() (warnings []driver.Diagnostic) {
	for _, source := range slices.Sorted(maps.Keys(t.accounts)) {
		if configs := t.accounts[source]; len(configs) > 1 {
			warnings = append(warnings, diag.Warning(configs[1], diag.SharedAccount,
				fmt.Sprintf("is one of %d clusters that take their cloud account from %s; the first is %s", len(configs), source, configs[0]),
				"if they belong in different accounts, name each one's in its config or its facts"))
		}
	}
	return warnings
}

func (a *App) printSummary(t *tally, clusters int) {
	if t.identified > 0 {
		a.note("infra IDs: %d from files, %d derived from the clusters' names", t.identified-t.derived, t.derived)
	}
	for _, note := range slices.Sorted(maps.Keys(t.notes)) {
		a.note("%s: %s", count(t.notes[note], "cluster"), note)
	}
	n := t.statuses
	summary := fmt.Sprintf("%d done, %d refused, %d failed", n[pipeline.Done], n[pipeline.Refused], n[pipeline.Failed])
	if t.skipped > 0 {
		summary += fmt.Sprintf(", %d skipped", t.skipped)
	}
	a.note("%s: %s", count(clusters, "cluster"), summary)
}
