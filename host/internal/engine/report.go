package engine

import (
	"slices"

	"github.com/capigen/capigen/host/internal/diag"
)

// A Report is the part of every result that is for the user to read.
type Report struct {
	// Diagnostics are the host's and the provider's, in the order of their lines.
	Diagnostics []diag.Diagnostic
	// Notes are advice that is about no one line.
	Notes []string

	secrets secrets
}

// A Result is what a call returns: a struct that embeds a [Report]. It comes even with an
// error, which means that the provider has failed.
type Result interface{ Findings() *Report }

// Findings implements [Result].
func (r *Report) Findings() *Report { return r }

// Refused reports whether there is an error that the user cannot accept.
func (r *Report) Refused() bool {
	return slices.ContainsFunc(r.Diagnostics, func(d diag.Diagnostic) bool { return !d.CanBeAccepted() })
}

// Redact masks the cluster's secrets in any text, such as a provider's final output.
func (r *Report) Redact(text string) string { return r.secrets.redactAll(text) }
