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
	derived  int
	warnings int // about the fleet as a whole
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
	if r.AccountSource != "" {
		t.accounts[r.AccountSource] = append(t.accounts[r.AccountSource], config)
	}
	id := r.InfraID.Value
	if first, taken := t.infraIDs[id]; taken {
		t.warnings++
		return []driver.Diagnostic{diag.Warning(config, diag.SharedInfraID, fmt.Sprintf("has the infra ID %s, as %s has", id, first),
			"in one cloud account, their resources would have the same names")}
	}
	t.infraIDs[id] = config
	return nil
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
	if done := t.statuses[pipeline.Done]; done > 0 {
		a.note("infra IDs: %d from files, %d derived from the clusters' names", done-t.derived, t.derived)
	}
	for _, note := range slices.Sorted(maps.Keys(t.notes)) {
		a.note("%s: %s", count(t.notes[note], "cluster"), note)
	}
	a.note("%s: %d done, %d refused, %d failed", count(clusters, "cluster"),
		t.statuses[pipeline.Done], t.statuses[pipeline.Refused], t.statuses[pipeline.Failed])
}
