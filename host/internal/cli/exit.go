package cli

import (
	"fmt"

	"github.com/capigen/capigen/host/internal/pipeline"
)

// An exitError ends a command with a status.
type exitError struct {
	status pipeline.Status
	err    error // nil if it has been reported already
	usage  bool
}

func (e *exitError) Error() string { return fmt.Sprintf("exit status %d: %v", e.status, e.err) }

func refused(err error) error { return &exitError{status: pipeline.Refused, err: err} }
func failed(err error) error  { return &exitError{status: pipeline.Failed, err: err} }

func misused(format string, args ...any) error { return usageError(fmt.Errorf(format, args...)) }

func usageError(err error) *exitError {
	return &exitError{status: pipeline.Misused, err: err, usage: true}
}

// exitWith ends a command whose diagnostics have been printed.
func exitWith(status pipeline.Status) error {
	if status == pipeline.Done {
		return nil
	}
	return &exitError{status: status}
}
