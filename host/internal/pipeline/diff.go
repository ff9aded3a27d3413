package pipeline

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/capigen/capigen/host/internal/diag"
	"github.com/capigen/capigen/host/internal/output/diff"
	"github.com/capigen/capigen/host/internal/output/outdir"
	"github.com/capigen/capigen/sdk"
)

// Compared is the result of [Runner.Diff].
type Compared struct {
	Report
	Result diff.Result
}

// Diff finds what [Runner.Generate] would change in the job's output directory.
func (r *Runner) Diff(ctx context.Context, job Job) (Compared, error) {
	in, err := r.load(ctx, job)
	if err != nil {
		return Compared{}, err
	}
	in.forApplying = true

	b, err := r.build(ctx, in)
	if job.Flags.Secrets == "" && in.options.Secrets != OmitSecrets && lacksOnlyCredentials(err) {
		// A CI job has neither the credentials nor the Secrets, which Git ignores.
		in.options.Secrets = OmitSecrets
		b, err = r.build(ctx, in)
		b.Notes = append(b.Notes, "Secrets are not compared, since their credentials are not on this machine")
	}
	if err != nil {
		return Compared{}, err
	}
	if note := b.omissionNote(); note != "" {
		b.Notes = append(b.Notes, note)
	}

	req := in.request(b)
	req.Partial = req.Partial || selects(job.Flags) // which only narrows the view
	contents, strays, err := r.Output.Read(ctx, job.Out, req)
	if err != nil {
		return Compared{}, after(b.Warnings, outputError("", err))
	}
	if err := in.conclude(&b.Report, strays...); err != nil {
		return Compared{}, err
	}
	result := diff.Compare(contents, b.objects, job.patchPrefix())
	if result.Unknown > 0 {
		b.Notes = append(b.Notes, fmt.Sprint("files with secrets that are not in this checkout, and so not compared: ", result.Unknown))
	}
	return Compared{b.Report, result}, nil
}

// DiffDeleted is [Runner.Diff] for a cluster of which only the output directory is left.
func (r *Runner) DiffDeleted(ctx context.Context, job Job) (Compared, error) {
	req := outdir.Request{Options: outdir.Options{Selection: selection(job.Flags)}, Partial: true}
	contents, strays, err := r.Output.Read(ctx, job.Out, req)
	if err != nil {
		return Compared{}, outputError("", err)
	}
	return Compared{Report{Config: job.Config, Warnings: strays}, diff.Deleted(contents, job.patchPrefix())}, nil
}

// patchPrefix makes a patch's paths start at the directory that the user named.
func (j Job) patchPrefix() string {
	if j.Out.Sub == "." {
		return ""
	}
	return filepath.ToSlash(j.Out.Sub) + "/"
}

func lacksOnlyCredentials(err error) bool {
	e, ok := errors.AsType[*Error](err)
	return ok && !slices.ContainsFunc(e.Diagnostics, func(d diag.Diagnostic) bool {
		return d.IsError() && d.Code != string(sdk.CodeMissingCredentials)
	})
}
