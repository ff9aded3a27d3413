package sdk

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/capigen/capigen/sdk/providerv1"
	"github.com/capigen/capigen/sdk/unstable/text"
)

// A Code is the stable name of a kind of diagnostic. Programs match on it, so it
// never changes. A provider may add its own, in lowercase and "-".
type Code string

// The codes that all providers share.
const (
	CodeMissing            Code = "missing-field"       // a field that is needed is not there
	CodeInvalid            Code = "invalid-value"       // a value is wrong by itself
	CodeConflict           Code = "conflict"            // values do not go together
	CodeDuplicate          Code = "duplicate-value"     // a value that must be unique is repeated
	CodeUnsupported        Code = "not-supported"       // the platform, or capigen, cannot do this
	CodeDeprecated         Code = "deprecated-field"    // a field has a successor
	CodeIgnored            Code = "no-effect"           // a setting does not do what it seems to
	CodeRisky              Code = "risky-setting"       // allowed, but the cluster may not work
	CodeLimitExceeded      Code = "limit-exceeded"      // the cluster is larger than capigen takes
	CodeMissingFact        Code = "missing-fact"        // facts.yaml lacks something
	CodeStaleFacts         Code = "stale-facts"         // a fact is out of date
	CodeMadeUp             Code = "made-up"             // a warning of a starter's stand-in; it is CodeCannotWork in an output directory
	CodeAssumed            Code = "assumed"             // an assumption stands in for a fact
	CodeMissingCredentials Code = "missing-credentials" // a login is not on this machine
	CodeProviderBug        Code = "provider-bug"        // the provider's author has made a mistake; `capigen plugin test` fails on it
	CodeNotFound           Code = "not-found"           // the cloud does not have what the config names
	CodeDoesNotFit         Code = "does-not-fit"        // it has, but that will not serve
	CodeDenied             Code = "permission-denied"   // the cloud refused a login or a call
	CodeCloudFailure       Code = "cloud-failure"       // the cloud did not answer, or not sensibly
)

// The codes of a result that is known to be wrong. Report them as warnings, and build the
// objects all the same: the host makes them errors, unless the user has accepted them.
const (
	CodeRefusedByAPIServer Code = "refused-by-api-server" // a cluster will not take an object
	CodeIncomplete         Code = "incomplete-object"     // an object lacks something, and cannot be applied
	CodeCannotWork         Code = "cannot-work"           // the cluster or a machine is certain to fail
	CodeNotAsWritten       Code = "not-as-written"        // the objects are not what the user wrote
)

// Diagnostics collects diagnostics. The host sorts them by line and drops repeats.
// It is safe for concurrent use.
//
// A summary is one line, in lowercase and with no final dot, that reads well
// after the field's path: "must be at least 25". It never holds a secret.
type Diagnostics struct {
	mu        sync.Mutex
	list      []*providerv1.Diagnostic
	hasErrors bool
	checkOnly bool
	// secrets masks the words that the host leaves to the provider to mask. It may be nil.
	secrets *strings.Replacer
}

// A Diagnostic is an error or a warning that has been reported.
type Diagnostic struct {
	wire *providerv1.Diagnostic
	// unseen is set when so many came before it that the host will only count it.
	unseen bool
	list   *Diagnostics
}

// Error reports a problem that stops the run.
func (d *Diagnostics) Error(at Path, code Code, format string, args ...any) Diagnostic {
	return d.add(providerv1.Severity_SEVERITY_ERROR, at, code, sprintf(d.secrets, format, args))
}

// Warning reports a problem that does not stop the run.
func (d *Diagnostics) Warning(at Path, code Code, format string, args ...any) Diagnostic {
	return d.add(providerv1.Severity_SEVERITY_WARNING, at, code, sprintf(d.secrets, format, args))
}

// Deprecated warns that the field has a successor.
func (d *Diagnostics) Deprecated(at Path, successor string) Diagnostic {
	return d.Warning(at, CodeDeprecated, "deprecated; use %s", successor)
}

