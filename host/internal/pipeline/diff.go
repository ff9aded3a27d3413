package pipeline

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/capigen/capigen/host/internal/output/diff"
	"github.com/capigen/capigen/host/internal/output/outdir"
	"github.com/capigen/capigen/sdk"
	"github.com/capigen/capigen/sdk/driver"
)

// Given says which options the user has set. The others are those of the directory's last run.
type Given struct {
	Only, Kinds, Secrets, Assume, Lenient bool
}

// Compared is the result of [Runner.Diff].
type Compared struct {
	Report
	diff.Result
}

// Diff finds what [Runner.Generate] would change in the job's output directory.
func (r *Runner) Diff(ctx context.Context, job Job, given Given) (Compared, error) {
	last, err := r.Output.LastOptions(ctx, job.Out)
	if err != nil {
		return Compared{}, outputError("", err)
	}
	job.inherit(last, given)
	cluster, err := r.read(job)
	if err != nil {
		return Compared{}, err
	}

	b, err := r.build(ctx, job, cluster)
	if !given.Secrets && !job.Options.OmitSecrets && lacksOnlyCredentials(err) {
		// A CI job has neither the credentials nor the Secrets, which Git ignores.
		job.Options.OmitSecrets = true
		b, err = r.build(ctx, job, cluster)
		b.Notes = append(b.Notes, "Secrets are not compared, since their credentials are not on this machine")
	}
	if err != nil {
		return Compared{}, err
	}

	manifests, strays, err := r.Output.Read(ctx, job.Out, b.objects, outdir.Selection(job.Options.Selection))
	if err != nil {
		return Compared{}, after(b.Warnings, outputError("", err))
	}
	b.Warnings = append(b.Warnings, strays...)
	prefix := ""
	if job.Out.Sub != "." {
		prefix = filepath.ToSlash(job.Out.Sub) + "/"
	}
	result := diff.Compare(manifests, b.objects, prefix)
	if result.Unknown > 0 {
		b.Notes = append(b.Notes, fmt.Sprint("files with secrets that are not in this checkout, and so not compared: ", result.Unknown))
	}
	return Compared{b.Report, result}, nil
}

func (j *Job) inherit(last outdir.Options, given Given) {
	options := &j.Options
	// --only and --kind make one choice between them.
	if !given.Only && !given.Kinds {
		options.Only, options.Kinds = last.Only, last.Kinds
	}
	if !given.Secrets {
		options.OmitSecrets = last.OmitSecrets
	}
	if !given.Assume {
		options.Assume = last.Assume
	}
	if !given.Lenient {
		options.Lenient = last.Lenient
	}
	if driver.IsInfraID(last.InfraID) {
		j.recordedInfraID = last.InfraID
	}
}

func lacksOnlyCredentials(err error) bool {
	e, ok := errors.AsType[*Error](err)
	return ok && !slices.ContainsFunc(e.Diagnostics, func(d driver.Diagnostic) bool {
		return isError(d) && d.Code != string(sdk.CodeMissingCredentials)
	})
}
