package cli

import (
	"fmt"
	"maps"
	"slices"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/pipeline"
)

// A tally is what a run remembers of its clusters: little, since there may be thousands.
type tally struct {
	skipped int
	// These count the clusters that have an infra ID, and a derived one.
	identified, derived int
	// warnings are those that add has returned.
	warnings []diag.Diagnostic

	statuses map[pipeline.Status]int
	notes    map[string]int
	infraIDs map[string]pipeline.Report // to the first cluster that had it
	accounts map[string][]string        // to the configs that use it
}

func newTally() *tally {
	return &tally{
		statuses: map[pipeline.Status]int{}, notes: map[string]int{},
		infraIDs: map[string]pipeline.Report{}, accounts: map[string][]string{},
	}
}

// add counts a cluster that is done, and returns any warning about it and an earlier one.
func (t *tally) add(r pipeline.Report) []diag.Diagnostic {
	config := r.Config
	t.statuses[pipeline.Done]++
	for _, note := range r.Notes {
		t.notes[note]++
	}
	if r.InfraID.Derived {
		t.derived++
	}
	if r.AccountSource != "" && pipeline.FailStrictRun(r.Apply(diag.Warning(config, diag.SharedAccount, "", ""))) {
		t.accounts[r.AccountSource] = append(t.accounts[r.AccountSource], config)
	}
	id := r.InfraID.Value
	if id == "" {
		return nil
	}
	t.identified++
	first, taken := t.infraIDs[id]
	if !taken {
		t.infraIDs[id] = pipeline.Report{Config: config, InfraID: r.InfraID}
		return nil
	}
	if !first.InfraID.Derived && !r.InfraID.Derived { // refuseSharedIDs has dealt with those
		return nil
	}
	warnings := r.Apply(diag.Warning(config, diag.SharedInfraID, fmt.Sprintf("has the infra ID %s, as %s has", id, first.Config),
		"in one cloud account, their resources would have the same names"))
	t.warnings = append(t.warnings, warnings...)
	return warnings
}

func (t *tally) worst() (worst pipeline.Status) {
	for status := range t.statuses {
		worst = max(worst, status)
	}
	return worst
}

// sharedAccounts warns of clusters that are all put in the account of whoever runs capigen.
func (t *tally) sharedAccounts() (warnings []diag.Diagnostic) {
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
		a.note("%s: %s", diag.Count(t.notes[note], "cluster"), note)
	}
	n := t.statuses
	summary := fmt.Sprintf("%d done, %d refused, %d failed", n[pipeline.Done], n[pipeline.Refused], n[pipeline.Failed])
	if t.skipped > 0 {
		summary += fmt.Sprintf(", %d skipped", t.skipped)
	}
	a.note("%s: %s", diag.Count(clusters, "cluster"), summary)
}
