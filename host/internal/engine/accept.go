package engine

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/input/clusterfile"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/unstable/text"
)

// An Acceptance is what the user has chosen to go on in spite of.
type Acceptance struct {
	// Settings has acceptWarnings. It is nil if the cluster has no capigen.yaml.
	Settings *Settings
	// Codes are those of --accept.
	Codes []string
}

// Apply drops the diagnostics that acceptWarnings lists, and makes warnings of those that
// --accept names. Any other error that can be accepted gets a hint that says how.
func (a Acceptance) Apply(all []diag.Diagnostic) (left []diag.Diagnostic) {
	for _, d := range all {
		switch {
		case !d.CanBeAccepted():
		case slices.ContainsFunc(a.entries()[d.Code], func(entry string) bool { return covers(entry, d) }):
			continue
		case slices.Contains(a.Codes, d.Code):
			d.Severity, d.Consent = diag.SeverityWarning, diag.Accepted
		case d.IsError():
			d.Hint = strings.TrimSpace(d.Hint + "\n" + howToAccept(d))
		}
		left = append(left, d)
	}
	return append(left, a.nearMisses(all, left)...)
}

func (a Acceptance) entries() map[string][]string {
	if a.Settings == nil {
		return nil
	}
	return a.Settings.accepted
}

func covers(entry string, d diag.Diagnostic) bool {
	return clusterfile.Covers(entry, d.Path) || clusterfile.Covers(entry, d.NamedPath)
}

// EntryFor returns the entry of acceptWarnings that accepts d, and as little else as can be.
func EntryFor(d diag.Diagnostic) string { return cmp.Or(d.NamedPath, d.Path, clusterfile.AnyPath) }

func howToAccept(d diag.Diagnostic) string {
	if d.Consent == diag.AcceptableOnceMended {
		return "then run again with --accept " + d.Code
	}
	how := "to go on all the same, pass --accept " + d.Code
	if d.Consent == diag.AcceptableByFlag {
		return how
	}
	return fmt.Sprintf("%s, or add to capigen.yaml:\n  acceptWarnings: {%s: [%q]}", how, d.Code, EntryFor(d))
}

// nearMisses warns of each entry that accepts no diagnostic, but seems meant for one that is left.
// Any other entry is not worth a word: one file may serve a fleet's clusters.
func (a Acceptance) nearMisses(all, left []diag.Diagnostic) (misses []diag.Diagnostic) {
	for _, code := range slices.Sorted(maps.Keys(a.entries())) {
		for i, entry := range a.entries()[code] {
			accepts := func(d diag.Diagnostic) bool { return d.CanBeAccepted() && d.Code == code && covers(entry, d) }
			if hint := whyMissed(code, entry, left); hint != "" && !slices.ContainsFunc(all, accepts) {
				miss := diag.Warning("", diag.Code(sdk.CodeIgnored), "accepts no warning", hint)
				misses = append(misses, a.Settings.Locate(clusterfile.AcceptedPath(code, i).String(), miss))
			}
		}
	}
	return misses
}

// whyMissed returns a hint if the entry nearly matches one of the diagnostics.
func whyMissed(code, entry string, diagnostics []diag.Diagnostic) string {
	isNear := func(written, meant string) bool { return text.Closest(written, []string{meant}) != "" }
	for _, d := range diagnostics {
		switch {
		case d.Code == code && covers(entry, d):
			return "that error cannot be accepted"
		case !d.CanBeAccepted(), d.Consent == diag.AcceptableByFlag, d.Consent == diag.AcceptableOnceMended:
		case d.Code == code && (d.Path == "" || isNear(entry, d.Path) || isNear(entry, d.NamedPath)):
			return fmt.Sprintf("did you mean %q?", EntryFor(d))
		case covers(entry, d) && (entry == d.Path || entry == d.NamedPath || isNear(code, d.Code)):
			return fmt.Sprintf("did you mean the code %q?", d.Code)
		}
	}
	return ""
}
