package cli

import (
	"fmt"
	"maps"
	"slices"

	"github.com/capigen/capigen/host/internal/pipeline"
	"github.com/capigen/capigen/sdk/driver"
)

// A tally is what a run remembers of its clusters: little, since there may be thousands.
type tally struct {
	clusters, derived int
	worst             pipeline.Status
	statuses          map[pipeline.Status]int
	notes             map[string]int
	infraIDs          map[string]string // to the first config that had it
	accounts          map[string]*account
}

type account struct {
	clusters      int
	first, second string
}

func newTally() *tally {
	return &tally{statuses: map[pipeline.Status]int{}, notes: map[string]int{}, infraIDs: map[string]string{}, accounts: map[string]*account{}}
}

// add counts a cluster in, and returns any warning about it and an earlier one.
func (t *tally) add(job pipeline.Job, o *pipeline.Outcome) []driver.Diagnostic {
	t.clusters++
	t.statuses[o.Status]++
	t.worst = max(t.worst, o.Status)
	if o.Status != pipeline.Done {
		return nil
	}
	for _, note := range o.Notes {
		t.notes[note]++
	}
	if o.InfraIDSource == pipeline.DerivedSource {
		t.derived++
	}
	if source := o.AccountSource; source != "" {
		if t.accounts[source] == nil {
			t.accounts[source] = &account{first: job.Config}
		}
		a := t.accounts[source]
		if a.clusters++; a.clusters == 2 {
			a.second = job.Config
		}
	}
	if first, taken := t.infraIDs[o.InfraID]; taken {
		return []driver.Diagnostic{{
			Severity: driver.SeverityWarning, Code: "shared-infra-id", File: job.Config,
			Summary: fmt.Sprintf("has the infra ID %s, as %s has", o.InfraID, first),
			Hint:    "in one cloud account, their resources would have the same names",
		}}
	}
	t.infraIDs[o.InfraID] = job.Config
	return nil
}

// sharedAccounts warns of clusters that are all put in the account of whoever runs capigen.
func (t *tally) sharedAccounts() (warnings []driver.Diagnostic) {
	for _, source := range slices.Sorted(maps.Keys(t.accounts)) {
		if a := t.accounts[source]; a.clusters > 1 {
			warnings = append(warnings, driver.Diagnostic{
				Severity: driver.SeverityWarning, Code: "shared-account", File: a.second,
				Summary: fmt.Sprintf("is one of %d clusters that take their cloud account from %s; the first is %s", a.clusters, source, a.first),
				Hint:    "if they belong in different accounts, name each one's in its config or its facts",
			})
		}
	}
	return warnings
}
