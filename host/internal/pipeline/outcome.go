package pipeline

import (
	"errors"
	"fmt"

	"github.com/capigen/capigen/host/internal/output/diff"
	"github.com/capigen/capigen/host/internal/output/outdir"
	"github.com/capigen/capigen/sdk/driver"
)

// A Status is how a cluster fared. Its value is the exit status, and a greater one is worse.
type Status int

// The statuses.
const (
	Done    Status = 0
	Refused Status = 1 // the input is wrong, or a file is in the way
	Misused Status = 2 // the command line is wrong
	Failed  Status = 3 // a provider or the file system failed
)

// An Outcome is all that there is to say about one cluster.
type Outcome struct {
	Status      Status
	Diagnostics []driver.Diagnostic
	// Misuse is what is wrong with the command line, if that shows only now.
	Misuse error
	// Notes are for a person who runs one cluster. A fleet sums them up.
	Notes []string

	// InfraID and where it came from, once the provider has accepted the cluster.
	InfraID       string
	InfraIDSource string
	// AccountSource is the credentials file that gave the cloud account, if one did.
	AccountSource string

	// Stdout is the command's data.
	Stdout []byte
	// OmittedSecrets counts the Secrets that are not in the output.
	OmittedSecrets int
	// Files is what [Runner.Generate] did to the output folder.
	Files outdir.Summary
	// Diff is what [Runner.Diff] found.
	Diff diff.Result
}

func (o *Outcome) add(diagnostics ...driver.Diagnostic) {
	for _, d := range diagnostics {
		if d.Severity == driver.SeverityError {
			o.Status = max(o.Status, Refused)
		}
	}
	o.Diagnostics = append(o.Diagnostics, diagnostics...)
}

func (o *Outcome) refuse(file, code, summary, hint string) {
	o.add(driver.Diagnostic{Severity: driver.SeverityError, File: file, Code: code, Summary: summary, Hint: hint})
}

func (o *Outcome) warn(file, code, summary, hint string) {
	o.add(driver.Diagnostic{Severity: driver.SeverityWarning, File: file, Code: code, Summary: summary, Hint: hint})
}

func (o *Outcome) note(format string, args ...any) {
	o.Notes = append(o.Notes, fmt.Sprintf(format, args...))
}

// fail reports an error from the output folder or the file system.
func (o *Outcome) fail(file string, err error) {
	if conflicts, ok := errors.AsType[outdir.Conflicts](err); ok {
		for _, c := range conflicts {
			o.refuse(c.Path, "file-in-the-way", c.Summary, c.Hint)
		}
		return
	}
	o.Status = Failed
	o.refuse(file, "file-system", err.Error(), "")
}
