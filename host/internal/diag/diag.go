// Package diag has the diagnostics that users read, the host's codes, and errors that come with advice.
package diag

import (
	"errors"

	"github.com/capigen/capigen/host/internal/input/source"
	"github.com/capigen/capigen/sdk"
)

// A Code is the stable name of a diagnostic. docs/diagnostics.md explains each.
type Code string

// The host's codes. Those about the content of a file are the SDK's.
const (
	FileInTheWay      Code = "file-in-the-way"
	FileSystem        Code = "file-system"
	ForgottenFlag     Code = "forgotten-flag"
	InfraID           Code = "infra-id"
	NoProvider        Code = "no-provider"
	InstallerDiffers  Code = "installer-differs"
	Orphaned          Code = "orphaned-folder"
	OutputName        Code = "output-name"
	ProviderFailed    Code = "provider-failed"
	Release           Code = "release"
	ResetsReplicas    Code = "resets-replicas"
	SecretInObject    Code = "secret-in-object"
	SharedAccount     Code = "shared-account"
	SharedInfraID     Code = "shared-infra-id"
	StaleFacts        Code = "stale-facts"
	StraySecret       Code = "stray-secret"
	Strict            Code = "strict"
	UncheckedSecret   Code = "unchecked-secret"
	UnreadableCluster Code = "unreadable-cluster"
	UnusedDump        Code = "unused-dump"
	UnreadableFile    Code = "unreadable-file"
	WorkDir           Code = "installer-folder"
)

// Error returns an error about a whole file.
func Error(file string, code Code, summary, hint string) Diagnostic {
	return Diagnostic{Severity: SeverityError, File: file, Code: string(code), Summary: summary, Hint: hint}
}

// Warning returns a warning about a whole file.
func Warning(file string, code Code, summary, hint string) Diagnostic {
	return Diagnostic{Severity: SeverityWarning, File: file, Code: string(code), Summary: summary, Hint: hint}
}

// AcceptableError returns an error about a whole file that the user may accept.
func AcceptableError(file string, code Code, summary, hint string) Diagnostic {
	d := Error(file, code, summary, hint)
	d.Consent = Acceptable
	return d
}

// WrongResult has the codes that say that the result would be wrong. Providers and the
// readers of files report them as warnings, and go on. To users they are errors that can be accepted.
var WrongResult = []string{
	string(sdk.CodeRefusedByAPIServer), string(sdk.CodeIncomplete), string(sdk.CodeCannotWork), string(sdk.CodeNotAsWritten),
	source.CodePlaceholder, string(ResetsReplicas), string(InstallerDiffers),
}

type hintError struct {
	error
	hint string
}

func (e hintError) Unwrap() error { return e.error }

// WithHint adds advice to an error. The advice is not part of its message.
func WithHint(err error, hint string) error { return hintError{err, hint} }

// Hint returns the advice of err or of an error that it wraps, or "".
func Hint(err error) string {
	e, _ := errors.AsType[hintError](err)
	return e.hint
}
