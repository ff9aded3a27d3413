package driver

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/internal/settings"
	"github.com/capigen/capigen/sdk/internal/text"
)

// Accepts reports whether d is a warning that acceptWarnings lists. s may be nil.
func (s *Settings) Accepts(d Diagnostic) bool {
	return s != nil && d.Severity == SeverityWarning &&
		slices.ContainsFunc(s.accepted[d.Code], func(entry string) bool { return settings.Covers(entry, d.Path) })
}

// Accept returns the diagnostics without those that [Settings.Accepts]. It adds a warning
// for each entry that accepts none of them, but seems meant for one. s may be nil.
//
// Any other entry is not worth a word: one file may serve a fleet's clusters.
func (s *Settings) Accept(all []Diagnostic) []Diagnostic {
	if s == nil || len(s.accepted) == 0 || len(all) == 0 {
		return all
	}
	left := slices.DeleteFunc(slices.Clone(all), s.Accepts)
	var misses []Diagnostic
	for _, code := range slices.Sorted(maps.Keys(s.accepted)) {
		for i, entry := range s.accepted[code] {
			accepts := func(d Diagnostic) bool {
				return d.Severity == SeverityWarning && d.Code == code && settings.Covers(entry, d.Path)
			}
			if hint := whyMissed(code, entry, left); hint != "" && !slices.ContainsFunc(all, accepts) {
				miss := Diagnostic{Severity: SeverityWarning, Code: string(sdk.CodeIgnored), Summary: "accepts no warning", Hint: hint}
				misses = append(misses, s.Locate(settings.AcceptedPath(code, i).String(), miss))
			}
		}
	}
	return append(left, misses...)
}

// whyMissed returns a hint if the entry nearly matches one of the diagnostics.
func whyMissed(code, entry string, diagnostics []Diagnostic) string {
	isNear := func(written, meant string) bool { return text.Closest(written, []string{meant}) != "" }
	for _, d := range diagnostics {
		covers, isWarning := settings.Covers(entry, d.Path), d.Severity == SeverityWarning
		switch {
		case d.Code == code && covers:
			return "that diagnostic is an error, and only a warning can be accepted"
		case isWarning && d.Code == code && (d.Path == "" || isNear(entry, d.Path)):
			return fmt.Sprintf("did you mean %q?", cmp.Or(d.Path, settings.AnyPath))
		case isWarning && covers && (entry == d.Path || isNear(code, d.Code)):
			return fmt.Sprintf("did you mean the code %q?", d.Code)
		}
	}
	return ""
}
