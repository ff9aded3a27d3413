package diff

import (
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/engine"
	"github.com/capigen/capigen/host/internal/manifest"
)

// A Drift is an object as a running cluster has it and as Git has it.
type Drift = engine.Drift

// Live compares a running cluster with Git, field by field. It takes every object, in
// sync or not. The changes and their dangers are those of applying Git to the cluster.
func Live(drifts []Drift, notes []string) Result {
	notes = slices.Clone(notes)
	pairs := make([]*pair, len(drifts))
	for i, d := range drifts {
		if d.Cluster != nil && d.Git != nil { // a cluster has no files
			inGit := *d.Cluster
			inGit.Path = d.Git.Path
			d.Cluster = &inGit
		}
		pairs[i] = &pair{before: d.Cluster, after: d.Git, faults: d.Faults}
		for _, note := range d.Notes {
			notes = append(notes, pairs[i].object().String()+": "+note)
		}
	}
	result := compare(pairs, func(p *pair, c *Change) {
		c.Patch = fieldPatch(c.Fields)
		switch {
		case p.before == nil:
			c.Notes, c.Patch = []string{"only in Git"}, p.patch("cluster", "git")
		case p.after == nil:
			c.Notes, c.Patch = []string{"only in the cluster"}, p.patch("cluster", "git")
		case c.Patch == "" && len(p.faults) == 0:
			c.Notes = []string{"it differs in a value that cannot be shown"}
		}
		c.Notes = append(c.Notes, p.faults...)
	})
	for _, note := range notes {
		result.Notes = append(result.Notes, manifest.MaskLogins(note))
	}
	return result
}

// fieldPatch has a line for each side of each field.
func fieldPatch(fields []Field) string {
	if len(fields) == 0 {
		return ""
	}
	var b strings.Builder
	b.WriteString("--- cluster\n+++ git\n")
	line := func(sign, path string, value []byte) {
		if len(value) > 0 {
			b.WriteString(sign + diag.Printable(path+": "+string(value)) + "\n")
		}
	}
	for _, f := range fields {
		line("-", f.Path, f.Before)
		line("+", f.Path, f.After)
	}
	return b.String()
}
