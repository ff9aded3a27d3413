package pipeline

import (
	"errors"
	"slices"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/output/outdir"
)

// A Status is an exit status. A greater one is worse.
type Status int

// The statuses.
const (
	Done    Status = 0
	Refused Status = 1 // the input is invalid, or a file is in the way
	Misused Status = 2 // the command line is invalid
	Failed  Status = 3 // a provider or the file system failed
)

// An Error stops one cluster. It has all of its diagnostics, the warnings too.
type Error struct {
	Status      Status
	Diagnostics diagnostics
}

func (e *Error) Error() string { return e.Diagnostics[0].Summary }

// A Skip is the error for a cluster that a command passes over. It fails no run.
type Skip struct {
	Report
	Reason string
}

func (s *Skip) Error() string { return s.Config + ": skipped, since " + s.Reason }

type diagnostics = []diag.Diagnostic

// refuse returns an [*Error] if any of the diagnostics is an error, and else nil.
func refuse(all ...diag.Diagnostic) error {
	if !slices.ContainsFunc(all, diag.Diagnostic.IsError) {
		return nil
	}
	return &Error{Refused, all}
}

// after puts earlier diagnostics before those of err.
func after(earlier diagnostics, err error) error {
	if e, ok := errors.AsType[*Error](err); ok {
		return &Error{e.Status, slices.Concat(earlier, e.Diagnostics)}
	}
	return err
}

// outputError converts an error from the output directory or the file system.
func outputError(file string, err error) error {
	conflicts, ok := errors.AsType[outdir.Conflicts](err)
	if !ok {
		return &Error{Failed, diagnostics{diag.Error(file, diag.FileSystem, err.Error(), "")}}
	}
	return refuse(conflicts...)
}
