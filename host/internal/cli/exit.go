package cli

import (
	"fmt"

	"github.com/capigen/capigen/host/internal/pipeline"
)

// An exitError ends a command with a status.
type exitError struct {
	status pipeline.Status
	err    error // nil if all has been said already
}

func (e *exitError) Error() string { return fmt.Sprintf("exit status %d: %v", e.status, e.err) }

func refused(err error) error { return &exitError{pipeline.Refused, err} }
func failed(err error) error  { return &exitError{pipeline.Failed, err} }

func misused(format string, args ...any) error {
	return &exitError{pipeline.Misused, fmt.Errorf(format, args...)}
}

// exitWith ends a command whose diagnostics have been printed.
func exitWith(status pipeline.Status) error {
	if status == pipeline.Done {
		return nil
	}
	return &exitError{status: status}
}