// MissingFact reports that the field needs a fact, such as acme.zones. The example
// is the YAML to add to facts.yaml, from the top of that file.
func (d *Diagnostics) MissingFact(at Path, fact Path, example string) Diagnostic {
	example = strings.ReplaceAll(strings.Trim(example, "\n"), "\n", "\n  ")
	return d.Error(at, CodeMissingFact, "needs the fact %s", fact).
		Hint("run `capigen discover`, or add to facts.yaml:\n  %s", example)
}

// MissingCredentials reports that a login which the objects need is not on this
// machine. It is an error, except under `capigen validate`, where it is a
// warning and the provider goes on with any placeholder: nothing is written.
func (d *Diagnostics) MissingCredentials(at Path, format string, args ...any) Diagnostic {
	if d.checkOnly {
		return d.Warning(at, CodeMissingCredentials, format, args...)
	}
	return d.Error(at, CodeMissingCredentials, format, args...)
}

// WrongCredentials reports that the login on this machine is not the cluster's. Like
// [Diagnostics.MissingCredentials], it is only a warning under `capigen validate`.
func (d *Diagnostics) WrongCredentials(at Path, format string, args ...any) Diagnostic {
	if d.checkOnly {
		return d.Warning(at, CodeConflict, format, args...)
	}
	return d.Error(at, CodeConflict, format, args...)
}

// FlawedCredentials warns that the login on this machine gives a wrong object, with a code such as
// [CodeCannotWork]. Under `capigen validate`, which writes nothing, the code is [CodeRisky].
func (d *Diagnostics) FlawedCredentials(at Path, code Code, format string, args ...any) Diagnostic {
	if d.checkOnly {
		code = CodeRisky
	}
	return d.Warning(at, code, format, args...)
}

// HasErrors reports whether there is an error, or the host has found an invalid value.
func (d *Diagnostics) HasErrors() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.hasErrors
}

// Proto returns the diagnostics in the protocol's form, in the order of their report.
func (d *Diagnostics) Proto() []*providerv1.Diagnostic {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.Clone(d.list)
}

func (d *Diagnostics) add(severity providerv1.Severity, at Path, code Code, summary string) Diagnostic {
	return d.addWire(&providerv1.Diagnostic{
		Severity: severity, Code: string(code), Summary: summary, Path: at.text, Document: at.doc, Masked: true,
	})
}

func (d *Diagnostics) addWire(wire *providerv1.Diagnostic) Diagnostic {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.list = append(d.list, wire)
	d.hasErrors = d.hasErrors || wire.GetSeverity() == providerv1.Severity_SEVERITY_ERROR
	return Diagnostic{wire: wire, unseen: len(d.list) > providerv1.MaxDiagnostics, list: d}
}

// Hint adds advice on what to do. Each call adds a line, or several.
func (d Diagnostic) Hint(format string, args ...any) Diagnostic {
	if d.wire.Hint != "" {
		d.wire.Hint += "\n"
	}
	d.wire.Hint += sprintf(d.list.secrets, format, args)
	return d
}

// Suggest adds the hint `did you mean "…"?` if a candidate is close to what was written.
func (d Diagnostic) Suggest(written string, candidates []string) Diagnostic {
	if d.unseen {
		return d // the search is costly
	}
	if closest := text.Closest(written, candidates); closest != "" {
		d.Hint("did you mean %q?", closest)
	}
	return d
}

// maskOf returns what masks the words, in a time that does not grow with their number.
func maskOf(words []string) *strings.Replacer {
	var pairs []string
	// The longest comes first, so that no rest of it is left by one that it starts with.
	for _, word := range slices.Backward(slices.Compact(slices.Sorted(slices.Values(words)))) {
		pairs = append(pairs, word, "***")
	}
	return strings.NewReplacer(pairs...)
}

// sprintf masks the secrets in the arguments and leaves the format alone, since a gap
// in a message's own wording would show what the secret is.
func sprintf(secrets *strings.Replacer, format string, args []any) string {
	if secrets != nil {
		args = slices.Clone(args)
		for i, arg := range args {
			text := fmt.Sprint(arg)
			if masked := secrets.Replace(text); masked != text {
				args[i] = masked
			}
		}
	}
	return validUTF8(fmt.Sprintf(format, args...))
}

// validUTF8 keeps a stray byte, from a cloud's error say, from failing the whole reply.
func validUTF8(s string) string { return strings.ToValidUTF8(s, "\uFFFD") }
