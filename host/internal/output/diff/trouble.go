package diff

import (
	"slices"

	"github.com/capigen/capigen/host/internal/diag"
)

// troubleSize is the bytes that a comment has for the clusters that could not be compared.
const troubleSize = 8_000

// Trouble returns the result for a running cluster that could not be compared. One of the diagnostics is an error.
func Trouble(cluster string, diagnostics []diag.Diagnostic) Result {
	isWarning := func(d diag.Diagnostic) bool { return !d.IsError() }
	return Result{Cluster: cluster, Action: Failed, Errors: slices.DeleteFunc(slices.Clone(diagnostics), isWarning)}
}

// troubleItem names a cluster that has [Failed], and its first error.
func troubleItem(r Result) string {
	cause := r.Errors[0].Summary
	if path := r.Errors[0].Path; path != "" {
		cause = path + ": " + cause
	}
	return "- " + codeSpan(r.Cluster) + ": " + codeSpan(cause) + "\n"
}
